"""Comments to sentences of normalised tokens, each pointing at the characters it came from."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from commtrust.computing.workers import map_chunks
from commtrust.languages.hi import romanised
from commtrust.parameters import Parameters
from commtrust.preprocessing.screening import screen
from commtrust.preprocessing.sentences import divide
from commtrust.preprocessing.tokens import corrected, tokenise

__all__ = ["screen", "split_sentences", "tokenise"]

CHUNK_COMMENTS = 5000
CHARACTERS_PER_SECOND = 1_500_000  # Roughly, to judge whether more processes would repay their start.


def split_sentences(comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """The sentences of the used comments: row, words (joined by spaces), each word's starts and ends, and language."""
    used = comments.loc[comments["status"] == "used", ["row", "comment"]]
    chunks = [used.iloc[at : at + CHUNK_COMMENTS] for at in range(0, max(len(used), 1), CHUNK_COMMENTS)]
    seconds = used["comment"].astype("str").str.len().sum() / CHARACTERS_PER_SECOND
    return pd.concat(map_chunks(partial(_split, p=p), chunks, p, "Tokenising", seconds), ignore_index=True)


def _split(comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    rows = []
    for row, comment in zip(comments["row"].tolist(), comments["comment"].tolist(), strict=True):
        rows += [(row, *sentence) for sentence in _sentences(comment, p)]
    table = pd.DataFrame(rows, columns=["row", "words", "starts", "ends", "language"])
    return table.astype({"row": "int64", "words": "str", "language": "str"})


def _sentences(comment: str, p: Parameters) -> Iterator[tuple[str, tuple[int, ...], tuple[int, ...], str]]:
    tokens = tokenise(comment)
    sentences = [tuple(zip(*sentence, strict=True)) for sentence in divide(tokens)]
    in_hindi = [False] * len(sentences)
    if p.language != "en":
        in_hindi = romanised.which_are_hindi([words for words, _, _ in sentences])
    for (words, starts, ends), hindi in zip(sentences, in_hindi, strict=True):
        if p.spelling and not any(in_hindi):  # To an English speller, romanised Hindi is all mistakes.
            words = tuple(map(corrected, words))
        yield " ".join(words), starts, ends, "hi" if hindi else "en"
