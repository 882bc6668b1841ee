"""How sure we are of a score, of a difference between two, and of a rank. Each belief is a Beta distribution."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import betainc, betaincinv

from commtrust.parameters import Parameters
from commtrust.trust.equations import dimension_trust
from commtrust.trust.prior import FLAT, Prior, typical

SCATTER_M = 10  # A seller's votes are taken to scatter as the market's do until it has about this many.
UNSEEN = 0.25  # Unseen votes at the far end of the scale, such as a serious complaint, that an interval allows for.
DRAWS = 4_000_000  # Scores drawn to find the likely ranks, in at least 200 and at most 4,000 rankings.


class Belief(NamedTuple):
    """Beta distributions, by their means and standard deviations."""

    mean: np.ndarray
    deviation: np.ndarray

    @classmethod
    def from_votes(cls, mean: np.ndarray, count: np.ndarray) -> "Belief":
        """The posterior that rests on `count` tosses of a coin."""
        return cls(mean, np.sqrt(mean * (1 - mean) / (count + 1)))

    @classmethod
    def of(cls, table: pd.DataFrame) -> "Belief":
        """From the rows of a ranking or of profiles."""
        return cls(table["trust"].to_numpy(), table["deviation"].to_numpy())

    def shape(self) -> tuple[np.ndarray, np.ndarray]:
        mean = self.mean.clip(1e-12, 1 - 1e-12)
        count = np.maximum(mean * (1 - mean) / self.deviation**2 - 1, 1e-6)
        return mean * count, (1 - mean) * count


def estimate(belief: Belief, level: float) -> dict[str, np.ndarray]:
    """A score with its central credible interval."""
    a, b = belief.shape()
    return _with_interval(belief, betaincinv(a, b, (1 - level) / 2), betaincinv(a, b, (1 + level) / 2))


def market_estimate(sellers: pd.DataFrame, prior: Prior, p: Parameters) -> dict[str, np.ndarray]:
    """The same from sellers' `totals`. A seller may be typical or an outlier, so each belief is a mixture of two."""
    positive, negative = sellers["positive"].to_numpy(float), sellers["negative"].to_numpy(float)
    chance, count = typical(positive, negative, prior), positive + negative
    beliefs = []
    for kind in (prior, FLAT):
        mean = dimension_trust(positive, negative, kind.m, kind.mean)
        own = Belief.from_votes(mean, (count + kind.m) / own_dispersion(mean, sellers, prior.dispersion, p))
        beliefs.append(Belief(mean, np.hypot(own.deviation, kind.error * kind.m / (count + kind.m))))
    market, flat = beliefs
    trust = chance * market.mean + (1 - chance) * flat.mean
    within = chance * market.deviation**2 + (1 - chance) * flat.deviation**2
    between = chance * (1 - chance) * (market.mean - flat.mean) ** 2

    def quantile(share: float) -> np.ndarray:
        """By bisection, between the quantiles of the two."""
        shapes = market.shape(), flat.shape()
        low, high = np.sort([betaincinv(*shape, share) for shape in shapes], axis=0)
        for _ in range(22):
            middle = (low + high) / 2
            below = chance * betainc(*shapes[0], middle) + (1 - chance) * betainc(*shapes[1], middle) < share
            low, high = np.where(below, middle, low), np.where(below, high, middle)
        return (low + high) / 2

    return _with_interval(
        Belief(trust, np.sqrt(within + between)), quantile((1 - p.level) / 2), quantile((1 + p.level) / 2)
    )


def own_dispersion(mean: np.ndarray, groups: pd.DataFrame, usual: float, p: Parameters) -> np.ndarray:
    """A group's votes' variance over a coin's. Praise alone hardly varies, but the next comment may be a complaint."""
    if p.votes == "expression":
        return np.ones(len(groups))
    coin, count = mean * (1 - mean), (groups["positive"] + groups["negative"]).to_numpy(float)
    scatter = groups["scatter"].to_numpy(float) + SCATTER_M * usual * coin + UNSEEN * np.fmax(mean, 1 - mean) ** 2
    return np.fmin(scatter / (count + SCATTER_M) / coin, 1)


def probability_better(first: pd.DataFrame, second: pd.DataFrame) -> np.ndarray:
    """Row by row of two rankings, the probability that the first seller's true trust is the higher."""
    one, other = np.array(Belief.of(first).shape()), np.array(Belief.of(second).shape())
    # Integrate over the quantiles of the narrower posterior, where the other's distribution is smooth.
    swap = first["deviation"].to_numpy() > second["deviation"].to_numpy()
    narrow, wide = np.where(swap, other, one), np.where(swap, one, other)[..., None]
    nodes, mass = np.polynomial.legendre.leggauss(24)
    # Quantiles are slow, and a seller is in many pairs.
    distinct, back = np.unique(narrow, axis=1, return_inverse=True)
    # On the side of complaints, since floats are too coarse near 1 for an almost flawless seller.
    quantiles = betaincinv(distinct[1, :, None], distinct[0, :, None], (nodes + 1) / 2)[back.ravel()]
    narrow_wins = 1 - betainc(wide[1], wide[0], quantiles) @ mass / 2
    return np.where((one == other).all(axis=0), 0.5, np.where(swap, 1 - narrow_wins, narrow_wins)).clip(0, 1)


def likely_ranks(ranking: pd.DataFrame, level: float = 0.9) -> pd.DataFrame:
    """For each seller with evidence, the `best` and `worst` ranks that hold its true one with probability `level`."""
    sellers = ranking[ranking["evidence"]]
    rankings = int(np.clip(DRAWS // max(len(sellers), 1), 200, 4000))
    drawn = np.random.default_rng(0).beta(*Belief.of(sellers).shape(), size=(rankings, len(sellers)))
    ranks = np.empty(drawn.shape, int)
    np.put_along_axis(ranks, np.argsort(-drawn, axis=1), np.arange(1, len(sellers) + 1), axis=1)
    best, worst = np.quantile(ranks, [(1 - level) / 2, (1 + level) / 2], axis=0)
    ends = sellers.assign(best=np.fmin(best, sellers["rank"]), worst=np.fmax(worst, sellers["rank"]))
    # Sellers with the same evidence get the same range, whatever the luck of the draws.
    ends = ends.groupby(["trust", "deviation"])[["best", "worst"]].transform("mean").round().astype(int)
    return ends.set_axis(pd.Index(sellers["seller"]))


def _with_interval(belief: Belief, lower: np.ndarray, upper: np.ndarray) -> dict[str, np.ndarray]:
    """The interval is stretched if need be to hold the score."""
    trust = belief.mean.round(10)  # So that equal evidence ties, whatever the order of summing.
    return {
        "trust": trust,
        "lower": np.minimum(lower, trust),
        "upper": np.maximum(upper, trust),
        "deviation": belief.deviation,
    }
