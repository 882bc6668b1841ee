"""An expression's context as named features, and linear models that add up weights over them."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array, vstack

from commtrust.expressions.trees import Tree

# What the words mean in themselves. Negation swaps the praise and complaint weights of these features.
LEXICAL = ("modifier=", "pair=", "family=", "left=")
NEAR = 4  # Words on each side, within the clause.
BLOCK = 30_000  # Contexts split at once. Their features take several times the memory of the matrix.


def describe(tree: Tree, pattern: str, word: str, first: int, last: int, head: int | None, negator: int | None) -> str:
    """The features of one expression, separated by spaces. `|` joins the parts of one feature."""
    stems, clauses, size = tree.stems, tree.clauses, len(tree.stems)
    before, before2 = stems[first - 1] if first else "^", stems[first - 2] if first > 1 else "^"
    after, after2 = stems[last + 1] if last + 1 < size else "$", stems[last + 2] if last + 2 < size else "$"
    governor = stems[tree.heads[last]] if tree.heads[last] >= 0 else "^"
    topic = "-" if head is None else stems[head]
    tag, no = tree.tags[last], "" if negator is None else "not-"
    features = (
        f"modifier={word} pair={word}|{topic} family={word[:5]} as={no}{word}|{tag} head={topic} "
        f"pattern={no}{pattern}|{head is None} role={tag}|{tree.relations[last]} under={governor}|{no}{word} "
        f"before={before} before2={before2}|{before} left={before}|{word} "
        f"after={after} after2={after}|{after2} right={no}{word}|{after}"
    )
    if negator is not None:
        features += f" negated={word} negator={stems[negator]}|{tag}"
    if tree.moods[first]:
        features += f" mood={no}{tree.moods[first]} in_mood={tree.moods[first]}|{no}{word}"
        features += f" mood_ending={tree.moods[first]}|{no}{word[-2:]}"  # Comparatives: "could not be faster".
    elif ahead := tree.mood_after(last):
        features += f" mood_after={ahead}|{tag} mood_ending={word[-2:]}|{ahead}"
    if tree.contrasts[first]:
        features += f" contrast={tree.contrasts[first]}"
    elif tree.contrasts[-1]:
        features += f" contrast_follows={tree.contrasts[-1]}"
    around = (*range(max(first - NEAR, clauses[first]), first), *range(last + 1, min(last + 1 + NEAR, size)))
    return features + "".join([f" near={stems[i]}" for i in around if clauses[i] == clauses[first]])


def design_matrix(contexts: pd.Series, features: pd.Index) -> csr_array:
    """Contexts by features: how often each context holds each feature."""
    if len(contexts) > BLOCK:
        return vstack([design_matrix(contexts.iloc[i : i + BLOCK], features) for i in range(0, len(contexts), BLOCK)])
    held = pc.split_pattern(pa.chunked_array(pa.array(contexts, pa.large_string())).combine_chunks(), " ")
    columns = pc.index_in(held.flatten(), pa.array(features, pa.large_string())).fill_null(-1).to_numpy()
    known = columns >= 0
    ends = np.concatenate([[0], known.cumsum()])[held.offsets.to_numpy()]
    return csr_array((np.ones(known.sum()), columns[known], ends), shape=(len(contexts), len(features)))


@cache
def read_weights(path: Path) -> pd.DataFrame:
    """A learned table: a row for each feature, and a column for each thing that it is evidence of."""
    return pd.read_csv(path, sep="\t", index_col=0, quoting=3, na_filter=False, encoding="utf-8")
