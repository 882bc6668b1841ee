"""What words and expressions mean, as unit vectors in the space of the rating model."""

import re
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pandas as pd

from commtrust import ratings
from commtrust.expressions import IMPLIED
from commtrust.languages.hi.grammar import stem
from commtrust.languages.hi.tokens import normalise

SIZE = ratings.model.VECTOR_SIZE
WORD = re.compile(r'[^\s_/&,#*"“”-]+')


def words_of(text: str) -> list[str]:
    """A word, a phrase or a name such as "value_for_money", as words in lower case."""
    written = [] if text == IMPLIED else WORD.findall(text.lower())
    words = [word if word.isascii() else normalise(word) for word in written]
    return [word for word in words if word]


@lru_cache(maxsize=2**16)
def stem_of(text: str) -> str:
    """The same for "Fees" and "fee", and for अच्छा and अच्छी."""
    return " ".join(map(stem, words_of(text)))


def of(texts: Iterable[str]) -> np.ndarray:
    """Each word or phrase out of context. An implied head means nothing, and has zeros."""
    numbers, distinct = pd.factorize(pd.Series(texts, dtype="str"))
    return np.array([_meaning(text) for text in distinct.tolist()], np.float32).reshape(-1, SIZE)[numbers]


@lru_cache(maxsize=2**17)
def _meaning(text: str) -> np.ndarray:
    words = words_of(text)
    return ratings.model.lexis().meaning(words) if words else np.zeros(SIZE)


def of_expressions(rated: pd.DataFrame) -> np.ndarray:
    """What each expression is about. Where the model gave no vector, its words must tell."""
    found = ratings.vectors(rated)
    unread = ~found.any(axis=1)
    found[unread] = unit(of(rated["head"][unread]) + of(rated["modifier"][unread]) / 2)
    return found


def unit(vectors: np.ndarray) -> np.ndarray:
    """Rows of length 1. A row of zeros stays so."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
