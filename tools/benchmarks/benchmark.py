"""Time commtrust, and rewrite the tables of docs/speed.md. Needs Linux, two idle cores and about six minutes.

Each run is a fresh process, pinned to its cores, with an empty cache unless it is a rerun. MB is the peak memory of
the largest process.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import chdir, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile, mkdtemp
from typing import Any, NamedTuple

import pandas as pd
import psutil

from commtrust import Parameters, paths, reading
from commtrust.evaluation import datasets
from tools import corpora

Rows = Iterator[dict[str, object]]
Options = argparse.Namespace

CASES = Path(__file__).with_name("benchmark_cases.py").resolve()
COMMTRUST = [sys.executable, "-m", "commtrust"]
PAGE = Path(__file__).resolve().parents[2] / "docs" / "speed.md"
WARM_UP = 20  # Reviews that load the models before the clock starts.
PEER_REVIEWS, RERUN_REVIEWS, SAMPLER_REVIEWS = 500, 6000, 1500
MARKET_COMMENTS, READ_COMMENTS = 200_000, 40_000  # The models read only the first of the short comments.
RERUNS: dict[str, list[Any]] = {
    "With a new K": ["-p", "K", "5"],
    "With a new m": ["-p", "m", "10"],
    "With a new domain": ["-p", "domain", "hotel"],
    "With a new lexicon": ["-p", "lexicon", paths.shipped("data") / "example_lexicon.csv"],
}


class Run(NamedTuple):
    seconds: float  # By the clock, start-up included.
    MB: int
    printed: str


def commands(given: Options) -> Rows:
    files = paths.example("hi"), paths.shipped("data") / "example_hi_dsr.csv"
    examples: dict[str, tuple[Path, ...]] = {"run": (), "score": (paths.example(),), "reputation": files}
    for name, arguments in examples.items():
        run = measure([*COMMTRUST, name, *arguments])
        yield {"The example": f"`commtrust {name}`", "Seconds": run.seconds, "MB": run.MB}


def reruns(given: Options) -> Rows:
    reviews = whole_reviews(given.file).head(RERUN_REVIEWS)
    command, cache = [*COMMTRUST, "score", write(reviews), "-p", "workers", "1"], {"COMMTRUST_CACHE": fresh()}
    runs = {name: measure(command + change, 1, cache) for name, change in {"The first run": [], **RERUNS}.items()}
    for name, run in runs.items():
        share = run.seconds / runs["The first run"].seconds
        yield {described(reviews): name, "Seconds": run.seconds, "Share of the first": f"{share:.2f}", "MB": run.MB}


def workers(given: Options) -> Rows:
    """`analyze` with one worker on one core, and with two on two."""
    comments = short_comments(MARKET_COMMENTS).head(READ_COMMENTS)
    command = [sys.executable, CASES, "analyze", write(comments)]
    one, two = measure([*command, 1], 1, clauses_cache()), measure([*command, 2], 2)
    for name, run in {"One worker": one, "Two workers": two}.items():
        yield {
            described(comments): name,
            "Seconds": run.seconds,
            "MB": run.MB,
            "Speed-up": f"{one.seconds / run.seconds:.2f}",
            "Same tables": "yes" if run.printed == one.printed else "NO",
        }


def features(given: Options) -> Rows:
    file = write(short_comments(MARKET_COMMENTS))
    yield from json.loads(measure([sys.executable, CASES, "features", file, READ_COMMENTS], 1, clauses_cache()).printed)


def peers(given: Options) -> Rows:
    reviews = whole_reviews(given.file).head(WARM_UP + PEER_REVIEWS)
    files = write(reviews[:WARM_UP]), write(reviews[WARM_UP:])

    def seconds(case: str, python: str = sys.executable) -> float:
        return float(measure([python, CASES, case, *files], cores=1).printed)

    # In turns, so that a busy spell slows both.
    turns = [(seconds("ours"), seconds("spacy", given.spacy_python)) for _ in range(3)]
    ours, spacy = map(statistics.median, zip(*turns, strict=True))
    for peer, theirs in {"spaCy's parse alone": spacy, "DistilBERT's pipeline": seconds("distilbert")}.items():
        times = {"Its seconds": theirs, "All of `analyze`": ours, "Times as fast": f"{theirs / ours:.2f}"}
        yield {described(reviews[WARM_UP:]): peer, **times}


def sampler(given: Options) -> Rows:
    file = write(hotels()[["seller", "comment"]].head(SAMPLER_REVIEWS))
    yield from json.loads(measure([sys.executable, CASES, "sampler", file], cores=1).printed)


def clauses_cache() -> dict[str, str]:
    """What the models read for `workers` spares `features` the wait."""
    return {"COMMTRUST_CACHE": str(Path.cwd() / "clauses")}


def whole_reviews(file: Path | None) -> pd.DataFrame:
    """Distinct reviews, shuffled: the file's, or else the insurers'. Repeated text would flatter the cache."""
    table = reading.read_comments(file, Parameters.of()).query("status == 'used'") if file else corpora.pet_insurers()
    return table[["seller", "comment"]].dropna().drop_duplicates("comment").sample(frac=1, random_state=0)


def described(comments: pd.DataFrame) -> str:
    return f"{len(comments):,} comments, {comments['comment'].str.split().str.len().sum():,} words"


def short_comments(count: int) -> pd.DataFrame:
    """No public set has 200,000 feedback comments, so these are distinct clauses of reviews, dealt to ten sellers."""
    clauses = hotels()["comment"].head(count // 10 + 100).str.split(r"(?<=[.!?,;])\s+").explode().str.strip()
    clauses = clauses[clauses.str.count(" ").between(2, 14) & ~clauses.str.lower().duplicated()]
    texts = clauses.sample(count, random_state=0).tolist()
    return pd.DataFrame({"seller": [f"seller {i % 10}" for i in range(count)], "comment": texts})


def hotels() -> pd.DataFrame:
    return datasets.hotel_reviews().query("not stub").sample(frac=1, random_state=0)


def measure(command: list[Any], cores: int = 2, env: dict[str, str] | None = None) -> Run:
    chosen = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
    pinned = ["taskset", "--cpu-list", chosen, *map(str, command)]
    env = os.environ | {"OMP_NUM_THREADS": str(cores), "COMMTRUST_CACHE": fresh()} | (env or {})
    started, peak = time.perf_counter(), 0
    with TemporaryFile("w+") as printed, TemporaryFile("w+") as errors:
        process = subprocess.Popen(pinned, cwd=fresh(), env=env, stdout=printed, stderr=errors)
        while process.returncode is None:
            peak = max(peak, largest_process())
            with suppress(subprocess.TimeoutExpired):
                process.wait(timeout=0.5)
        printed.seek(0)
        errors.seek(0)
        if process.returncode:
            raise SystemExit(f"{' '.join(pinned)} failed:\n{errors.read()}")
        return Run(time.perf_counter() - started, peak, printed.read())


def largest_process() -> int:
    """The most MB that any process below this one has held. Workers and kernels end without being waited for."""
    peaks = [0]
    for process in psutil.Process().children(recursive=True):
        with suppress(OSError):
            status = Path(f"/proc/{process.pid}/status").read_text(encoding="utf-8")
            peaks += map(int, re.findall(r"VmHWM:\s+(\d+)", status))
    return max(peaks) // 1000


def fresh() -> str:
    return mkdtemp(dir=Path.cwd())


def write(table: pd.DataFrame) -> Path:
    path = Path(fresh(), "comments.csv")
    table.to_csv(path, index=False)
    return path


def markdown(rows: list[dict[str, object]]) -> str:
    def cell(value: object) -> str:
        return f"{value:.1f}" if isinstance(value, float) else f"{value:,}" if isinstance(value, int) else str(value)

    lines = [list(rows[0]), ["---"] * len(rows[0]), *(row.values() for row in rows)]
    return "\n".join(f"| {' | '.join(map(cell, line))} |" for line in lines)


def rewrite(name: str, table: str) -> None:
    """Each table stands on the page below a comment that names it."""
    place = rf"(?<=<!-- {name} -->\n\n)(\|.*\n)+"
    PAGE.write_text(re.sub(place, lambda _: table + "\n", PAGE.read_text(encoding="utf-8")), encoding="utf-8")


def main() -> None:
    sections = {section.__name__: section for section in (commands, reruns, workers, features, peers, sampler)}
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--only", nargs="+", choices=list(sections), default=list(sections), help="Some tables.")
    options.add_argument("--file", type=lambda name: Path(name).resolve(), help="Reviews, for peers and reruns.")
    options.add_argument("--spacy-python", default=sys.executable, help="A Python that has en_core_web_sm.")
    given = options.parse_args()
    if len(os.sched_getaffinity(0)) < 2 and {"commands", "workers"}.intersection(given.only):
        options.error("this process may use only one core, and commands and workers need two")
    with TemporaryDirectory() as folder, chdir(folder):
        for name in given.only:
            started, table = time.perf_counter(), markdown(list(sections[name](given)))
            rewrite(name, table)
            print(f"{name}, measured in {time.perf_counter() - started:.0f} seconds\n\n{table}\n", flush=True)


if __name__ == "__main__":
    main()
