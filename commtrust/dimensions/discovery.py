"""With K and no domain: group the expressions by what they are about, and name each group by its words."""

import warnings

import numpy as np
import pandas as pd
from scipy.cluster.vq import kmeans2

from commtrust.dimensions import matching, meanings
from commtrust.domains import OTHER, Words
from commtrust.expressions import IMPLIED

SAMPLE = 5000  # Opinions from which the centres are found.
STARTS = 10
HEAD_WEIGHT = 0.5
NAME_WORDS, FILE_WORDS = 2, 8
VERBAL = ["advmod", "comp"]  # These patterns' heads are verbs, which make poor names.


def positions(rated: pd.DataFrame) -> np.ndarray:
    """A unit vector for each expression. Its head counts too, since this market's things may be new to the model."""
    return meanings.unit(matching.about(rated) + HEAD_WEIGHT * meanings.of(rated["head"]))


def centres(rated: pd.DataFrame, K: int, seed: int) -> np.ndarray:
    """The best of several runs of k-means. There are fewer than K centres if there are fewer distinct opinions."""
    opinions = rated[rated["rating"] != 0] if rated["rating"].any() else rated
    # Sorted, so that the order of the comments changes nothing.
    opinions = opinions.sort_values([name for name in ("head", "modifier", "vector") if name in opinions])
    points = positions(opinions.iloc[:: 1 + len(opinions) // SAMPLE])
    distinct = np.unique(points.round(3), axis=0)
    if len(distinct) <= K:
        return distinct
    generator = np.random.default_rng(seed)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "One of the clusters is empty")  # Such a start fits worse, and loses.
        found = [kmeans2(points, _spread(points, K, generator), iter=20, minit="matrix")[0] for _ in range(STARTS)]
    return max(map(meanings.unit, found), key=lambda tried: (points @ tried.T).max(axis=1).sum())


def _spread(points: np.ndarray, K: int, generator: np.random.Generator) -> np.ndarray:
    """k-means++: each start is drawn far from those before it. SciPy's own takes time that grows as K squared."""
    chosen, distance = [], np.full(len(points), 2.0)
    for _ in range(K):
        chosen.append(points[generator.choice(len(points), p=distance / distance.sum())])
        distance = np.minimum(distance, np.maximum(1 - points @ chosen[-1], 1e-9))
    return np.array(chosen)


def log_odds(rated: pd.DataFrame, centres: np.ndarray) -> np.ndarray:
    return (positions(rated) @ centres.T / matching.TEMPERATURE).astype(float)


def names(rated: pd.DataFrame, topics: np.ndarray, K: int) -> list[str]:
    """Each topic's most telling words, such as "delivery/shipping"."""
    words, found = _telling_words(rated, pd.Series(topics, rated.index)), list[str]()
    for k in range(K):
        name = "/".join(words.get(k, [])[:NAME_WORDS]) or f"dimension {k + 1}"
        found.append(f"{name} {k + 1}" if name in [*found, OTHER] else name)
    return found


def domain(expressions: pd.DataFrame) -> Words:
    """The dimensions of a result as a domain, the largest first, to edit and use again."""
    words = _telling_words(expressions, expressions["dimension"])
    sizes = expressions.groupby("dimension")["rating"].agg(np.count_nonzero)
    return {name: words.get(name, []) for name in sizes.sort_values(ascending=False, kind="stable").index}


def _telling_words(rated: pd.DataFrame, group: pd.Series) -> dict:
    """For each group, the words that are common in it and rare outside it."""
    is_opinion = (rated["rating"] != 0) | (not rated["rating"].any())
    has_noun = (rated["head"] != IMPLIED) & ~rated["pattern"].isin(VERBAL)
    word = rated["head"].where(has_noun, rated["modifier"])
    said = pd.DataFrame({"group": group, "word": word, "count": np.where(has_noun, 1, 0.25)})[is_opinion]
    counts = said.groupby(["group", "word"])["count"].sum().reset_index()
    counts = counts[counts["word"].str.contains("[A-Za-z\u0900-\u097f]{2}")]
    share = counts["count"] / counts.groupby("word")["count"].transform("sum")
    counts = counts.assign(merit=counts["count"] * share**2, stem=counts["word"].map(meanings.stem_of))
    best = counts.sort_values("merit", ascending=False, kind="stable").drop_duplicates("stem")
    return best.groupby("group").head(FILE_WORDS).groupby("group")["word"].agg(list).to_dict()
