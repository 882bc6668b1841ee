import numpy as np
import pytest
from scipy.special import log_softmax

from commtrust.parsing.decoding import best_trees


@pytest.mark.slow
@pytest.mark.parametrize("words", [1, 2, 3, 7, 25])
@pytest.mark.parametrize("pull_of_the_root", [-3, 0, 3])
def test_finds_the_tree_that_stanzas_decoder_finds_and_ignores_padding(words, pull_of_the_root):
    from stanza.models.common.chuliu_edmonds import chuliu_edmonds_one_root

    size = words + 1
    padded = np.random.default_rng(words).normal(size=(20, size + 2, size + 2))
    padded[:, :, 0] += pull_of_the_root
    scores = np.where(np.eye(size, dtype=bool), -np.inf, padded[:, :size, :size])
    expected = [chuliu_edmonds_one_root(log_softmax(sentence, 1) - 1)[1:].tolist() for sentence in scores]
    assert best_trees(padded, np.full(20, size))[:, 1:size].tolist() == expected


def test_equal_scores_still_give_a_tree():
    (heads,) = best_trees(np.zeros((1, 61, 61)), np.array([61]))
    assert (heads[1:] == 0).sum() == 1
    ancestors = heads
    for _ in heads:
        ancestors = heads[ancestors]
    assert not ancestors.any()
