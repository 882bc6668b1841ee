"""The kinds of value that need more than a type: files, tables, word lists and functions. None is opened here."""

from collections.abc import Callable, Mapping
from functools import partial
from os import PathLike, fspath
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, PlainSerializer

from commtrust.parameters import word_lists


class Recorded(str):
    """What a stored run says that a step was. It is a name to show, and is never executed."""


def by_name(step: str | Callable[..., Any]) -> Recorded:
    return Recorded(step if isinstance(step, str) else f"<function {getattr(step, '__name__', type(step).__name__)}>")


def _existing(value: Any, names: tuple[str, ...] = ()) -> str:
    """One of `names`, or a path that exists, made absolute because notebooks run in another folder."""
    text = fspath(value) if isinstance(value, str | PathLike) else ""
    if text in names:
        return text
    if not text or not Path(text).expanduser().exists():
        raise ValueError(f"should be {' or '.join([*names, 'a path that exists'])} (relative to {Path.cwd()})")
    return str(Path(text).expanduser().resolve())


def _domain(value: Any) -> Any:
    return _existing(value, word_lists.BUILT_IN) if isinstance(value, str | PathLike) else word_lists.tidy(value)


def _themes(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {name: [phrases] if isinstance(phrases, str) else phrases or [] for name, phrases in value.items()}
    if isinstance(value, str | PathLike):
        return _existing(value)
    raise ValueError("should be a YAML file, or a dict such as {'price rises': ['rates went up', 'price doubled']}")


def _examples(value: Any) -> Any:
    """A file's path, or a table's rows as (comment, labels), which a run can record."""
    if isinstance(value, str | PathLike):
        return _existing(value)
    if not hasattr(value, "columns"):  # A DataFrame has. pandas is not imported here, so that `--help` is instant.
        return value
    table = value.rename(columns=lambda header: str(header).strip().lower())
    if not {"comment", "labels"} <= set(table.columns):
        raise ValueError("should have the columns comment and labels")
    return tuple(table[["comment", "labels"]].astype("string").fillna("").itertuples(index=False, name=None))


def _step(value: Any) -> Any:
    if callable(value) or isinstance(value, Recorded):
        return value
    file, _, name = str(value).rpartition(":")
    if not (file.endswith(".py") and name.isidentifier()):
        raise ValueError("should be a function, or a Python file and a function in it, as in my_steps.py:wilson")
    return f"{_existing(file)}:{name}"


def _list(value: Any) -> Any:
    return [part.strip() for part in value.strip("[]").split(",")] if isinstance(value, str) else value


COMMAS = BeforeValidator(_list)
File = Annotated[str, BeforeValidator(_existing)]
Parser = Annotated[str, BeforeValidator(partial(_existing, names=("bundled", "stanford")))]
Domain = Annotated[str | dict[str, Any], BeforeValidator(_domain)]
Themes = Annotated[str | dict[str, list[str]] | None, BeforeValidator(_themes)]
Examples = Annotated[str | tuple[tuple[str, str], ...] | None, BeforeValidator(_examples)]
Step = Annotated[Any, BeforeValidator(_step), PlainSerializer(by_name, str, when_used="json-unless-none")]
