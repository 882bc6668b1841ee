import numpy as np
import pytest
from scipy.special import log_softmax
from stanza.models.common.chuliu_edmonds import chuliu_edmonds_one_root

from commtrust.parsing.decoding import best_trees


def without_loops(scores):
    return np.where(np.eye(scores.shape[-1], dtype=bool), -np.inf, scores)


@pytest.mark.parametrize("words", [1, 2, 3, 7, 25])
@pytest.mark.parametrize("pull_of_the_root", [-3, 0, 3])
def test_finds_the_tree_that_stanzas_decoder_finds(words, pull_of_the_root):
    scores = np.random.default_rng(words).normal(size=(20, words + 1, words + 1))
    scores[:, :, 0] += pull_of_the_root
    scores = without_loops(scores)
    expected = [chuliu_edmonds_one_root(log_softmax(sentence, 1) - 1)[1:].tolist() for sentence in scores]
    assert best_trees(scores)[:, 1:].tolist() == expected


def test_equal_scores_still_give_a_tree():
    (heads,) = best_trees(without_loops(np.zeros((1, 61, 61))))
    assert (heads[1:] == 0).sum() == 1
    ancestors = heads
    for _ in heads:
        ancestors = heads[ancestors]
    assert not ancestors.any()
