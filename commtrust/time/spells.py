"""Is there a spell in a series of votes that is better or worse than shuffling them would give?

A gambler is shown a seller's votes in a bag, and they are drawn in order of date. She bets that poor ones will come
next, or that good ones will, at odds that are fair if the order is random. Whatever the votes are like, her chance of
ever multiplying her money by 20 is then at most 1 in 20 (Ville's inequality). What she wins is our evidence.
"""

import numpy as np
from scipy.special import xlogy

# How boldly she bets on good votes, or on poor ones. She divides her money among these.
BETS = np.array([0.3, 0.7, 1.6, 3.6, 8, -0.3, -0.7, -1.6, -3.6, -8])


def evidence(positive: np.ndarray, vote: np.ndarray) -> np.ndarray:
    """The log of the most that her money is multiplied by. The last axis is time; others hold series side by side."""
    surprise = _surprise(positive, vote)
    forwards, backwards = _winnings(surprise), _winnings(surprise[..., ::-1])
    return np.fmax(forwards, backwards) - np.log(2)  # Half of her money goes each way.


def likeliest_spell(positive: np.ndarray, vote: np.ndarray, edges: np.ndarray) -> tuple[int, int]:
    """The two of the `edges` between which the votes are least like the rest."""
    liking = np.outer(BETS, _surprise(positive, vote))
    gains = liking - np.log(np.exp(liking).mean(axis=1, keepdims=True))
    so_far = np.pad(gains.cumsum(axis=1), [(0, 0), (1, 0)])[:, edges]
    run = so_far - np.minimum.accumulate(so_far, axis=1)
    bet, stop = np.unravel_index(run.argmax(), run.shape)
    return edges[so_far[bet, : stop + 1].argmin()], edges[stop]


def likeliest_step(positive: np.ndarray, vote: np.ndarray, cuts: np.ndarray) -> int:
    """The one of the `cuts` at which a share of positive votes before, and another after, best explain them."""

    def log_likelihood(y: np.ndarray, n: np.ndarray) -> np.ndarray:
        return xlogy(y, y) + xlogy(np.fmax(n - y, 0), np.fmax(n - y, 0)) - xlogy(n, n)

    y, n = positive.cumsum(), vote.cumsum()
    before = log_likelihood(y[cuts - 1], n[cuts - 1])
    after = log_likelihood(y[-1] - y[cuts - 1], n[-1] - n[cuts - 1])
    return cuts[np.argmax(before + after)]


def _surprise(positive: np.ndarray, vote: np.ndarray) -> np.ndarray:
    """How much more positive each vote is than the series as a whole."""
    return positive - vote * positive.sum(axis=-1, keepdims=True) / vote.sum(axis=-1, keepdims=True)


def _winnings(surprise: np.ndarray) -> np.ndarray:
    n = surprise.shape[-1]
    liking = np.multiply.outer(BETS, surprise)
    # A fair bet pays what she staked on the vote that came, over her mean stake on those still in the bag.
    in_bag = np.exp(liking)[..., ::-1].cumsum(axis=-1)[..., ::-1] / np.arange(n, 0, -1)
    gains = liking - np.log(in_bag)
    so_far = gains.cumsum(axis=-1)
    # Half of her money plays from the first draw. The rest joins in little by little, in case a spell starts later.
    joining = np.log(np.where(np.arange(n) == 0, 1 / 2, 1 / (2 * n)))
    money = so_far + np.logaddexp.accumulate(joining - (so_far - gains), axis=-1)
    peak = money.max(axis=(0, -1), keepdims=True)  # Taken out and put back, lest exp overflow.
    return np.log(np.exp(money - peak).mean(axis=0).max(axis=-1)) + peak[0, ..., 0]
