"""The whole pipeline in one call."""

from functools import partial
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from commtrust import dimensions, domains, expressions, parsing, preprocessing, ratings, reading, trust
from commtrust.parameters import Parameters
from commtrust.result import Result
from commtrust.workers import map_chunks

CHUNK_SENTENCES = 5000
SENTENCES_PER_SECOND = 12_000  # Roughly, to judge whether more processes would repay their start.


def analyze(comments: str | PathLike[str] | pd.DataFrame, **parameters: Any) -> Result:
    """Rank the sellers in a file, a folder or a table of comments. `Parameters` lists what can be set."""
    p = Parameters.of(**parameters)
    check_files(p)
    rows = reading.read_comments(comments, p)
    screened = preprocessing.screen(rows, p)
    sentences = preprocessing.split_sentences(screened, p)
    parses = parsing.parse(sentences, p)
    rated = rated_expressions(parses, p)
    clustered = dimensions.cluster(rated, screened, p)
    ranking, profiles = trust.score(clustered, screened, p)
    return Result(screened, clustered, profiles, ranking, p)


def check_files(p: Parameters) -> None:
    """Find a fault in the user's domain or lexicon now, and not after the parsing."""
    domains.dimension_names(p)
    if p.lexicon:
        ratings.read_lexicon(p)


def rated_expressions(parses: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """Extract and rate, a chunk of whole comments at a time, since candidates take far more memory than results."""
    rows = parses["row"].to_numpy()
    edges = [0, *np.unique(np.searchsorted(rows, rows[CHUNK_SENTENCES::CHUNK_SENTENCES])), len(rows)]
    chunks = [parses.iloc[start:stop] for start, stop in zip(edges, edges[1:], strict=False)]
    done = map_chunks(partial(_extract_and_rate, p=p), chunks, p, "Rating", len(parses) / SENTENCES_PER_SECOND)
    return pd.concat(done, ignore_index=True)


def _extract_and_rate(parses: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    return ratings.rate(expressions.extract(parses, p), p).drop(columns=["clause", "unreal", "conditional"])
