"""The public data needs a network, so the evaluation is tested on small labelled sets made here."""

from random import Random

import nbformat
import pandas as pd

from commtrust.evaluation import datasets
from commtrust.paths import shipped

PHRASES = {
    "rooms": (["spacious", "comfortable"], ["cramped", "uncomfortable"], ["room", "bedroom", "mattress"]),
    "service": (["friendly", "polite"], ["rude", "impolite"], ["staff", "waiter", "porter"]),
    "food": (["delicious", "tasty"], ["awful", "stale"], ["breakfast", "pizza", "soup"]),
}


def labelled(size, seed=0, quality=0.7):
    """Sentences such as "The porter was rude.", labelled as the public files are."""
    random, texts, opinions = Random(seed), [], []
    for row in range(size):
        dimension, sign = random.choice(list(PHRASES)), 1 if random.random() < quality else -1
        head, modifier = random.choice(PHRASES[dimension][2]), random.choice(PHRASES[dimension][sign < 0])
        texts.append(f"The {head} was {modifier}.")
        opinions.append((row, 4, 4 + len(head), 9 + len(head), len(texts[-1]) - 1, sign, dimension))
    columns = ["row", "aspect_start", "aspect_end", "opinion_start", "opinion_end", "sign", "dimension"]
    return datasets.Labelled(pd.DataFrame({"comment": texts}), pd.DataFrame(opinions, columns=columns))


def hotel_reviews(each=6):
    rows = [
        (f"hotel {i}", " ".join(labelled(14, 100 * i + j, quality).texts["comment"]), 1 + 4 * quality)
        for i, quality in enumerate([0.1, 0.35, 0.65, 0.9])
        for j in range(each)
    ]
    reviews = pd.DataFrame(rows, columns=["seller", "comment", "stars"]).assign(stub=False, date="")
    return reviews.assign(**dict.fromkeys(["rooms", "cleanliness", "location", "service", "value"], reviews["stars"]))


def market(sellers=12, each=16):
    """Each review is one sentence, with five stars for praise and one for a complaint. Later sellers are better."""
    tables = []
    for number in range(sellers):
        texts, opinions = labelled(each, number, quality=(number + 0.5) / sellers)
        comments = texts["comment"].str.removesuffix(".") + [f" on day {number * each + i}." for i in range(each)]
        tables.append(texts.assign(seller=f"shop {number}", comment=comments, stars=3 + 2 * opinions["sign"]))
    reviews = pd.concat(tables, ignore_index=True)
    return reviews.assign(date=pd.Timestamp("2024-01-01") + pd.to_timedelta(reviews.index % each, "D"))


def execute(notebook, **parameters):
    """The names that a notebook leaves, when its cells run in this process."""
    names = {}
    with pd.option_context("display.precision", 6, "display.max_colwidth", 50):
        for cell in nbformat.read(shipped("notebooks") / f"{notebook}.ipynb", 4).cells:
            if cell.cell_type == "code":
                exec(cell.source, names)
            if cell.id == "parameters":
                names.update(parameters)
    return names
