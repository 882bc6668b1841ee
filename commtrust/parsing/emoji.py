"""Emoji are hidden from the parser, so that they cannot change the parse of the words around them."""

from itertools import filterfalse

import pandas as pd

from commtrust.preprocessing.tokens import is_emoji


def without(sentences: pd.Series) -> pd.Series:
    bare, pictured = sentences.copy(), _may_hold_one(sentences)
    bare[pictured] = [" ".join(filterfalse(is_emoji, text.split(" "))) for text in sentences[pictured].tolist()]
    return bare


def attach(sentences: pd.Series, trees: pd.DataFrame) -> pd.DataFrame:
    """The trees of the sentences without their emoji, with each put back as a symbol that depends on the root."""
    pictured = _may_hold_one(sentences)
    rows = [_attach(*row) for row in pd.concat([sentences, trees], axis=1)[pictured].itertuples(index=False)]
    whole = pd.DataFrame(rows, sentences.index[pictured], trees.columns, dtype="str")
    return pd.concat([trees[~pictured], whole]).sort_index()


def _may_hold_one(sentences: pd.Series) -> pd.Series:
    return sentences.str.contains("[\u2600-\U0010ffff]")


def _attach(sentence: str, tags: str, heads: str, relations: str) -> tuple[str, str, str]:
    words = sentence.split(" ")
    places = [0, *(place for place, word in enumerate(words, 1) if not is_emoji(word))]
    moved = [places[int(head)] for head in heads.split()]
    tree = dict(zip(places[1:], zip(tags.split(), moved, relations.split(), strict=True), strict=True))
    tree = tree or {1: ("SYM", 0, "root")}
    root = next(place for place, (_, head, _) in tree.items() if head == 0)
    rows = [tree.get(place, ("SYM", root, "discourse")) for place in range(1, len(words) + 1)]
    tags, heads, relations = (" ".join(map(str, column)) for column in zip(*rows, strict=True))
    return tags, heads, relations
