"""Where the shipped files are, which files of a folder count, and how one is fingerprinted and safely replaced."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path, PurePath
from typing import Any, Literal

from platformdirs import user_cache_path

PACKAGE = Path(__file__).resolve().parent
CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "@eadir"}


def shipped(name: Literal["notebooks", "data"]) -> Path:
    """The folder is inside the package in a wheel, and beside it in a checkout."""
    return PACKAGE / name if (PACKAGE / name).is_dir() else PACKAGE.parent / name


def example(language: str = "en") -> Path:
    """The simulated marketplace."""
    return shipped("data") / ("example_hi.csv" if language == "hi" else "example.csv")


def cache_folder() -> Path:
    chosen = os.environ.get("COMMTRUST_CACHE")
    return Path(chosen).expanduser() if chosen else user_cache_path("commtrust", appauthor=False)


def is_clutter(relative: str | PurePath) -> bool:
    """Whether a path inside a folder or a zip is a program's own, such as .DS_Store or Excel's ~$ lock."""
    return any(part.startswith((".", "~$")) or part.lower() in CLUTTER for part in PurePath(relative).parts)


def files_in(folder: Path) -> list[Path]:
    """The files that a person put in a folder, at any depth, in order."""
    return [path for path in sorted(folder.rglob("*")) if path.is_file() and not is_clutter(path.relative_to(folder))]


def checksum(path: str | Path) -> str | None:
    """The SHA-256 of a file, or of the names and checksums of a folder's files; None if there is no such path."""
    path = Path(path)
    if path.is_dir():
        files = {file.relative_to(path).as_posix(): file for file in files_in(path)}
        listing = [(name, checksum(files[name])) for name in sorted(files)]
        return hashlib.sha256(ascii(listing).encode()).hexdigest()
    if not path.is_file():
        return None
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


@cache
def package_checksum() -> str:
    """Of the code and the models that this process runs. A wheel's notebooks are checked one by one instead."""
    files = [path for path in files_in(PACKAGE) if path.relative_to(PACKAGE).parts[0] != "notebooks"]
    return hashlib.sha256(ascii([checksum(path) for path in files]).encode()).hexdigest()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a name to write to, which becomes `path` only when whole: a kill or a full disk leaves no half file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def read_json(path: Path) -> dict[str, Any]:
    """Empty if the file is missing or damaged."""
    try:
        content = json.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return {}
    return content if isinstance(content, dict) else {}


def write_json(value: dict[str, Any], path: Path) -> None:
    with replacing(path) as partial:
        partial.write_text(json.dumps(value, indent=1) + "\n", encoding="utf-8", newline="\n")
