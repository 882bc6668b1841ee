"""The parser's training data: treebanks and reviews, in the words and conventions that the package uses."""

import random

import pandas as pd
from feedback_trees import Tree, Word, join, root

from commtrust import languages
from commtrust.evaluation.datasets import fetch
from commtrust.parameters import Parameters
from commtrust.preprocessing import split_sentences

REVIEWS = {
    "en": (
        *(f"dmaste/{kind}/train.txt" for kind in ("beauty", "electronics", "fashion", "home")),
        *(f"{name}/train.txt" for name in ("aste/14lap", "aste/14res", "m-absa-phone/en", "oats-hotels")),
    ),
    "hi": ("m-absa-phone/hi/train.txt",),
}
SUBTYPES = {"nsubj:pass", "aux:pass", "nmod:poss", "acl:relcl", "compound:prt", "compound:lvc"}
RENAMED = {
    "list": "parataxis",
    **dict.fromkeys(["goeswith", "reparandum", "orphan", "dislocated"], "dep"),
    # UD v1, which HDTB uses
    **{"dobj": "obj", "neg": "advmod", "nsubjpass": "nsubj:pass", "auxpass": "aux:pass", "mwe": "fixed"},
    "name": "flat",
}


def read_treebank(name: str, genre: str = "") -> list[Tree]:
    """The trees of a CoNLL-U file whose sentence ids start with `genre`."""
    trees = []
    for block in fetch(name).read_text(encoding="utf-8").strip().split("\n\n"):
        if not genre or f"# sent_id = {genre}" in block:
            rows = [line.split("\t") for line in block.splitlines()]
            trees.append([Word(row[1], row[3], int(row[6]), row[7]) for row in rows if row[0].isdigit()])
    return trees


def conform(tree: Tree, language: str) -> Tree:
    """One spelling and one analysis for each thing, whatever the source of the tree."""
    normalise = languages.module(language, "tokens").normalise
    conformed = []
    for word in tree:
        text = normalise(word.text.replace("’", "'").replace(" ", "")).lower()
        text = "?" if set(text) == {"?", "!"} else text[0] if set(text) in ({"!"}, {"?"}) else text
        relation = word.relation if word.relation in SUBTYPES else word.relation.partition(":")[0]
        word = Word(text, "CCONJ" if word.tag == "CONJ" else word.tag, word.head, relation)
        word = word._replace(relation=RENAMED.get(relation, relation))
        head = tree[word.head - 1] if word.head else None
        if text == "super" and head and head.relation == "amod":  # as in the paper's Fig. 3
            word = Word(text, "ADJ", head.head, "amod")
        elif language == "hi" and word.relation == "advmod" and word.tag in ("DET", "ADJ"):
            word = word._replace(tag="ADV")
        conformed.append(word)
    return conformed


def review_sentences(files: tuple[str, ...], language: str) -> list[Tree]:
    """The distinct sentences of the files' reviews, not yet parsed. Their labels are not read."""
    lines = [line for name in files for line in fetch(name).read_text(encoding="utf-8").splitlines()]
    comments = pd.DataFrame({"row": range(len(lines)), "comment": [line.partition("####")[0] for line in lines]})
    words = split_sentences(comments.assign(status="used"), Parameters.of(language=language))["words"].str.lower()
    return [[Word(text, "X", 0, "root") for text in sentence.split(" ")] for sentence in words.unique()]


def run_together(trees: list[Tree], count: int) -> list[Tree]:
    """Short sentences joined as people type them, with a comma or with nothing."""
    short = [
        tree[:-1]
        for tree in trees
        if 2 < len(tree) < 12 and tree[-1].tag == "PUNCT" and all(word.head != len(tree) for word in tree)
        if root(tree) != len(tree) and tree[0].tag != "CCONJ"
    ]
    joined = []
    for _ in range(count):
        first, *others = random.sample(short, random.choice([1, 2, 2, 2, 3]))
        comma: list[tuple[Tree, str | None]] = [([Word(",", "PUNCT", 0, "root")], "punct")] * (random.random() < 0.3)
        joined.append(join([(first, None), *((join([*comma, (other, None)]), "parataxis") for other in others)]))
    return joined
