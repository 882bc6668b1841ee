"""What to believe about a seller before reading its comments: Eq. 3's imaginary votes."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import betaln, expit, logit

from commtrust.parameters import Parameters
from commtrust.trust.equations import PAPER_M

OUTLIERS = (0.02, 0.25)  # The least and the greatest share of sellers who are nothing like their market.
USUAL_M, M_SPREAD = 12, 1.5  # Before the data, and for votes that are 1 or 0, log(m) is log(12), give or take 1.5.


class Prior(NamedTuple):
    """Before any evidence, a typical seller has `m` imaginary votes, of which the share `mean` are positive."""

    mean: float
    m: float
    dispersion: float = 1.0  # A vote's variance over a coin's: below 1 when votes are graded or split.
    outliers: float = 0.0  # The share of sellers who have the `FLAT` prior instead.
    error: float = 0.0  # The standard error of `mean`, which few sellers leave large.


FLAT = Prior(0.5, 2.0)  # One imaginary vote each way: any score is as likely as any other.


def by_comment(cast: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """The votes of expressions, added up to a row for each comment in each group."""
    return cast.groupby([*by, "row"]).agg({"positive": "sum", "vote": "sum", "weight": "max"}).reset_index()


def totals(each: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """From votes `by_comment`, each group's `positive` and `negative` votes, its `comments`, and their `scatter`.

    The scatter is the sum of the squared distances of the comments' votes from the group's mean.
    """
    groups = each.groupby(by)
    number, sums = groups.ngroup().to_numpy(int), groups[["positive", "vote"]].sum()
    distance = each["positive"] - each["vote"] * (sums["positive"] / sums["vote"]).to_numpy()[number]
    scatter = np.bincount(number, (distance**2 / each["weight"]).fillna(0))
    sums = sums.assign(negative=sums.pop("vote") - sums["positive"], comments=groups.size(), scatter=scatter)
    return sums.clip(lower=0).round(12)


def dispersion_of(groups: pd.DataFrame, p: Parameters) -> float:
    """How far the votes within groups differ, over how far tosses of a coin with the same mean would."""
    if p.votes == "expression":
        return 1.0
    positive, negative = groups["positive"], groups["negative"]
    coins = (positive * negative / (positive + negative) * (1 - 1 / groups["comments"])).sum()
    # Adding 1 to each is as if one complaint had been seen, in a market that may have shown none yet.
    return round(min(float((groups["scatter"].sum() + 1) / (coins + 1)), 1.0), 6)


def fit_prior(cast: pd.DataFrame, p: Parameters) -> Prior:
    """The paper's neutral prior, or the one that best explains the sellers who were given these votes."""
    return fit_to_totals(totals(by_comment(cast, ["seller"]), ["seller"]), p)


def fit_to_totals(sellers: pd.DataFrame, p: Parameters) -> Prior:
    """The same, from each seller's `totals`."""
    dispersion = dispersion_of(sellers, p)
    if p.prior == "neutral" or sellers.empty:
        return Prior(0.5, p.m or PAPER_M, dispersion)
    positive, negative = sellers[["positive", "negative"]].round(9).to_numpy(float).T
    order = np.lexsort([negative, positive])  # So that the sellers' names cannot move the fit.
    market = _fit(positive[order], negative[order], dispersion)
    return Prior(market.mean, p.m, dispersion) if p.m else market  # An m that was asked for holds for every seller.


def _fit(positive: np.ndarray, negative: np.ndarray, dispersion: float) -> Prior:
    """The most probable prior, given each seller's votes."""
    from scipy.optimize import minimize

    flat = _log_likelihood(positive, negative, FLAT.mean, FLAT.m, dispersion)

    def unpack(x: np.ndarray) -> tuple[float, float, float]:
        return float(expit(x[0])), float(np.exp(x[1]) * dispersion), float(expit(x[2]))

    def surprise(x: np.ndarray) -> float:
        """How badly a prior explains the sellers. Three weak beliefs keep small or flawless markets sensible."""
        mean, m, outliers = unpack(x)
        market = _log_likelihood(positive, negative, mean, m, dispersion)
        likelihood = np.logaddexp(np.log(1 - outliers) + market, np.log(outliers) + flat).sum()
        mean_is_not_extreme = np.log(mean) + np.log(1 - mean)
        m_is_usual = -((np.log(m / dispersion / USUAL_M) / M_SPREAD) ** 2) / 2
        outliers_are_one_in_twenty = np.log(outliers) + 19 * np.log(1 - outliers)
        return -(likelihood + mean_is_not_extreme + m_is_usual + outliers_are_one_in_twenty)

    start = [logit(np.mean((positive + 0.5) / (positive + negative + 1))), np.log(USUAL_M), logit(0.05)]
    bounds = [(-12, 12), (-3, 12), logit(OUTLIERS)]
    best = minimize(surprise, start, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-12})
    mean, m, outliers = (round(value, 5) for value in unpack(best.x))

    # However many votes a seller has, it says no more about the market's mean than m votes would.
    count = positive + negative
    informative = (count * m / (count + m)).sum()
    error = round(float(np.sqrt(mean * (1 - mean) / (informative / dispersion + 1))), 6)
    return Prior(mean, m, dispersion, outliers, error)


def typical(positive: np.ndarray, negative: np.ndarray, prior: Prior) -> np.ndarray:
    """By Bayes' rule, the probability that a seller with these votes is like its market, and no outlier."""
    market = _log_likelihood(positive, negative, prior.mean, prior.m, prior.dispersion)
    flat = _log_likelihood(positive, negative, FLAT.mean, FLAT.m, prior.dispersion)
    return expit(market - flat - logit(prior.outliers))


def own_prior(positive: np.ndarray, negative: np.ndarray, prior: Prior) -> tuple[np.ndarray, np.ndarray]:
    """Each seller's mean and m: the market's, giving way to the flat prior's as far as its votes make it an outlier.

    Eq. 3 with them is the average of Eq. 3 under the two priors, each weighted by its probability.
    """
    chance, count = typical(positive, negative, prior), positive + negative
    market, flat = chance / (count + prior.m), (1 - chance) / (count + FLAT.m)
    m = (market * prior.m + flat * FLAT.m) / (market + flat)
    imaginary_positive = (market * prior.m * prior.mean + flat * FLAT.m * FLAT.mean) / (market + flat)
    return imaginary_positive / m, m


def _log_likelihood(positive: np.ndarray, negative: np.ndarray, mean: float, m: float, dispersion: float) -> np.ndarray:
    """The beta-binomial. A vote that varies half as much as a coin says as much as two tosses."""
    a, b = mean * m / dispersion, (1 - mean) * m / dispersion
    return betaln(a + positive / dispersion, b + negative / dispersion) - betaln(a, b)
