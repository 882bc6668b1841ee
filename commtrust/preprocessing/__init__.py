"""Comments to sentences of normalised tokens, each pointing at the characters it came from."""

from collections.abc import Callable
from functools import partial

import pandas as pd

from commtrust.languages.hi import romanised
from commtrust.parameters import Parameters
from commtrust.preprocessing.screening import screen
from commtrust.preprocessing.sentences import divide
from commtrust.preprocessing.tokens import Token, tokenise

__all__ = ["screen", "split_sentences", "tokenise"]


def split_sentences(comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """The sentences of the used comments: row, words (joined by spaces), and each word's starts and ends."""
    used = comments[comments["status"] == "used"]
    rows = []
    for row, comment in zip(used["row"].tolist(), used["comment"].tolist(), strict=True):
        tokens = tokenise(comment)
        if p.spelling and not any(romanised.is_common(word) for word, _, _ in tokens):
            tokens = tokenise(comment, correct=True)
        for sentence in divide(tokens):
            words, starts, ends = zip(*sentence, strict=True)
            rows.append((row, " ".join(words), starts, ends))  # Lists would keep the garbage collector busy.
    return pd.DataFrame(rows, columns=["row", "words", "starts", "ends"]).astype({"row": "int64", "words": "str"})


def tokeniser(language: str, spelling: bool = True) -> Callable[[str], list[Token]]:
    return partial(tokenise, correct=spelling)
