"""The cache: tables in Parquet files that are written whole and named by their own checksum.

No file ever changes, so runs share the cache without locks, and a damaged file gives itself away.
"""

import os
from hashlib import sha256
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from platformdirs import user_cache_path

from commtrust.paths import replacing


def folder() -> Path:
    chosen = os.environ.get("COMMTRUST_CACHE")
    return Path(chosen).expanduser() if chosen else user_cache_path("commtrust", appauthor=False)


def store(shelf: Path, table: pd.DataFrame) -> None:
    """Add rows to a shelf, which is a folder of tables with the same columns."""
    content = table.to_parquet(index=False, compression="zstd")
    shelf.mkdir(parents=True, exist_ok=True, mode=0o700)  # it holds the text of comments
    with replacing(shelf / f"{sha256(content).hexdigest()}.parquet") as unfinished:
        unfinished.write_bytes(content)


def find(shelf: Path, keys: pd.Index) -> list[pd.DataFrame]:
    """The stored rows whose first column is among the distinct `keys`, indexed by its position there.

    A row can be found twice, if two runs both stored it.
    """
    keys = keys.astype(object)  # hashed once for all the files
    found = []
    for path in shelf.glob("*.parquet"):
        try:
            content = path.read_bytes()
        except FileNotFoundError:  # another run found it damaged first
            continue
        if sha256(content).hexdigest() != path.stem:
            path.unlink(missing_ok=True)
            continue
        table = pq.ParquetFile(pa.BufferReader(content)).read(use_threads=False)
        positions = keys.get_indexer(pd.Index(table[0].to_numpy(), dtype=object))
        if (wanted := positions >= 0).any():
            found.append(table.filter(wanted).to_pandas().set_axis(positions[wanted]))
    return found
