"""Keep a slow step's table in the cache, so that a rerun with a new K, m, domain or lexicon does not repeat it."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from commtrust.computing import cache
from commtrust.parameters import Parameters, of_step
from commtrust.paths import PACKAGE, cache_folder, package_checksum

FEWEST_ROWS = 500  # Less is done sooner than it is looked up.
IRRELEVANT = {"count_ratings", "lexicon", "rate", "workers", "scheduler"}


def _edit_times() -> list[int]:
    return [path.stat().st_mtime_ns for path in sorted(PACKAGE.rglob("*.py"))]


AS_IMPORTED = _edit_times()  # After an edit, nobody knows whether the old code or the new is running.


def folder_for(kind: str, given: pd.DataFrame, p: Parameters) -> Path | None:
    """A folder named by all that the result depends on: the code, the early steps' parameters and the table given."""
    if len(given) < FEWEST_ROWS or _edit_times() != AS_IMPORTED:
        return None
    content = pa.BufferOutputStream()
    table = pa.Table.from_pandas(given, preserve_index=False).combine_chunks().replace_schema_metadata()
    pq.write_table(table, content, compression="none", use_dictionary=False, store_schema=False)
    settings = p.model_dump_json(include={*of_step(1), *of_step(2)} - IRRELEVANT)
    digest = sha256(f"{package_checksum()} {settings}".encode() + content.getvalue().to_pybytes())
    return cache_folder() / kind / digest.hexdigest()[:16]


def remembered(folder: Path | None, compute: Callable[[], pd.DataFrame]) -> pd.DataFrame:
    if folder is None:
        return compute()
    for found in cache.find(folder, pd.Index([folder.name])):
        return found.drop(columns="key").reset_index(drop=True)
    table = compute()
    cache.store(folder, table.assign(key=folder.name)[["key", *table.columns]])
    return table
