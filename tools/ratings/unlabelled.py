"""Public English sentences that nobody has labelled, for the teacher to label."""

import random
from collections.abc import Iterator

import labelled
import pandas as pd
from labelled import Sentence, Text
from training import is_held_out

from commtrust.evaluation import datasets
from tools import corpora

LONGEST = 45  # Words.
DELIGHTED_INSURED = 0.12  # Five-star reviews of insurers are most of the text, and much alike.
MIXTURES, SHORT = 14_000, 10
JOINTS = [[], [], [","], [","], ["but"], [",", "but"], ["and"], ["-"], ["..."]]


def sentences(known: list[Sentence], insurers: bool = True) -> list[Sentence]:
    """Those that are not `known`, each once, and run-on comments made of short known ones."""
    tables = [corpora.amazon(), corpora.india_shops(), datasets.dmaste().texts, datasets.oats().texts]
    if insurers:
        insured = corpora.pet_insurers()
        tables += [
            insured.query("stars < 5"),
            insured.query("stars == 5").sample(frac=DELIGHTED_INSURED, random_state=0),
        ]
    tables += [corpora.texts_of(f"m-absa-{name}/en/train.txt").to_frame("comment") for name in ("food", "restaurant")]
    reviews = pd.concat(tables)[["comment", "stars"]].to_numpy()
    texts = [Text("taught", comment, [], stars=stars) for comment, stars in reviews]
    found = {tuple(each.words): each for each in labelled.split(texts)}
    ours = [sentence for sentence in known if sentence.source.startswith(("ours", "written"))]
    for sentence in ours:
        found.pop(tuple(sentence.words), None)
    english = [each for each in found.values() if each.language == "en" and len(each.words) <= LONGEST]
    return [*english, *_mixtures(ours)]


def _mixtures(known: list[Sentence]) -> Iterator[Sentence]:
    """Praise beside more praise or a complaint, with hardly a stop between them, as feedback is written."""
    draw = random.Random(0)
    usable = [each for each in known if each.language == "en" and each.opinions and not is_held_out(each)]
    short = [each.words for each in usable if len(each.words) <= SHORT]
    for _ in range(MIXTURES):
        first, *others = (
            words[:-1] if words[-1] in ".!" else words for words in draw.sample(short, draw.randint(2, 3))
        )
        yield Sentence("taught", first + [word for words in others for word in draw.choice(JOINTS) + words], [])
