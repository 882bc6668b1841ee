"""The best dependency tree for a sentence's scores. It is the one Stanza's decoder finds, in far fewer steps.

`scores[dependent, head]` scores an arc, word 0 is the root, and exactly one word may depend on it.
"""

import numpy as np


def best_trees(scores: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The heads of each of a stack of padded sentences. Most need no search: their best heads already form a tree."""
    places = np.arange(scores.shape[-1])
    padding = places >= lengths[:, None]
    scores = np.where(padding[:, None] | (places == places[:, None]), -np.inf, scores)
    heads = _best_heads(scores)
    heads[padding] = 1
    unfinished = _far_ancestors(heads).any(1) | ((heads[:, 1:] == 0).sum(1) > 1)
    for number in np.flatnonzero(unfinished):
        length = lengths[number]
        heads[number, :length] = _search(scores[number, :length, :length].astype(float))
    return heads


def _best_heads(scores: np.ndarray) -> np.ndarray:
    heads = scores.argmax(-1)
    heads[..., 0] = 0
    return heads


def _far_ancestors(heads: np.ndarray) -> np.ndarray:
    """Where each word's chain of heads leads: to the root, or into a cycle. Each pass doubles the climb."""
    for _ in range(heads.shape[-1].bit_length()):
        heads = np.take_along_axis(heads, heads, -1)
    return heads


def _search(scores: np.ndarray) -> np.ndarray:
    """Chu, Liu and Edmonds's algorithm, with arcs to the root made just dear enough to leave one."""
    heads = _best_heads(scores)
    cycle = [_far_ancestors(heads).max()]
    if cycle == [0]:
        roots = np.flatnonzero(heads == 0)[1:]
        if len(roots) == 1:
            return heads
        scores[:, 0] -= (scores[roots, 0] - scores[roots, 1:].max(1)).min() + 1e-9
        return _search(scores)
    while heads[cycle[-1]] != cycle[0]:
        cycle.append(heads[cycle[-1]])

    # The cycle becomes one word, its first. The others are parked under it.
    first, *others = cycle
    gains = scores[cycle] - scores[cycle, heads[cycle], None]
    best_head_inside = np.take(cycle, scores[:, cycle].argmax(1))
    scores[:, first] = scores[:, cycle].max(1)
    scores[first] = gains.max(0)
    scores[:, others] = scores[others] = scores[first, first] = -np.inf
    scores[others, first] = 0
    tree = _search(scores)

    outside = tree[first]
    tree = np.where(tree == first, best_head_inside, tree)
    tree[cycle] = heads[cycle]
    tree[cycle[gains[:, outside].argmax()]] = outside
    return tree
