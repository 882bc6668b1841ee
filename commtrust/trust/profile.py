"""The prior for one seller on one dimension: what the market gets there, moved by how good the seller is overall."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from commtrust.parameters import Parameters
from commtrust.trust.equations import dimension_trust
from commtrust.trust.intervals import Belief, own_dispersion
from commtrust.trust.prior import Prior, dispersion_of

# Overall trust holds the same comments, which flatters it as a guide to a dimension. So m is never above this.
MOST_M = 40
USUAL_SLOPE, MARKETS_DIFFER, DIMENSIONS_DIFFER = 1.0, 0.5, 0.25  # Before the data, with standard deviations.
LEAST_SLOPE = 0.1  # Being better overall never counts against a seller.
MEAN_M = 2  # A dimension's mean starts from the market's, with this many imaginary votes.


class Norms(NamedTuple):
    """What a market's sellers get on each dimension, and how far one may stray from it."""

    # By dimension: its `mean` for a seller whose overall trust is `at`, its `slope`, and their errors.
    lines: pd.DataFrame
    m: float
    dispersion: float


def fit_norms(cells: pd.DataFrame, prior: Prior, p: Parameters) -> Norms:
    """From the `totals` of each seller on each dimension, with the seller's `overall` trust."""
    dispersion = dispersion_of(cells[cells["comments"] > 0], p)
    variance = dispersion * prior.mean * (1 - prior.mean)  # Of one vote.
    count = cells["positive"] + cells["negative"]
    departure = cells["positive"] - count * expected(cells, _lines(cells, MOST_M, variance, prior))

    def surprise(m: float) -> float:
        """How badly m explains the sellers' departures from their lines. Few sellers leave it large."""
        misfit = np.log(1 + count / m) - departure**2 / (variance * (count + m))
        return round(misfit.sum() + np.log(m / MOST_M) ** 2, 6)

    m = p.m or float(min(np.geomspace(MOST_M, 1, 16), key=surprise))
    return Norms(_lines(cells, m, variance, prior), m, dispersion)


def expected(cells: pd.DataFrame, lines: pd.DataFrame) -> np.ndarray:
    """Eq. 3's prior mean for each seller on each dimension."""
    line = lines.reindex(cells["dimension"]).set_axis(cells.index)
    return (line["mean"] + line["slope"] * (cells["overall"] - line["at"])).clip(0.02, 0.98).to_numpy(float)


def belief(cells: pd.DataFrame, norms: Norms, p: Parameters) -> Belief:
    """Eq. 3 with that prior. Its doubts are the votes' own, and those of what it borrows."""
    positive, negative = cells["positive"].to_numpy(float), cells["negative"].to_numpy(float)
    trust = dimension_trust(positive, negative, norms.m, expected(cells, norms.lines))
    count = positive + negative + norms.m
    own = Belief.from_votes(trust, count / own_dispersion(trust, cells, norms.dispersion, p))
    line = norms.lines.reindex(cells["dimension"]).set_axis(cells.index)
    errors = [line["error"], line["slope"] * cells["doubt"], line["slope error"] * (cells["overall"] - line["at"])]
    deviation = np.hypot(own.deviation, norms.m / count * np.linalg.norm(errors, axis=0))
    return Belief(trust, np.fmin(deviation, np.sqrt(trust * (1 - trust) / 2)))


def _lines(cells: pd.DataFrame, m: float, variance: float, prior: Prior) -> pd.DataFrame:
    """Regress each dimension on overall trust. Its slope is pulled towards the one that all dimensions share."""
    count = cells["positive"] + cells["negative"]
    # However many votes a seller has, it says no more about the line than m votes would.
    weight, x, y = count * m / (count + m), cells["overall"], (cells["positive"] / count).fillna(0)

    def total(values: pd.Series | float) -> pd.Series:
        return (weight * values).groupby(cells["dimension"]).sum()

    size = total(1) + MEAN_M
    at, mean = ((total(values) + MEAN_M * prior.mean) / size for values in (x, y))
    x, y = x - at[cells["dimension"]].to_numpy(), y - mean[cells["dimension"]].to_numpy()
    xx, xy = total(x * x) / variance, total(x * y) / variance
    shared = (xy.sum() + USUAL_SLOPE / MARKETS_DIFFER**2) / (xx.sum() + 1 / MARKETS_DIFFER**2)
    precision = xx + 1 / DIMENSIONS_DIFFER**2
    slope = ((xy + shared / DIMENSIONS_DIFFER**2) / precision).clip(lower=LEAST_SLOPE)
    errors = {"error": np.sqrt(variance / size), "slope error": 1 / np.sqrt(precision)}
    return pd.DataFrame({"at": at, "mean": mean, "slope": slope, **errors}).round(9)
