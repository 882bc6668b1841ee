"""The whole pipeline in one call."""

from collections.abc import Iterable
from functools import partial
from os import PathLike
from typing import Any

import pandas as pd

from commtrust import dimensions, expressions, parsing, preprocessing, ratings, reading, trust
from commtrust.computing.workers import map_chunks
from commtrust.expressions import imported
from commtrust.parameters import Parameters, settings
from commtrust.result import Result

CHUNK_SENTENCES = 2500
WORDS_PER_SECOND = 65_000  # Roughly, to judge whether more processes would repay their start.


def analyze(comments: str | PathLike[str] | pd.DataFrame, **parameters: Any) -> Result:
    """Rank the sellers in a file, a folder or a table of comments. `Parameters` lists what can be set."""
    p = Parameters.of(**parameters)
    settings.check_outside_a_run(p)
    check_files(p)
    rows = reading.read_comments(comments, p)
    screened = preprocessing.screen(rows, p)
    rated = imported.rated_expressions(p.expressions, screened, p) if p.expressions else rate_comments(screened, p)
    clustered = dimensions.cluster(rated, screened, p)
    ranking, profiles = trust.score(clustered, screened, p)
    return Result(screened, clustered, profiles, ranking, p)


def rate_comments(comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """From text to rated expressions (section 4.1), for the comments whose status is "used"."""
    sentences = preprocessing.split_sentences(comments, p)
    parses = parsing.parse(sentences, p)
    return rated_expressions(parses, p, comments)


def as_comments(texts: Iterable[str]) -> pd.DataFrame:
    """Bare texts as a table that the steps take. Nothing is screened out, and `row` is a text's position."""
    comments = pd.array(list(texts), "str")
    return pd.DataFrame({"row": range(len(comments)), "comment": comments, "status": "used"})


def check_files(p: Parameters) -> None:
    """Find a fault in the user's domain, examples or lexicon now, and not after the parsing."""
    dimensions.check(p)
    ratings.read_lexicon(p)


def rated_expressions(parses: pd.DataFrame, p: Parameters, comments: pd.DataFrame | None = None) -> pd.DataFrame:
    """Extract and rate, a chunk at a time, since candidates take far more memory than results.

    Given the `comments`, a seller's name is not taken for an opinion.
    """
    read = parses.assign(**ratings.read(parses, p, comments)) if p.polarity == "learned" else parses
    chunks = [read.iloc[at : at + CHUNK_SENTENCES] for at in range(0, max(len(read), 1), CHUNK_SENTENCES)]
    job = partial(_extract_and_rate, own=ratings.read_lexicon(p), p=p)
    seconds = sum(map(len, parses["starts"])) / WORDS_PER_SECOND
    return pd.concat(map_chunks(job, chunks, p, "Rating", seconds), ignore_index=True)


def _extract_and_rate(read: pd.DataFrame, own: ratings.lexicons.Entries, p: Parameters) -> pd.DataFrame:
    candidates = expressions.extract(read, p)
    return ratings.rate(candidates, read, own, p)
