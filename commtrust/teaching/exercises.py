"""Checks for the coding exercises, and the students' copy of the notebooks."""

import re
from collections.abc import Callable
from copy import deepcopy
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from commtrust.errors import InputError
from commtrust.paths import shipped

CASES = Path(__file__).with_suffix(".yaml")


class NotYet(AssertionError):
    """A wrong answer. Jupyter shows the hint without a traceback."""

    def _render_traceback_(self) -> list[str]:
        return [f"Not yet. {self}"]


def check(answer: Callable[..., Any]) -> None:
    """Try an answer on its exercise's cases, and give the hint of the first that it gets wrong."""
    exercises = deepcopy(_exercises())  # An answer may change its arguments.
    if (name := getattr(answer, "__name__", "")) not in exercises:
        raise InputError(f"check takes the function itself, under the exercise's name for it: {', '.join(exercises)}.")
    for number, case in enumerate(exercises[name]):
        call = f"{name}({', '.join(map(repr, case['given']))})"
        try:
            got = answer(*case["given"])
        except Exception as error:
            raise NotYet(f"{call} raised {error!r}. Hint: {case['hint']}") from error
        if got is None and number == 0:
            print(f"{name} returns nothing so far. Write your answer, then run this check again.")
            return
        if not _same(got, case["expect"]):
            raise NotYet(f"{call} gave {got!r}, not {case['expect']!r}. Hint: {case['hint']}")
    print(f"Correct: {name} passes all {len(exercises[name])} cases.")


@cache
def _exercises() -> dict[str, list[dict[str, Any]]]:
    return yaml.safe_load(CASES.read_text(encoding="utf-8"))


def _same(got: Any, expected: Any) -> bool:
    if isinstance(expected, list):
        items = list(got) if np.iterable(got) else None
        return items is not None and len(items) == len(expected) and all(map(_same, items, expected))
    if isinstance(expected, int | float):
        return isinstance(got, int | float | np.number | np.bool_) and abs(float(got) - expected) <= 0.001
    return isinstance(got, type(expected)) and got == expected


def write_student_copy(folder: str | PathLike[str]) -> list[Path]:
    """Write every notebook into `folder` without its solutions. No one's work is overwritten."""
    import nbformat

    if taken := [Path(folder)] if Path(folder).is_file() else sorted(Path(folder).glob("[!.]*")):
        raise InputError(f"{taken[0]} exists, and may hold someone's work: choose a new or empty folder.")
    targets = {source: Path(folder) / source.name for source in sorted(shipped("notebooks").glob("*.ipynb"))}
    Path(folder).mkdir(parents=True, exist_ok=True)
    for source, target in targets.items():
        notebook = nbformat.read(source, as_version=4)
        for cell in notebook.cells:
            cell.update({"outputs": [], "execution_count": None} if cell.cell_type == "code" else {})
            if "solution" in cell.metadata.get("tags", []):
                starter = re.match(r"(.*?)# Solution", cell.source, re.DOTALL)
                code = f"{starter[1]}...  # Your answer" if starter else ""
                cell.update(source=code if cell.cell_type == "code" else "*Your answer.*", metadata={})
        nbformat.write(notebook, target)
    return list(targets.values())
