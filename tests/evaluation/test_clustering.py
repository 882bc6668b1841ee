"""The public data needs a network, so these run on a small labelled set made here."""

from random import Random

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from commtrust.evaluation import clustering, datasets

PHRASES = {
    "rooms": (["spacious", "cramped"], ["room", "bedroom", "mattress"]),
    "service": (["friendly", "rude"], ["staff", "waiter", "porter"]),
    "food": (["delicious", "stale"], ["breakfast", "pizza", "soup"]),
}


def labelled(size, seed=0):
    """Sentences such as "The porter was rude.", labelled as the public files are."""
    random, texts, opinions = Random(seed), [], []
    for row in range(size):
        dimension, sign = random.choice(list(PHRASES)), random.choice([1, -1])
        head = random.choice(PHRASES[dimension][1])
        texts.append(f"The {head} was {PHRASES[dimension][0][sign < 0]}.")
        opinions.append((row, 4, 4 + len(head), sign, dimension, f"{dimension} general"))
    columns = ["row", "aspect_start", "aspect_end", "sign", "dimension", "category"]
    return datasets.Labelled(pd.DataFrame({"comment": texts}), pd.DataFrame(opinions, columns=columns))


@pytest.fixture(scope="module")
def experiment():
    return clustering.Experiment(labelled(150), labelled(30, seed=1), "hotel")


@pytest.fixture(scope="module")
def mislabelled():
    held_out = labelled(30, seed=1)
    held_out.opinions["dimension"] = "value"
    return clustering.Experiment(labelled(150), held_out, "hotel")


def test_true_clusters_leave_out_the_domains_words_and_held_out_labels_stand_alone(mislabelled):
    truth = mislabelled.truth
    assert truth["all"].to_dict() == {head: name for name, (_, heads) in PHRASES.items() for head in heads[1:]}
    assert set(truth["held-out"]) == {"value"}


def test_fig_6_puts_the_default_above_one_cluster(experiment):
    scores = experiment.run([0.5], 1).query("labels == 'all' and measure == 'accuracy'").set_index("model")["value"]
    assert scores["extended"] == 1 and scores["one cluster"] == pytest.approx(1 / 3)
    assert set(experiment.table_10().index) == set(PHRASES)


def test_the_ablation_follows_the_held_out_labels(experiment, mislabelled):
    assert experiment.ablation(1)["value"].min() > 0.9
    assert mislabelled.ablation(1).query("domain == 'built in'")["value"].max() == 0


def test_discovery_finds_three_plain_categories(experiment):
    scores = experiment.discovery(1)
    assert set(scores["K"]) == {3} and scores.query("model == 'extended'")["value"].min() > 0.9


def test_the_cannot_link_factor_is_tested_by_a_paired_t_test():
    without, with_it = [0.5, 0.6, 0.55, 0.7], [0.52, 0.66, 0.55, 0.75]
    scores = pd.DataFrame({"model": "paper", "strength": np.repeat([0, 0.5], 4), "seed": [0, 1, 2, 3] * 2})
    effect = clustering.vote_effect(scores.assign(value=without + with_it)).iloc[0]
    test = stats.ttest_rel(with_it, without)
    assert effect["p_value"] == pytest.approx(test.pvalue)
    assert (effect["gain"] + effect["margin"]) == pytest.approx(test.confidence_interval().high)
    assert clustering.vote_effect(scores.assign(value=without * 2))["p_value"].tolist() == [1]
