"""Rate each expression +1, 0 or -1 (section 4.1): by SentiWordNet as in the paper, or by our model in its context."""

import numpy as np
import pandas as pd

from commtrust.expressions import PUBLISHED
from commtrust.parameters import Parameters
from commtrust.ratings import learned, lexicons, model
from commtrust.ratings.learned import read, read_words, vectors
from commtrust.ratings.lexicons import read_lexicon
from commtrust.ratings.reasons import reasons

__all__ = ["model", "rate", "read", "read_lexicon", "read_words", "reasons", "unrated", "vectors"]

PLAIN = 0.5  # The strength of an opinion that the model did not grade.
FAINTEST = 0.002  # So that no opinion's warmth is rounded to the neutral 0.5.


def rate(candidates: pd.DataFrame, readings: pd.DataFrame, own: lexicons.Entries, p: Parameters) -> pd.DataFrame:
    """Add `rating`, `warmth` and `vector`. Of the neutral candidates, only adjectives and Table 2's pairs are kept.

    `readings` is what `read` gave for the candidates' sentences, and `own` is the user's lexicon.
    """
    if p.polarity == "learned":
        judged = learned.judge(candidates, model.unpack(readings))
        rating, strength, vector = judged["rating"], judged["strength"], judged["vector"]
    else:
        rating = after_negation(lexicons.prior_polarity(candidates, p), candidates)
        strength, vector = PLAIN, b""
    if own:
        overruled = after_negation(lexicons.own_polarity(candidates, own), candidates)
        strength = np.where(overruled.isna() | (overruled == rating), strength, PLAIN)
        rating = overruled.fillna(rating)

    warmth = (1 + rating * np.maximum(strength, FAINTEST)) / 2 if p.graded else rating > 0
    rated = candidates.assign(rating=rating.astype(int), warmth=warmth.astype(float).round(3), vector=vector)
    kept = (rating != 0) | candidates["pattern"].isin(PUBLISHED) | (candidates["tag"] == "ADJ")
    return rated[kept].drop(columns=["form", "head_form", "first", "last", "sentence"]).reset_index(drop=True)


def unrated(rated: pd.DataFrame, top: int) -> pd.DataFrame:
    """The commonest modifiers that mostly went unrated, each with an example."""
    neutral = rated["rating"] == 0
    mostly = neutral.groupby(rated["modifier"]).transform("mean") > 0.5
    phrases = rated[neutral & mostly].value_counts(["modifier", "phrase"]).reset_index()
    table = phrases.groupby("modifier").agg(count=("count", "sum"), example=("phrase", "first"))
    return table.sort_values("count", ascending=False, kind="stable").head(top).reset_index()


def after_negation(polarity: np.ndarray, candidates: pd.DataFrame) -> pd.Series:
    """The paper's rule: a negated modifier has the opposite polarity."""
    return pd.Series(np.where(candidates["negated"], -polarity, polarity), candidates.index)
