"""Checks for the coding exercises, and the students' copy of the notebooks."""

import ast
import gzip
import json
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from os import PathLike
from pathlib import Path
from symtable import symtable
from typing import Any

from commtrust.errors import InputError
from commtrust.paths import read_json, shipped
from commtrust.teaching import trial

# tools/course/build.py writes the cases and the lesson's data.
CASES = Path(__file__).with_name("exercises.json.gz")
NOTEBOOKS = shipped("notebooks")
LESSON_DATA = NOTEBOOKS / "from_scratch.json"


class NotYet(AssertionError):
    """A wrong answer. Jupyter shows the hint without a traceback."""

    def _render_traceback_(self) -> list[str]:
        return [f"Not yet. {self}"]


def check(answer: Callable[..., Any]) -> None:
    """Try an answer against the solution on seeded random cases, and show the smallest that it gets wrong."""
    if (name := getattr(answer, "__name__", "")) not in exercises():
        raise InputError(f"check takes the function itself, under its exercise's name: {', '.join(exercises())}.")
    exercise = exercises()[name]
    solution = trial.define(name, needed_by(name, statements(NOTEBOOKS / exercise["notebook"])))
    if not (mistake := trial.mistake(answer, solution, exercise["cases"])):
        print(f"Correct: {name} passes all {len(exercise['cases'])} cases.")
    elif trial.is_blank(answer, exercise["cases"]):
        print(f"{name} returns nothing so far. Write your answer, then run this check again.")
    else:
        raise NotYet(f"{mistake} Hint: {exercise['hint']}")


@cache
def exercises() -> dict[str, dict[str, Any]]:
    """By its function's name, each coding exercise's `cases`, `hint` and `notebook`."""
    return json.loads(gzip.decompress(CASES.read_bytes())) | read_json(LESSON_DATA)["exercises"]


def statements(notebook: Path) -> list[str]:
    """A notebook's code, statement by statement, without its magics or any cell that is not valid Python."""
    found: list[str] = []
    for cell in read_json(notebook).get("cells", []):
        with suppress(SyntaxError, ValueError):
            code = re.sub(r"(?m)^[%!].*", "", "".join(cell["source"])) if cell["cell_type"] == "code" else ""
            compile(code, notebook.name, "exec")
            found += map(ast.unparse, ast.parse(code).body)
    return found


def needed_by(name: str, code: list[str]) -> list[str]:
    """The statements that define this name, and whatever they use in turn. The rest of a notebook need not run."""
    wanted, chosen = {name}, list[str]()
    while (more := [statement for statement in code if _sets(statement) & wanted]) != chosen:
        chosen = more
        wanted = wanted.union(*map(_uses, chosen))
    return chosen


@cache
def _sets(statement: str) -> set[str]:
    """The names that it assigns, defines or imports, or whose items it assigns."""
    names = {s.get_name() for s in symtable(statement, "", "exec").get_symbols() if s.is_assigned() or s.is_imported()}
    return names | set(re.findall(r"^(\w+)\[.*\] = ", statement))


def _uses(statement: str) -> set[str]:
    scopes = [symtable(statement, "", "exec")]
    for scope in scopes:
        scopes += scope.get_children()
    return {symbol.get_name() for scope in scopes for symbol in scope.get_symbols() if symbol.is_global()}


def write_student_copy(folder: str | PathLike[str]) -> list[Path]:
    """Write every notebook into `folder` without its solutions. No one's work is overwritten."""
    import nbformat

    if taken := [Path(folder)] if Path(folder).is_file() else sorted(Path(folder).glob("[!.]*")):
        raise InputError(f"{taken[0]} exists, and may hold someone's work: choose a new or empty folder.")
    targets = {source: Path(folder) / source.name for source in sorted(NOTEBOOKS.glob("*.ipynb"))}
    Path(folder).mkdir(parents=True, exist_ok=True)
    shutil.copyfile(LESSON_DATA, Path(folder) / LESSON_DATA.name)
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
