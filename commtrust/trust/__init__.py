"""From rated expressions to the ranking and the profiles. `methods.py` has the steps of each method."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from commtrust import domains, reading
from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.trust.equations import PAPER_M, dimension_trust, overall_trust
from commtrust.trust.intervals import likely_ranks, probability_better
from commtrust.trust.methods import Market, weighted
from commtrust.trust.prior import Prior, fit_prior, own_prior
from commtrust.trust.votes import vote_of, votes

__all__ = [
    "PAPER_M",
    "Market",
    "Prior",
    "costs",
    "dimension_trust",
    "fit_prior",
    "likely_ranks",
    "overall_trust",
    "prior_of",
    "prior_share",
    "probability_better",
    "rerank",
    "score",
    "shared_dimensions",
    "vote_of",
    "votes",
]

PRIOR = [f"prior_{field}" for field in Prior._fields]
RANKING = (
    *("seller", "rank", "trust", "lower", "upper", "comments", "evidence", "unweighted", "deviation", "method"),
    *("stars", "complaints", "repeats", *PRIOR),
)
PROFILES = [
    *("seller", "dimension", "positive", "negative", "trust", "lower", "upper", "deviation", "weight", "method"),
    *("comments", "observed", "expected", "borrowed", "cost"),
]
READ_TWICE = ["repeated id", "duplicate"]


def score(
    expressions: pd.DataFrame, comments: pd.DataFrame, p: Parameters, prior: Prior | None = None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The ranking and the profiles, for every seller in `comments`. The prior is fitted, unless one is given."""
    market, sellers = Market.of(expressions, comments, p).fitted(prior), _plain_counts(expressions, comments)
    overall, profiles = market.score(sellers.index)
    sellers = sellers.join(overall).assign(
        evidence=sellers.index.isin(market.cast["seller"].unique()),
        unweighted=profiles.groupby("seller")["trust"].mean().round(10),
        method=p.method,
        **dict(zip(PRIOR, market.prior, strict=True)),
    )
    return ranked(sellers.reset_index()), profiles.assign(method=p.method)[PROFILES]


def rerank(ranking: pd.DataFrame, profiles: pd.DataFrame, weights: Mapping[str, float], p: Parameters) -> pd.DataFrame:
    """Eq. 1 with one buyer's weights in place of each seller's. A dimension left out weighs nothing."""
    if not shared_dimensions(profiles, p):
        raise InputError(
            "These dimensions were discovered for each seller alone, so one weight would mean something different "
            "for each. Analyze with per_seller=False to rerank."
        )
    domains.check_dimensions(weights, list(profiles["dimension"].unique()))
    if not (all(weight >= 0 for weight in weights.values()) and 0 < sum(weights.values()) < np.inf):
        raise InputError("The weights must be zero or more, and not all zero.")
    cells = profiles.assign(weight=profiles["dimension"].map(dict(weights)) / sum(weights.values()))
    cells = cells[cells["weight"] > 0]
    scores = weighted(cells, p.level, together=cells["borrowed"] if p.prior == "market" else 0)
    scores["borrowed"] = (cells["weight"] * cells["borrowed"]).groupby(cells["seller"]).sum().round(10)
    mine = ranking.set_index("seller").assign(**scores).reset_index()
    # What the default method borrows is the seller's own record. The paper's prior says nothing of the seller.
    mine["evidence"] &= mine["trust"].notna() & ((p.prior == "market") | (mine["borrowed"] < 1))
    return ranked(mine, mine.columns)


def shared_dimensions(profiles: pd.DataFrame, p: Parameters) -> bool:
    """Whether a dimension means the same for every seller, as it does unless each seller's were discovered alone."""
    discovered = bool(p.K) and set(profiles["dimension"].unique()) == set(domains.dimension_names(p))
    return not (discovered and p.per_seller and p.K != 1 and profiles["seller"].nunique() > 1)


def ranked(sellers: pd.DataFrame, columns: Iterable[str] = RANKING) -> pd.DataFrame:
    """Best first. Ties share a rank, and sellers with no evidence share the last."""
    rank = sellers["trust"].where(sellers["evidence"]).rank(ascending=False, method="min", na_option="bottom")
    return sellers.assign(rank=rank.astype(int)).sort_values(["rank", "seller"], ignore_index=True)[list(columns)]


def prior_of(ranking: pd.DataFrame) -> Prior:
    """The prior that a ranking was scored under."""
    return Prior(*ranking[PRIOR].iloc[0].tolist())


def prior_share(profiles: pd.DataFrame, prior: Prior, p: Parameters) -> pd.Series:
    """For each seller, the share of its score that comes from imaginary votes, and not from its buyers."""
    if p.prior == "market" and not p.score:
        totals = profiles.groupby("seller")[["positive", "negative"]].sum()
        _, m = own_prior(totals["positive"].to_numpy(), totals["negative"].to_numpy(), prior)
        return m / (totals.sum(axis=1) + m)
    return (profiles["weight"] * profiles["borrowed"]).groupby(profiles["seller"]).sum()


def costs(cast: pd.DataFrame, profiles: pd.DataFrame) -> pd.Series:
    """The trust that each of the `votes` takes from its seller: its share of its dimension's `cost`."""
    cost = cast[["seller", "dimension"]].join(profiles.set_index(["seller", "dimension"]), on=["seller", "dimension"])
    share = cast["loss"] / cast.groupby(["seller", "dimension"])["loss"].transform("sum")
    return (share * cost["cost"]).where(cast["loss"] > 0, 0.0)


def _plain_counts(expressions: pd.DataFrame, comments: pd.DataFrame) -> pd.DataFrame:
    """By seller, the columns of the ranking that need no model."""
    seller, used = comments["seller"], comments["status"] == "used"
    read = used.groupby(seller).sum().drop("", errors="ignore")
    complaining = expressions[expressions["rating"] < 0].groupby("seller")["row"].nunique()
    weight = comments.get("weight", 1)
    discounted = (weight > 0) * (1 - weight) + comments["status"].isin(READ_TWICE)
    return read.to_frame("comments").assign(
        stars=reading.platform_ratings(comments) if "rating" in comments else np.nan,
        complaints=complaining.reindex(read.index, fill_value=0) / read,
        repeats=discounted.groupby(seller).sum().round().astype(int),
    )
