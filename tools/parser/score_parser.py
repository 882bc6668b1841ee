"""Score the bundled models on unseen data: python tools/parser/score_parser.py en|hi [--parser FOLDER]"""

import argparse
import re

import pandas as pd
from treebanks import conform, read_treebank

from commtrust.evaluation.datasets import ebay_comments
from commtrust.parameters import Parameters
from commtrust.parsing import parse
from commtrust.preprocessing import split_sentences

TESTS = {
    "en": [("ud-english-ewt/test.conllu", ""), ("ud-english-ewt/test.conllu", "reviews")],
    "hi": [("ud-hindi-hdtb/test.conllu", "")],
}


def accuracy(name: str, genre: str, p: Parameters) -> str:
    """Given the treebank's words, punctuation included. Relations are compared without their subtypes."""
    trees = [conform(tree, p.language) for tree in read_treebank(name, genre)]
    parses = parse(pd.DataFrame({"words": [" ".join(word.text for word in tree) for tree in trees]}), p)
    gold = pd.DataFrame([word for tree in trees for word in tree])
    tags, heads, relations = (parses[c].str.split().explode(ignore_index=True) for c in ("tags", "heads", "relations"))
    expected, found = (column.str.partition(":")[0] for column in (gold["relation"], relations))
    if "hdtb" in name:  # UD v1 had one label for both
        found = found.replace("obl", "nmod")
    attached = heads.astype(int) == gold["head"]
    scores = {"UPOS": tags == gold["tag"], "UAS": attached, "LAS": attached & (found == expected)}
    return f"{name} {genre}: {len(gold)} words, " + ", ".join(f"{k} {v.mean():.3f}" for k, v in scores.items())


def fast_shipping(p: Parameters) -> str:
    """How often "fast" is the adjective that modifies "shipping", in the real comments that say so."""
    texts = [text for text in ebay_comments()["comment"] if re.search(r"\bfast shipping\b", text, re.IGNORECASE)]
    comments = pd.DataFrame({"row": range(len(texts)), "comment": texts, "status": "used"})
    found = set()
    for sentence in parse(split_sentences(comments, p), p).itertuples():
        words, tags = ["", *sentence.words.lower().split()], ["", *sentence.tags.split()]
        for at, (head, relation) in enumerate(zip(sentence.heads.split(), sentence.relations.split(), strict=True), 1):
            arc = words[at], tags[at], relation, words[int(head)], tags[int(head)]
            if arc == ("fast", "ADJ", "amod", "shipping", "NOUN"):
                found.add(sentence.row)
    return f"amod(shipping, fast): {len(found)} of {len(texts)} eBay comments, {len(found) / len(texts):.3f}"


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("language", choices=TESTS)
    options.add_argument("--parser", default="bundled")
    p = Parameters.of(workers=1, **vars(options.parse_args()))
    for name, genre in TESTS[p.language]:
        print(accuracy(name, genre, p))
    if p.language == "en":
        print(fast_shipping(p))


if __name__ == "__main__":
    main()
