"""The public data needs a network, so these run on small labelled sets made here."""

from random import Random

import nbformat
import numpy as np
import pandas as pd
import pytest
from scipy import stats

from commtrust.evaluation import clustering, datasets, experiments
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


def hotel_reviews():
    rows = [
        (f"hotel {i}", " ".join(labelled(14, 10 * i + j, quality).texts["comment"]), 1 + 4 * quality)
        for i, quality in enumerate([0.1, 0.35, 0.65, 0.9])
        for j in range(6)
    ]
    reviews = pd.DataFrame(rows, columns=["seller", "comment", "stars"]).assign(stub=False)
    return reviews.assign(**dict.fromkeys(experiments.ASPECTS, reviews["stars"]))


def test_true_clusters_leave_out_seed_words_and_held_out_labels_stand_alone():
    held_out = labelled(40, seed=1)
    held_out.opinions["dimension"] = "value"
    truth = clustering.Experiment(labelled(200), held_out, "hotel").truth
    assert truth["all"].to_dict() == {head: name for name, (*_, heads) in PHRASES.items() for head in heads[1:]}
    assert set(truth["held-out"]) == {"value"}


def test_the_vote_is_tested_by_a_paired_t_test():
    without, voted = [0.5, 0.6, 0.55, 0.7], [0.52, 0.66, 0.55, 0.75]
    scores = pd.DataFrame({"model": "paper", "strength": np.repeat([0, 0.5], 4), "seed": [0, 1, 2, 3] * 2})
    effect = clustering.vote_effect(scores.assign(value=without + voted)).iloc[0]
    test = stats.ttest_rel(voted, without)
    assert effect["p_value"] == pytest.approx(test.pvalue)
    assert (effect["gain"] + effect["margin"]) == pytest.approx(test.confidence_interval().high)
    assert clustering.vote_effect(scores.assign(value=without * 2))["p_value"].tolist() == [1]


def test_precision_follows_the_labels():
    data = labelled(60)
    right = experiments.rating_precision(data).query("method == 'extended' and rating != 'neutral'")
    data.opinions["sign"] *= -1
    wrong = experiments.rating_precision(data).loc[right.index]
    assert right["precision"].min() > 0.9 and wrong["opposite"].tolist() == right["precision"].tolist()


def test_the_stars_come_from_reviews_that_were_not_read():
    reviews = hotel_reviews().assign(stars=range(24))
    shown, stars = experiments.split_hotels(reviews, each=5)
    assert shown["seller"].value_counts().tolist() == [5] * 4
    assert sorted([*shown["stars"], *stars["stars"]]) == list(range(24))


def test_the_notebook_runs_and_ranks_planted_hotels(monkeypatch):
    for loader in ("phones", "oats", "aste"):
        monkeypatch.setattr(datasets, loader, lambda split="train": labelled(90, len(split)))
    monkeypatch.setattr(datasets, "hotel_reviews", hotel_reviews)
    names = {}
    with pd.option_context("display.precision", 6, "display.max_colwidth", 50):
        for cell in nbformat.read(shipped("notebooks") / "08_experiments.ipynb", 4).cells:
            if cell.cell_type == "code":
                exec(cell.source, names)
            if cell.id == "parameters":
                names.update(seeds=2, strengths=[], pseudo_counts=[6], reviews_per_hotel=4)
    assert names["weighting"].loc["extended", "weighted"].tolist() == pytest.approx([1] * 4)
    accuracy = names["means"].query("corpus == 'hotels' and measure == 'accuracy'").groupby("model")["mean"].mean()
    assert accuracy["extended"] > 0.8 > accuracy["one cluster"]
