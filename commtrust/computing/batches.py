"""Run a model over sentences: each distinct one once, cached, in chunks, in workers or on a Dask cluster."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from commtrust.computing import cache, workers
from commtrust.parameters import Parameters


def each_once(
    model: Callable[[list[str]], pd.DataFrame],
    sentences: pd.Series,
    p: Parameters,
    *,
    columns: list[str],
    cache_folder: Path,
    description: str,
    chunk_words: int,
    words_per_second: float,
) -> pd.DataFrame:
    """The model's `columns` for each sentence, under the sentences' own index.

    `model` gives one row for each sentence of a list, and is sent to the workers, so it must pickle. Its rows are
    kept in `cache_folder`, whose name must change when the model does. A chunk of about a second's work
    bounds a worker's memory and what an interruption can lose. The speed only decides how many processes start.
    """
    if sentences.empty:
        return pd.DataFrame(columns=columns, index=sentences.index, dtype="str")
    codes, distinct = pd.factorize(sentences.astype("str"))
    tables = cache.find(cache_folder, distinct)
    missing = pd.Series(distinct)
    if tables:
        missing = missing.drop(pd.concat(tables).index)

    # Sorted by length, a chunk makes a few full batches. The chunks are the same for any number of workers.
    lengths = (missing.str.count(" ") + 1).sort_values(ascending=False, kind="stable")
    chunks = [chunk for _, chunk in missing[lengths.index].groupby(lengths.cumsum() // chunk_words)]
    texts = [chunk.tolist() for chunk in chunks]
    seconds = lengths.sum() / words_per_second
    for number, rows in workers.as_finished(model, texts, p, description, seconds, p.scheduler):
        chunk = chunks[number]
        table = chunk.to_frame("words").join(rows[columns].set_axis(chunk.index))
        cache.store(cache_folder, table)
        tables.append(table)

    found = pd.concat(tables)[columns]
    return found[~found.index.duplicated()].loc[codes].set_axis(sentences.index)
