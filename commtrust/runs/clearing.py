"""Clear the cache. COMMTRUST_CACHE may name a folder that holds other things, so each file must prove to be ours."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from commtrust.computing import cache
from commtrust.paths import checksum

# The names that only commtrust gives, since each holds a checksum, with the half-written files that a kill leaves.
PARTIAL = r"(\.\d+\.partial)?"
OWN_NAMES = {
    "*/*/*.parquet*": rf"\w+/[0-9a-f]{{16}}/\.?[0-9a-f]{{64}}\.parquet{PARTIAL}",
    "steps/*": rf"steps/\.?[0-9a-f]{{64}}\.(json|lock){PARTIAL}",
    "numba/*/*": r"numba/\w+_[0-9a-f]{40}/.+\.nb[ic]",
    "matplotlib/*": r"matplotlib/fontlist-v[\w.]+\.json",
}


def cached_files() -> list[Path]:
    folder = cache.folder()
    named = [
        path
        for places, name in OWN_NAMES.items()
        for path in folder.glob(places)
        if re.fullmatch(name, path.relative_to(folder).as_posix())
    ]
    return [*named, *_public_data(folder / "data"), *_stanford_models(folder / "stanford")]


def clear(files: list[Path]) -> None:
    """Delete the files, and the folders that this leaves empty."""
    for path in files:
        path.unlink(missing_ok=True)
        with suppress(OSError):  # at the first folder that holds something else
            for parent in path.relative_to(cache.folder()).parents[:-1]:
                (cache.folder() / parent).rmdir()


def _public_data(folder: Path) -> list[Path]:
    """Downloads that are still as they came. A folder that COMMTRUST_DATA names is the user's."""
    chosen = os.environ.get("COMMTRUST_DATA")
    if not folder.is_dir() or (chosen and Path(chosen).expanduser().resolve() == folder.resolve()):
        return []
    from commtrust.evaluation.datasets import sources

    return [folder / str(name) for name, pin in sources()["sha256"].items() if checksum(folder / str(name)) == pin]


def _stanford_models(folder: Path) -> Iterator[Path]:
    """Stanza downloads a list of its models' checksums with them."""
    for resources in folder.glob("*/resources.json"):
        listed = resources.read_bytes()
        models = [path for path in resources.parent.glob("*/*/*") if path.is_file() and _md5(path) in listed]
        yield from [*models, resources] if models else []


def _md5(path: Path) -> bytes:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, lambda: hashlib.md5(usedforsecurity=False)).hexdigest().encode()
