"""Mark the coding exercises in a folder of returned notebooks. This runs the students' code, in no sandbox."""

import json
import re
import sys
import time
import warnings
from contextlib import suppress
from os import PathLike
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

import pandas as pd
import psutil

from commtrust.errors import InputError
from commtrust.paths import files_in, read_json
from commtrust.teaching import trial
from commtrust.teaching.exercises import LESSON_DATA, NOTEBOOKS, exercises, needed_by, statements

MEMORY = 2**30  # Bytes. A loop that never ends often fills a list as well.


def mark(folder: str | PathLike[str], seconds: float = 10) -> pd.DataFrame:
    """A row for each notebook, and for each exercise one of correct, wrong, blank, error and stopped."""
    folder = Path(folder).expanduser()
    files = {path.relative_to(folder).as_posix(): path for path in files_in(folder) if path.name != LESSON_DATA.name}
    marks = {name: _marks(path, seconds) for name, path in files.items() if ".ipynb" in name.lower()}
    if not marks:
        raise InputError(f"{folder} is not a folder that holds notebooks (.ipynb).")
    if left := [name for name in files if not marks.get(name)]:
        warnings.warn(f"Found no exercise to mark in {len(left)} of the files: {', '.join(left[:10])}.", stacklevel=2)
    table = pd.DataFrame(marks.values(), pd.Index(marks, name="file"))
    totals = pd.DataFrame({"correct": table.eq("correct").sum(axis=1), "of": table.count(axis=1)})
    return totals.join(table.fillna("")).reset_index()


def _marks(path: Path, seconds: float) -> dict[str, str]:
    """A notebook is known by the exercises that it holds, whatever its student called it."""
    named = set(re.findall(r"(?:def |check\()(\w+)", json.dumps(read_json(path))))
    sources = {exercises()[name]["notebook"] for name in named & set(exercises())}
    names = [name for name, exercise in exercises().items() if exercise["notebook"] in sources]
    theirs, ours = statements(path), [line for source in sources for line in statements(NOTEBOOKS / source)]
    marks = {}
    for name in names:
        # An answer that calls another exercise's function gets our solution to it, so a mistake costs one mark.
        others = tuple(f"def {other}(" for other in names if other != name)
        code = [line for line in theirs if not line.startswith(others)] + [s for s in ours if s.startswith(others)]
        marks[name] = _try([name, needed_by(name, code), needed_by(name, ours), exercises()[name]["cases"]], seconds)
    return marks


def _try(job: list[object], seconds: float) -> str:
    """In a process and a folder of its own, so that an answer which hangs or crashes takes no other with it."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        Path(scratch, "job.json").write_text(json.dumps(job), encoding="utf-8")
        command, deadline = [sys.executable, "-P", trial.__file__], time.monotonic() + seconds
        with psutil.Popen(command, cwd=scratch, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL) as process:
            try:
                with suppress(psutil.Error):  # It has just ended.
                    while process.poll() is None:
                        if time.monotonic() > deadline or process.memory_info().rss > MEMORY:
                            return "stopped"
                        time.sleep(0.01)
            finally:
                with suppress(psutil.Error):
                    process.kill()
    return {code: verdict for verdict, code in trial.EXIT_CODES.items()}.get(process.returncode, "error")
