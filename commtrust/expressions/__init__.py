"""Find dimension expressions, the (modifier, head) pairs of section 4.1, in parsed sentences.

`patterns.py` holds Table 2.
"""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd

from commtrust.expressions.patterns import PUBLISHED, TABLE_2, pairs, table_2
from commtrust.expressions.phrases import phrase
from commtrust.expressions.trees import Tree
from commtrust.parameters import PATTERNS, Parameters

__all__ = ["IMPLIED", "PUBLISHED", "TABLE_2", "extract", "table_2"]

IMPLIED = "(implied)"  # The head of "very fast!"


class Found(NamedTuple):
    """A candidate in one sentence. The last four fields are positions, with -1 for none."""

    pattern: str
    modifier: str
    head: str
    phrase: str
    tag: str
    form: str  # The modifier as the parser read it: romanised Hindi is in Devanagari.
    head_form: str
    first: int
    last: int
    head_word: int
    negator: int


def extract(parses: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """Every candidate expression. Most will turn out neutral.

    `first`, `last` and `sentence` are where its modifier and its sentence lie among all the words of `parses`.
    If `parses` has the model's `aspects`, they settle the heads that grammar leaves in doubt. If it has its
    `hints` of opinions, the candidates that `rate` would only drop are left out, which halves the work.
    """
    found: dict[tuple, list[Found]] = {}  # Feedback repeats itself, so each distinct sentence is read once.
    records, sizes = [], []
    columns = ("words", "tags", "heads", "relations", "language", "forms")
    unread = pd.Series([b""] * len(parses))
    aspects = parses.get("aspects", unread)
    hints = parses.get("hints", unread) if set(p.patterns) == set(PATTERNS) else unread
    for key in zip(*(parses[column].tolist() for column in columns), aspects.tolist(), hints.tolist(), strict=True):
        if key not in found:
            found[key] = list(candidates(Tree(*key[:-2]), key[-2], key[-1], p))
        records += found[key]
        sizes.append(len(found[key]))

    table = pd.DataFrame(records, columns=Found._fields)
    table = table.astype({name: "str" if kind is str else int for name, kind in Found.__annotations__.items()})
    sentence = np.repeat(np.arange(len(parses)), sizes)
    starts, ends = (np.fromiter(chain.from_iterable(parses[edge]), int) for edge in ("starts", "ends"))
    origin = np.cumsum([0, *map(len, parses["starts"])])[sentence]

    def offsets(edges: np.ndarray, word: str) -> pd.arrays.IntegerArray:
        return pd.arrays.IntegerArray(edges[origin + table[word]], table[word].to_numpy() < 0)

    return table.drop(columns=["head_word", "negator"]).assign(
        row=parses["row"].to_numpy()[sentence],
        negated=table["negator"] >= 0,
        modifier_at=starts[origin + table["first"]],
        modifier_end=ends[origin + table["last"]],
        head_at=offsets(starts, "head_word"),
        head_end=offsets(ends, "head_word"),
        negator_at=offsets(starts, "negator"),
        negator_end=offsets(ends, "negator"),
        sentence=origin,
        first=origin + table["first"],
        last=origin + table["last"],
    )


def candidates(tree: Tree, aspects: bytes, hints: bytes, p: Parameters) -> Iterator[Found]:
    """One sentence's pairs, each with its negator and its phrase."""
    for pattern, first, last, head in pairs(tree, p.patterns, aspects, hints):
        negator = tree.negator_in_scope(first, last) if p.negation == "scope" else tree.negator_of(first, head)
        sharing = tree.sharing(head, first) if head is not None and "conjunct" in p.patterns else []
        for each in [head, *sharing]:
            yield Found(
                pattern=pattern if each == head else "conjunct",
                modifier=" ".join(tree.written[first : last + 1]),
                head=IMPLIED if each is None else tree.written[each],
                phrase=phrase(tree, first, last, each, negator),
                tag=tree.tags[last],
                form=" ".join(tree.words[first : last + 1]),
                head_form=IMPLIED if each is None else tree.words[each],
                first=first,
                last=last,
                head_word=-1 if each is None else each,
                negator=-1 if negator is None else negator,
            )
