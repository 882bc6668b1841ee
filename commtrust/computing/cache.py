"""The cache: tables in Parquet files that are written whole and named by their own checksum.

No file ever changes, so runs share the cache without locks, and a damaged file gives itself away.
"""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from commtrust.paths import PACKAGE, replacing
from commtrust.paths import cache_folder as folder

_held: dict[str, np.ndarray] = {}  # The hashes of each file's keys, so that a small job need not read a large folder.


@contextmanager
def if_possible() -> Iterator[None]:
    """Around a write to the cache. The work can do without one, so a read-only or full disk is only a warning."""
    try:
        yield
    except OSError as error:
        advice = "set COMMTRUST_CACHE to a folder that you can write to"
        warnings.warn(f"Nothing is cached in {folder()} ({error.strerror}): {advice}.", stacklevel=1)


def store(place: Path, table: pd.DataFrame) -> None:
    """Add rows to a folder of tables with the same columns."""
    content = table.to_parquet(index=False, compression="zstd", use_dictionary=False, write_statistics=False)
    with if_possible():
        place.mkdir(parents=True, exist_ok=True, mode=0o700)  # it holds the text of comments
        with replacing(place / f"{sha256(content).hexdigest()}.parquet") as unfinished:
            unfinished.write_bytes(content)


def for_numba() -> bool:
    """Whether Numba can keep what it compiles: `@njit(cache=for_numba())`. A read-only install uses our cache."""
    from numba import config

    if _is_writable(PACKAGE / "__pycache__"):
        return True
    place = config.CACHE_DIR or folder() / "numba"  # type: ignore[attr-defined]
    if writable := _is_writable(Path(place)):
        config.CACHE_DIR = str(place)  # type: ignore[attr-defined]
    return writable


def find(place: Path, keys: pd.Index) -> list[pd.DataFrame]:
    """The stored rows whose first column is among the distinct `keys`, indexed by its position there.

    A row can be found twice, if two runs both stored it.
    """
    keys = keys.astype(object)  # hashed once for all the files
    hashes, found = pd.Index(_hashes(keys)).unique(), []
    for path in place.glob("[0-9a-f]" * 64 + ".parquet"):
        if path.stem in _held and (hashes.get_indexer(_held[path.stem]) < 0).all():
            continue
        try:
            content = path.read_bytes()
        except OSError:  # another run found it damaged first, or it is another user's
            continue
        if sha256(content).hexdigest() != path.stem:
            with suppress(OSError):
                path.unlink()
            continue
        table = pq.ParquetFile(pa.BufferReader(content)).read(use_threads=False)
        stored = pd.Index(table[0].to_numpy(), dtype=object)
        if path.stem not in _held:
            _held[path.stem] = _hashes(stored)
        positions = keys.get_indexer(stored)
        if (wanted := positions >= 0).any():
            found.append(table.filter(wanted).to_pandas().set_axis(positions[wanted]))
    return found


def _hashes(keys: pd.Index) -> np.ndarray:
    return np.fromiter(map(hash, keys.tolist()), np.int64, len(keys))


def _is_writable(place: Path) -> bool:
    try:
        place.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=place).close()
    except OSError:
        return False
    return True
