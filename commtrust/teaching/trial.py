"""Try an answer against the solution. Marking runs this file as a script, so it imports only the standard library."""

import json
import sys
from ast import literal_eval
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from typing import Any

EXIT_CODES = {"correct": 10, "wrong": 11, "blank": 12}


def define(name: str, statements: list[str]) -> Callable[..., Any]:
    """The function that these statements leave under this name. As in a notebook, one may fail and the next run."""
    names: dict[str, Any] = {}
    for statement in statements:
        with suppress(Exception):
            exec(statement, names)
    return names[name]


def mistake(answer: Callable[..., Any], solution: Callable[..., Any], cases: list[str]) -> str | None:
    """What is wrong on the first case that the answer fails. Each is a literal, as an answer may change its lists."""
    for case in cases:
        call, right = solution.__name__ + case.replace(",)", ")"), solution(*literal_eval(case))
        try:
            with redirect_stdout(StringIO()) as printed:
                got = answer(*literal_eval(case))
        except Exception as error:
            return f"{call} raised {error!r}."
        if got is None and printed.getvalue():
            return f"{call} printed something, and returned nothing. Use return, not print."
        if not same(got, right):
            return f"{call} gave {got!r}, not {right!r}."
    return None


def is_blank(answer: Callable[..., Any], cases: list[str]) -> bool:
    """Whether it returns nothing and prints nothing, whatever it is given, as before any attempt."""
    with suppress(Exception), redirect_stdout(StringIO()) as printed:
        return all(answer(*literal_eval(case)) is None for case in cases) and not printed.getvalue()
    return False


def same(got: Any, right: Any) -> bool:
    """An array is as good as a list, and a number may be rounded to three places."""
    try:
        if isinstance(right, set):
            return sorted(map(tuple, got)) == sorted(right)
        if isinstance(right, list | tuple):
            return all(same(*pair) for pair in zip(got, right, strict=True))
        return bool(got == right if isinstance(right, str) else abs(float(got + 0) - right) <= 0.001)
    except (TypeError, ValueError):
        return False


if __name__ == "__main__":
    name, theirs, ours, cases = json.loads(Path("job.json").read_bytes())
    answer = define(name, theirs)
    is_wrong = mistake(answer, define(name, ours), cases)
    sys.exit(EXIT_CODES["blank" if is_blank(answer, cases) else "wrong" if is_wrong else "correct"])
