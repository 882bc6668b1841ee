"""What words and expressions mean, as unit vectors in the space of the rating model."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from commtrust import languages, ratings
from commtrust.expressions import IMPLIED

SIZE = ratings.model.VECTOR_SIZE


def words_of(text: str) -> list[str]:
    """A word, a phrase or a name such as "value_for_money", as words in lower case."""
    normalise = languages.module("hi", "tokens").normalise
    return [] if text == IMPLIED else [normalise(word).lower() for word in re.findall(r"[^\s_/&,#-]+", text)]


def stem_of(text: str) -> str:
    """The same for "Fees" and "fee", and for अच्छा and अच्छी."""
    return " ".join(map(languages.module("hi", "grammar").stem, words_of(text)))


def of(texts: Iterable[str]) -> np.ndarray:
    """Each word or phrase out of context. An implied head means nothing, and has zeros."""
    numbers, distinct = pd.factorize(pd.Series(texts, dtype="str"))
    lexis, found = ratings.model.lexis(), np.zeros((len(distinct), SIZE), np.float32)
    for number, words in enumerate(map(words_of, distinct.tolist())):
        if words:
            found[number] = lexis.meaning(words)
    return found[numbers]


def unit(vectors: np.ndarray) -> np.ndarray:
    """Rows of length 1. A row of zeros stays so."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
