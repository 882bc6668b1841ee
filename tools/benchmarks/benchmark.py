"""Time commtrust and its peers: python tools/benchmarks/benchmark.py [SECTION...]. Needs Linux and two idle cores.

Each figure comes from a fresh process, pinned to its cores. `wall` is that process's seconds, start-up included,
`MB` the peak memory of the largest process under it, and `others` how many cores anything else kept busy.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from threading import Event, Thread
from typing import Any

import benchmark_corpora as corpora
import pandas as pd
import psutil
from benchmark_corpora import LARGE

from commtrust.reading import MAX_CHARACTERS

Figures = dict[str, Any]
Rows = Iterator[tuple[str, Figures]]

CASES = Path(__file__).with_name("benchmark_cases.py").resolve()
COMMTRUST = [sys.executable, "-m", "commtrust"]
MARKETS = [(100, 10), (LARGE, 10), (LARGE, 10_000)]  # Comments and sellers.


class Bench:
    """Each public method that yields rows is a section."""

    def __init__(self, folder: Path, spacy_python: str, file: Path | None) -> None:
        self.folder, self.spacy_python, self.file = folder, spacy_python, file
        self.parsed: dict[str, str] = {}

    def start(self) -> Rows:
        commands = {
            "import pandas": [sys.executable, "-c", "import pandas"],
            "import commtrust": [sys.executable, "-c", "import commtrust"],
            "from commtrust import analyze": [sys.executable, "-c", "from commtrust import analyze"],
            "commtrust --help": [*COMMTRUST, "--help"],
        }
        for name, command in commands.items():
            yield name, median([self._measure(command) for _ in range(7)])

    def peers(self) -> Rows:
        """Text to expressions on one core. `work` leaves out imports and the loading of models."""
        for name, table in {"eBay": corpora.ebay(), "hotels": corpora.hotels().head(500)}.items():
            file, pythons = self._write(table), {"ours": sys.executable, "spacy": self.spacy_python}
            turns = [{who: self._measure([pythons[who], CASES, who, file], cores=1) for who in pythons} for _ in "123"]
            for who in pythons:
                yield f"{name}, {who}", median([turn[who] for turn in turns])
            yield f"{name}, stanza", self._case("stanza", file, cores=1)

    def scale(self) -> Rows:
        """`analyze` with one worker on one core, and with two on two. `tables` is a checksum of the results."""
        for comments in (LARGE // 10, LARGE):
            file = self._write(corpora.market(comments, 10))
            for n in (1, 2):
                cache = self._fresh()
                yield f"{comments:,}, workers={n}", self._analyze(file, cache, cores=n, workers=n)
        self.parsed["en"] = cache

    def rerun(self) -> Rows:
        """`commtrust run` on the example, then on --file, and again with a new K and a new m."""
        yield "example", self._run(["run"])
        file, cache = self.file or self._write(corpora.hotels().head(3000)), self._fresh()
        for name, pair in {"first": [], "new K": ["-p", "K", "5"], "new m": ["-p", "m", "10"]}.items():
            yield name, self._run(["run", file, *pair], cache)

    def library(self) -> Rows:
        for language in ("en", "hi"):
            for name, file, dsr, cache in self._markets(language):
                for method in ("extended", "paper"):
                    yield f"{name}, {method}", self._analyze(file, cache, language=language, method=method)
                if language == "hi":
                    yield f"{name}, criteria_reputation", self._case("criteria_reputation", file, dsr, cache=cache)
        yield "a result's methods, 1,000 sellers", self._case("methods", self._write(corpora.market(20_000, 1000)))

    def commands(self) -> Rows:
        for name, file, _, cache in self._markets("en"):
            yield f"{name}, score", self._measure([*COMMTRUST, "score", file], cache)
            yield f"{name}, run", self._run(["run", file], cache)
        for name, file, dsr, cache in self._markets("hi"):
            yield f"{name}, reputation", self._run(["reputation", file, dsr], cache)
        for name in ("published_tables", "sweep"):
            yield f"notebook {name}", self._run(["notebook", name])

    def limits(self) -> Rows:
        """Awkward inputs, at a tenth of the size and in full."""
        yield "one seller, one comment", self._analyze(self._write(corpora.market(1, 1)))
        for characters in (MAX_CHARACTERS // 10, MAX_CHARACTERS):
            for make in (corpora.unpunctuated, corpora.one_character):
                yield f"{make.__name__}, {characters:,} characters", self._analyze(self._write(make(characters)))
        for sellers in (5000, 50_000):
            file, cache = self._write(corpora.market(sellers, sellers)), self._fresh()
            yield f"{sellers:,} sellers", self._analyze(file, cache)
            yield f"{sellers:,} sellers, paper, parsed", self._analyze(file, cache, method="paper")

    def _markets(self, language: str) -> Iterator[tuple[str, Path, Path, str | None]]:
        """The large markets hold the same text. Only its first use parses it, and the rest are marked `parsed`."""
        for comments, sellers in MARKETS:
            table = corpora.market(comments, sellers, language)
            file, dsr, cache = self._write(table), self._write(corpora.simulated_dsr(table)), None
            if comments == LARGE:
                if language not in self.parsed:
                    self.parsed[language] = self._fresh()
                    show(
                        f"{language}, {comments:,}, cold", self._analyze(file, self.parsed[language], language=language)
                    )
                cache = self.parsed[language]
            yield f"{language}, {comments:,} by {sellers:,}{', parsed' if cache else ''}", file, dsr, cache

    def _analyze(self, file: Path, cache: str | None = None, cores: int = 2, **parameters: Any) -> Figures:
        return self._case("analyze", file, json.dumps(parameters), cache=cache, cores=cores)

    def _case(self, *arguments: Any, cache: str | None = None, cores: int = 2) -> Figures:
        return self._measure([sys.executable, CASES, *arguments], cache, cores)

    def _run(self, arguments: list[Any], cache: str | None = None) -> Figures:
        """A command that executes notebooks, with each one's seconds."""
        out = Path(self._fresh())
        figures = self._measure([*COMMTRUST, *arguments, "--out", out], cache)
        steps = json.loads((out / "manifest.json").read_text(encoding="utf-8"))["steps"]
        return figures | {name: step["seconds"] for name, step in steps.items()}

    def _measure(self, command: list[Any], cache: str | None = None, cores: int = 2) -> Figures:
        """With a cold cache, unless one is given."""
        threads = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], str(cores))
        env = os.environ | threads | {"COMMTRUST_CACHE": cache or self._fresh()}
        chosen = sorted(os.sched_getaffinity(0))[-cores:]
        pinned = ["taskset", "--cpu-list", ",".join(map(str, chosen)), *map(str, command)]
        with Watch() as watch:
            done = subprocess.run(pinned, cwd=self.folder, env=env, capture_output=True, encoding="utf-8")
        if done.returncode:
            raise SystemExit(f"{' '.join(pinned)} failed:\n{done.stderr}")
        if "Warning" in done.stderr:
            print(done.stderr, file=sys.stderr)
        return watch.figures | (json.loads(done.stdout) if CASES in command else {})

    def _fresh(self) -> str:
        return mkdtemp(dir=self.folder)

    def _write(self, table: pd.DataFrame) -> Path:
        path = Path(self._fresh(), "table.csv")
        table.to_csv(path, index=False, encoding="utf-8")
        return path


class Watch(Thread):
    """Follows every process below this one, since workers and kernels end without being waited for."""

    def __enter__(self) -> "Watch":
        self.stop, self.peak, self.busy = Event(), 0, dict[int, float]()
        self.before, self.started = _busy_elsewhere(), time.perf_counter()
        self.start()
        return self

    def run(self) -> None:
        while not self.stop.wait(0.1):
            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.Error, OSError):
                    self.busy[process.pid] = sum(process.cpu_times()[:2])
                    status = Path(f"/proc/{process.pid}/status").read_text(encoding="utf-8")
                    self.peak = max([self.peak, *map(int, re.findall(r"VmHWM:\s+(\d+)", status))])

    def __exit__(self, *_: object) -> None:
        wall = time.perf_counter() - self.started
        self.stop.set()
        self.join()
        others = max(_busy_elsewhere() - self.before - sum(self.busy.values()), 0)
        self.figures = {"wall": wall, "MB": self.peak // 1000, "others": others / wall}


def _busy_elsewhere() -> float:
    """The machine's CPU seconds, less this process's."""
    times = psutil.cpu_times()
    return times.user + times.nice + times.system - time.process_time()


def median(runs: list[Figures]) -> Figures:
    return sorted(runs, key=lambda figures: figures["wall"])[len(runs) // 2]


def show(name: str, figures: Figures) -> None:
    values = (f"{key} {value:.2f}" if isinstance(value, float) else f"{key} {value}" for key, value in figures.items())
    print(f"{name:<52}", *values, sep="  ", flush=True)


def main() -> None:
    sections = [name for name in vars(Bench) if not name.startswith("_")]
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("sections", nargs="*", default=sections, help=f"Default: {' '.join(sections)}.")
    options.add_argument("--spacy-python", default=sys.executable, help="A Python that has en_core_web_sm.")
    options.add_argument("--file", type=Path, help="Your comments, for `rerun`. Default: 3,000 hotel reviews.")
    given = options.parse_args()
    if unknown := set(given.sections) - set(sections):
        options.error(f"no section is called {min(unknown)}")
    with TemporaryDirectory() as folder:
        bench = Bench(Path(folder), given.spacy_python, given.file and given.file.resolve())
        for section in given.sections:
            print(f"\n{section}", flush=True)
            for name, figures in getattr(bench, section)():
                show(name, figures)


if __name__ == "__main__":
    main()
