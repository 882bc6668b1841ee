"""Section 4.1 in one call: comments are parsed, and their expressions found and rated."""

import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import pandas as pd

from commtrust import expressions, own_steps, parsing, preprocessing, ratings
from commtrust.computing.workers import map_chunks
from commtrust.opinions.remembered import folder_for, remembered
from commtrust.parameters import Parameters

CHUNK_SENTENCES = 2500
WORDS_PER_SECOND = 65_000  # Roughly, to judge whether more processes would repay their start.


def rate_comments(comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """From text to rated expressions (section 4.1), for the comments whose status is "used"."""
    return rated_expressions(parsing.parse(sentences_of(comments, p), p), p, comments)


def sentences_of(comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """What `preprocessing.split_sentences` gives, from the cache if it is there."""
    folder = folder_for("sentences", comments[["row", "comment", "status"]], p)
    return remembered(folder, partial(preprocessing.split_sentences, comments, p))


def as_comments(texts: Iterable[str]) -> pd.DataFrame:
    """Bare texts as a table that the steps take. Nothing is screened out, and `row` is a text's position."""
    comments = pd.array(list(texts), "str")
    return pd.DataFrame({"row": range(len(comments)), "comment": comments, "status": "used"})


def rated_expressions(parses: pd.DataFrame, p: Parameters, comments: pd.DataFrame | None = None) -> pd.DataFrame:
    """Given the `comments`, a seller's name is not taken for an opinion, and the user's own `rate` can read them."""
    read = parses.assign(**ratings.read(parses, p, comments)) if p.polarity == "learned" else parses
    rated = _by_chunks(read, {}, p)
    if own := ratings.read_lexicon(p):
        # The comments that hold one of its words are done again, without the model's hints of where opinions lie.
        listed = "|".join(re.escape(modifier) for modifier, _ in own)
        rows = read.loc[(read["words"] + " " + read["forms"]).str.lower().str.contains(listed), "row"]
        again = _by_chunks(read[read["row"].isin(rows)].drop(columns="hints", errors="ignore"), own, p)
        rated = pd.concat([rated[~rated["row"].isin(rows)], again]).sort_values("row", kind="stable", ignore_index=True)
    return own_steps.rate(rated, comments, p) if p.rate and comments is not None else rated


def _by_chunks(read: pd.DataFrame, own: ratings.lexicons.Entries, p: Parameters) -> pd.DataFrame:
    """Extract and rate a chunk at a time, since candidates take far more memory than results."""
    chunks = [read.iloc[at : at + CHUNK_SENTENCES] for at in range(0, max(len(read), 1), CHUNK_SENTENCES)]
    folders = [folder_for("candidates", chunk, p) for chunk in chunks]
    new = [chunk for chunk, folder in zip(chunks, folders, strict=True) if not (folder and folder.exists())]
    seconds = sum(len(starts) for chunk in new for starts in chunk["starts"]) / WORDS_PER_SECOND
    job, work = partial(_extract_and_rate, own=own, p=p), list(zip(chunks, folders, strict=True))
    return pd.concat(map_chunks(job, work, p, "Rating", seconds), ignore_index=True)


def _extract_and_rate(
    work: tuple[pd.DataFrame, Path | None], own: ratings.lexicons.Entries, p: Parameters
) -> pd.DataFrame:
    read, folder = work
    candidates = remembered(folder, partial(expressions.extract, read, p))
    return ratings.rate(candidates, read, own, p)
