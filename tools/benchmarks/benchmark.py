"""Time commtrust, and print the tables of docs/speed.md. Needs Linux and two idle cores.

Each run is a fresh process, pinned to its cores, with an empty cache unless it is a rerun. A short run is made three
times, and the median is shown. MB is the peak memory of the largest process.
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

Rows = Iterator[dict[str, object]]
Options = argparse.Namespace

CASES = Path(__file__).with_name("benchmark_cases.py").resolve()
COMMTRUST = [sys.executable, "-m", "commtrust"]
SHORT = 90  # Seconds. A longer run is made once.
WARM_UP = 20  # Reviews that load the models before the clock starts.
# ONNX Runtime has no such switch, so on a newer processor our rating model keeps its wider instructions.
AVX2 = {
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "ATEN_CPU_CAPABILITY": "avx2",
    "OPENBLAS_CORETYPE": "Haswell",
}
RERUNS: dict[str, list[Any]] = {
    "a new K": ["-p", "K", "5"],
    "a new m": ["-p", "m", "10"],
    "a new domain": ["-p", "domain", "hotel"],
    "a new lexicon": ["-p", "lexicon", paths.shipped("data") / "example_lexicon.csv"],
}


class Run(NamedTuple):
    seconds: float  # By the clock, start-up included.
    MB: int
    printed: str


def peers(given: Options) -> Rows:
    """CPU seconds on one core, once loaded."""
    reviews = whole_reviews(given.file).sample(WARM_UP + given.reviews, random_state=0)
    files = write(reviews.head(WARM_UP)), write(reviews.tail(given.reviews))
    title = f"{given.reviews:,} reviews, {reviews['comment'].tail(given.reviews).str.split().str.len().sum():,} words"

    def seconds(case: str, python: str = sys.executable, env: dict[str, str] | None = None) -> float:
        return statistics.median(float(run.printed) for run in repeated([python, CASES, case, *files], 1, env))

    def row(peer: str, ours: float, theirs: float) -> dict[str, object]:
        return {title: peer, "Its seconds": theirs, "All of `analyze`": ours, "Times as fast": f"{theirs / ours:.2f}"}

    ours, distilbert = seconds("ours"), seconds("distilbert")
    yield row("spaCy's parse alone", ours, seconds("spacy", given.spacy_python))
    yield row("DistilBERT's pipeline", ours, distilbert)
    if re.search(r"avx512|avx_vnni", Path("/proc/cpuinfo").read_text(encoding="utf-8")):
        yield row("The same on AVX2, but for ONNX Runtime", seconds("ours", env=AVX2), seconds("distilbert", env=AVX2))
    else:
        yield row("The same on AVX2, which is all that this processor has", ours, distilbert)


def workers(given: Options) -> Rows:
    """`analyze` with one worker on one core, and with two on two."""
    file = write(short_comments(given.comments))
    one, two = (median(repeated([sys.executable, CASES, "analyze", file, n], cores=n)) for n in (1, 2))
    for name, run in {"One worker": one, "Two workers": two}.items():
        yield {
            f"{given.comments:,} short comments": name,
            "Seconds": run.seconds,
            "MB": run.MB,
            "Speed-up": f"{one.seconds / run.seconds:.2f}",
            "Same tables": "yes" if run.printed == one.printed else "NO",
        }


def reruns(given: Options) -> Rows:
    """Each is made once, since a second would be copied whole."""
    reviews = whole_reviews(given.file)
    for name in ("score", "run"):
        command, cache = [*COMMTRUST, name, given.file or write(reviews)], {"COMMTRUST_CACHE": fresh()}
        first = measure(command, env=cache)
        again = {f"With {new}": measure(command + RERUNS[new], env=cache).seconds for new in RERUNS}
        shares = {new: f"{seconds:.1f} ({seconds / first.seconds:.0%})" for new, seconds in again.items()}
        yield {f"{len(reviews):,} reviews": f"`commtrust {name}`", "The first run": first.seconds} | shares


def example(given: Options) -> Rows:
    run = median(repeated([*COMMTRUST, "run"]))
    yield {"The example": "`commtrust run`", "Seconds": run.seconds, "MB": run.MB}


def reputation(given: Options) -> Rows:
    files = paths.example("hi"), paths.shipped("data") / "example_hi_dsr.csv"
    commands = {
        "`criteria_reputation`": [sys.executable, CASES, "criteria_reputation", *files],
        "`commtrust reputation`": [*COMMTRUST, "reputation", *files],
    }
    for name, command in commands.items():
        run = median(repeated(command))
        yield {"The Hindi example": name, "Seconds": run.seconds, "MB": run.MB}


def features(given: Options) -> Rows:
    """CPU seconds on one core, once loaded."""
    file = write(short_comments(given.market))
    yield from json.loads(measure([sys.executable, CASES, "features", file], cores=1).printed)


def whole_reviews(file: Path | None) -> pd.DataFrame:
    """The file's distinct comments, or else 3,000 hotel reviews. Repeated text would flatter the cache."""
    table = reading.read_comments(file, Parameters.of()).query("status == 'used'") if file else hotels().head(3000)
    return table[["seller", "comment"]].drop_duplicates("comment")


def short_comments(count: int) -> pd.DataFrame:
    """No public set has 200,000 feedback comments, so these are distinct clauses of reviews, dealt to ten sellers."""
    clauses = hotels()["comment"].head(count // 10 + 100).str.split(r"(?<=[.!?,;])\s+").explode().str.strip()
    clauses = clauses[clauses.str.count(" ").between(2, 14) & ~clauses.str.lower().duplicated()]
    texts = clauses.sample(count, random_state=0).tolist()
    return pd.DataFrame({"seller": [f"seller {i % 10}" for i in range(count)], "comment": texts})


def hotels() -> pd.DataFrame:
    return datasets.hotel_reviews().query("not stub").sample(frac=1, random_state=0)


def repeated(command: list[Any], cores: int = 2, env: dict[str, str] | None = None) -> list[Run]:
    first = measure(command, cores, env)
    return [first, *(measure(command, cores, env) for _ in range(2 if first.seconds < SHORT else 0))]


def median(runs: list[Run]) -> Run:
    return sorted(runs)[len(runs) // 2]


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


def main() -> None:
    sections = {section.__name__: section for section in (peers, workers, reruns, example, reputation, features)}
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("sections", nargs="+", choices=list(sections))
    options.add_argument("--file", type=lambda name: Path(name).resolve(), help="Reviews, for peers and reruns.")
    options.add_argument("--reviews", type=int, default=500, help="How many of them the peers read.")
    options.add_argument("--comments", type=int, default=200_000, help="How many short comments the workers read.")
    options.add_argument("--market", type=int, default=200_000, help="Comments in the features' large markets.")
    options.add_argument("--spacy-python", default=sys.executable, help="A Python that has en_core_web_sm.")
    given = options.parse_args()
    if len(os.sched_getaffinity(0)) < 2 and not set(given.sections) <= {"peers", "features"}:
        options.error("this process may use only one core, and all but peers and features need two")
    with TemporaryDirectory() as folder, chdir(folder):
        for name in given.sections:
            print(f"{name}\n\n{markdown(list(sections[name](given)))}\n", flush=True)


if __name__ == "__main__":
    main()
