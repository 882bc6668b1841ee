"""With K and no domain: group the expressions by what they are about, and name each group by its words."""

import warnings

import numpy as np
import pandas as pd

from commtrust.dimensions import meanings
from commtrust.domains import OTHER, Words
from commtrust.expressions import IMPLIED

SAMPLE = 5000  # Opinions from which the centres are found.
STARTS = 10
FILE_WORDS = 8
SYNONYMS = 0.6  # The cosine from which two words say the same.
VERBAL = ["advmod", "comp"]  # These patterns' heads are verbs, which make poor names.


def centres(rated: pd.DataFrame, K: int, seed: int) -> np.ndarray:
    """The best of several runs of k-means. There are fewer than K centres if there are fewer distinct opinions."""
    from scipy.cluster.vq import kmeans2  # It is slow to import.

    opinions = rated[rated["rating"] != 0] if rated["rating"].any() else rated
    # Sorted, so that the order of the comments changes nothing.
    opinions = opinions.sort_values([name for name in ("head", "modifier", "vector") if name in opinions])
    points = meanings.of_expressions(opinions.iloc[:: 1 + len(opinions) // SAMPLE])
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


def names(rated: pd.DataFrame, topics: np.ndarray, centres: np.ndarray) -> list[str]:
    """A name for each topic, such as "delivery" or "camera/screen": those of its telling words that best sum it up."""
    words, found = _telling_words(rated, pd.Series(topics, rated.index)), list[str]()
    for k, centre in enumerate(centres):
        name = _name(words[words["group"] == k], centre) or f"dimension {k + 1}"
        found.append(f"{name} {k + 1}" if name in [*found, OTHER] else name)
    return found


def _name(words: pd.DataFrame, centre: np.ndarray) -> str:
    """The word with most merit, and a second if it comes close and means something else."""
    if words.empty:
        return ""
    vectors = meanings.of(words["word"])
    merit = words["merit"].to_numpy() * (vectors @ centre).clip(0.05) ** 3
    first = merit.argmax()
    rest = merit * (vectors @ vectors[first] < SYNONYMS)
    return "/".join(words["word"].iloc[[first, rest.argmax()] if rest.max() >= merit[first] / 3 else [first]])


def domain(expressions: pd.DataFrame) -> Words:
    """The dimensions of a result as a domain, the largest first, to edit and use again."""
    words = _telling_words(expressions, expressions["dimension"]).groupby("group")["word"].agg(list)
    sizes = expressions.groupby("dimension")["rating"].agg(np.count_nonzero)
    return {name: words.get(name, []) for name in sizes.sort_values(ascending=False, kind="stable").index}


def _telling_words(rated: pd.DataFrame, group: pd.Series) -> pd.DataFrame:
    """For each group, the words that are common in it and rare outside it."""
    is_opinion = (rated["rating"] != 0) | (not rated["rating"].any())
    has_noun = (rated["head"] != IMPLIED) & ~rated["pattern"].isin(VERBAL)
    word = rated["head"].mask(rated["head"] == IMPLIED, rated["modifier"])
    said = pd.DataFrame({"group": group, "word": word, "count": np.where(has_noun, 1, 0.25)})[
        is_opinion & (word != IMPLIED)
    ]
    counts = said.groupby(["group", "word"])["count"].sum().reset_index()
    counts = counts[counts["word"].str.contains("[A-Za-z\u0900-\u097f]{2}")]
    share = counts["count"] / counts.groupby("word")["count"].transform("sum")
    counts = counts.assign(merit=counts["count"] * share**2, stem=counts["word"].map(meanings.stem_of))
    best = counts.sort_values("merit", ascending=False, kind="stable").drop_duplicates("stem")
    return best.groupby("group").head(FILE_WORDS)
