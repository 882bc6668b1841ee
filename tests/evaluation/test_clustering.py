import numpy as np
import pandas as pd
import pytest
from made_up_reviews import PHRASES, labelled
from sklearn.metrics import adjusted_rand_score, rand_score

from commtrust.evaluation import clustering


@pytest.fixture(scope="module")
def heads():
    return clustering.Heads(*labelled(200), seeds=2)


def test_the_measures_are_the_libraries():
    truth, found = (pd.Series(row) for row in np.random.default_rng(0).integers(4, size=(2, 30)))
    expected = [
        rand_score(truth, found),
        adjusted_rand_score(truth, found),
        pd.crosstab(found, truth).max(axis=1).sum() / 30,
    ]
    assert clustering.agreement(truth, found).iloc[0].tolist() == pytest.approx(expected)


def test_a_heads_class_is_its_label_and_three_topics_find_them(heads):
    assert heads.truth.to_dict() == {head: name for name, (*_, own) in PHRASES.items() for head in own}
    assert heads({"method": "paper", "K": 3})["adjusted Rand index"][0] > 0.5
    assert set(heads.table_10().index) == set(PHRASES)


@pytest.mark.parametrize("way", clustering.WAYS)
def test_regrouping_changes_nothing_for_standard_lda(heads, way):
    standard = {"method": "paper", "cannot_link": 0}
    assert heads.clusters(standard, way).equals(heads.clusters(standard))


def test_no_link_is_wrong_once_each_class_is_named_once(heads):
    assert heads.links("each class once")["wrong"] == 0 < heads.links("eight comments joined")["wrong"]
