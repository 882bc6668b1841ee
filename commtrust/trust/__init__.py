"""From rated expressions to trust: Eq. 3 on each dimension, and Eq. 1 over the dimensions."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from commtrust import domains, reading
from commtrust.domains import OTHER
from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.trust.intervals import (
    Belief,
    estimate,
    likely_ranks,
    market_estimate,
    own_dispersion,
    probability_better,
)
from commtrust.trust.prior import PAPER_M, Prior, fit_prior, own_prior, scatter
from commtrust.trust.votes import votes

__all__ = [
    "PAPER_M",
    "Prior",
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
    "votes",
]

RANKING = (
    *("seller", "rank", "trust", "lower", "upper", "comments", "evidence", "unweighted", "deviation", "method"),
    *("stars", "complaints", "repeats"),
)
READ_TWICE = ["repeated id", "duplicate"]


def dimension_trust(positive: ArrayLike, negative: ArrayLike, m: ArrayLike = PAPER_M, prior: ArrayLike = 0.5) -> Any:
    """Eq. 3, the m-estimate."""
    return np.add(positive, np.multiply(prior, m)) / np.add(np.add(positive, negative), m)


def overall_trust(trust: ArrayLike, weight: ArrayLike) -> Any:
    """Eq. 1, over the last axis."""
    return (np.asarray(trust) * np.asarray(weight)).sum(axis=-1)


def dimension_weights(counts: np.ndarray) -> np.ndarray:
    """Eq. 1's weights (section 4.2): each dimension's share of a seller's votes, or equal shares if it has none."""
    counts = np.where(counts.any(axis=1, keepdims=True), counts, 1)
    return counts / counts.sum(axis=1, keepdims=True)


def score(
    expressions: pd.DataFrame, comments: pd.DataFrame, p: Parameters, prior: Prior | None = None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The ranking and the profiles, for every seller in `comments`. The prior is fitted, unless one is given."""
    expressions = expressions.assign(dimension=expressions["dimension"].astype("str").fillna(OTHER))
    sellers = _plain_counts(expressions, comments)
    cast = votes(expressions, p, comments)
    # The paper's weights count only the votes on frequent heads.
    cast["frequent"] = cast["vote"].where(_supported(cast, expressions, sellers["comments"], p), 0)
    prior = prior or fit_prior(cast, p)

    names = _dimensions(expressions, p)
    cells = pd.MultiIndex.from_product([sellers.index, names], names=["seller", "dimension"])

    def grid(sums: pd.Series) -> np.ndarray:
        """A row for each seller, and a column for each dimension."""
        return sums.reindex(cells, fill_value=0).to_numpy(float).reshape(-1, len(names))

    sums = cast.groupby(cells.names)[["positive", "negative", "frequent"]].sum().round(13)
    positive, negative, frequent = grid(sums["positive"]), grid(sums["negative"]), grid(sums["frequent"])

    if p.prior == "market":
        # A seller's m imaginary votes are shared among its dimensions, in weights as in trust. Eq. 1 is then
        # Eq. 3 on all of its votes, so spreading praise over dimensions neither gains nor loses.
        mean, m = own_prior(positive.sum(axis=1, keepdims=True), negative.sum(axis=1, keepdims=True), prior)
        m = m / len(names)
        weight = dimension_weights(frequent + m)
    else:
        mean, m = np.array(prior.mean), np.array(prior.m)
        weight = dimension_weights(frequent)
    trust = dimension_trust(positive, negative, m, mean)
    overall = overall_trust(trust, weight)

    # The paper stops here. The rest is how sure each score is, and the tables.
    count = positive + negative
    dispersion = own_dispersion(trust, count, grid(scatter(cast, cells.names)), prior) if p.votes == "comment" else 1
    belief = Belief.from_votes(trust, (count + m) / dispersion)
    if p.prior == "market":
        own_scatter = scatter(cast, ["seller"]).reindex(sellers.index, fill_value=0).to_numpy(float)
        scores = market_estimate(overall, positive.sum(axis=1), negative.sum(axis=1), own_scatter, prior, p)
    else:
        scores = estimate(_weighted(belief, weight), p.level)

    profiles = cells.to_frame(index=False).assign(
        positive=positive.ravel(),
        negative=negative.ravel(),
        **{column: values.ravel() for column, values in estimate(belief, p.level).items()},
        weight=weight.ravel(),
        method=p.method,
    )
    ranking = ranked(sellers.reset_index().assign(**scores, unweighted=trust.mean(axis=1).round(10), method=p.method))
    ranking.attrs = {"prior": prior._asdict()}
    return ranking, profiles


def rerank(ranking: pd.DataFrame, profiles: pd.DataFrame, weights: Mapping[str, float], p: Parameters) -> pd.DataFrame:
    """Eq. 1 with one buyer's weights in place of each seller's. A dimension left out weighs nothing."""
    if not shared_dimensions(profiles, p):
        raise InputError(
            "These dimensions were discovered for each seller alone, so one weight would mean something different "
            "for each. Analyze with per_seller=False to rerank."
        )
    names = list(profiles["dimension"].unique())
    domains.check_dimensions(weights, names)
    weight = np.array([weights.get(name, 0) for name in names], dtype=float)
    if not (weight.min() >= 0 and 0 < weight.sum() < np.inf):
        raise InputError("The weights must be zero or more, and not all zero.")
    weight /= weight.sum()
    wide = profiles.pivot(index="seller", columns="dimension").loc[ranking["seller"]]
    trust, deviation, positive, negative = (
        wide[column][names].to_numpy(float) for column in ("trust", "deviation", "positive", "negative")
    )
    scores = estimate(_weighted(Belief(trust, deviation), weight), p.level)
    return ranked(ranking.assign(**scores, evidence=(positive + negative) @ weight > 0), ranking.columns)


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
    return Prior(**ranking.attrs["prior"])


def prior_share(profiles: pd.DataFrame, prior: Prior, p: Parameters) -> pd.Series:
    """For each seller, the share of its score that comes from imaginary votes, and not from its buyers."""
    if p.prior == "market":
        totals = profiles.groupby("seller")[["positive", "negative"]].sum()
        _, m = own_prior(totals["positive"].to_numpy(), totals["negative"].to_numpy(), prior)
        return m / (totals.sum(axis=1) + m)
    imaginary = prior.m / (profiles["positive"] + profiles["negative"] + prior.m)
    return (profiles["weight"] * imaginary).groupby(profiles["seller"]).sum()


def _plain_counts(expressions: pd.DataFrame, comments: pd.DataFrame) -> pd.DataFrame:
    """By seller, the columns of the ranking that need no model."""
    seller, used = comments["seller"], comments["status"] == "used"
    read = used.groupby(seller).sum().drop("", errors="ignore")
    complaining = expressions[expressions["rating"] < 0].groupby("seller")["row"].nunique()
    discounted = used * (1 - comments.get("weight", 1)) + comments["status"].isin(READ_TWICE)
    return read.to_frame("comments").assign(
        evidence=read.index.isin(expressions.loc[expressions["rating"] != 0, "seller"].unique()),
        stars=reading.platform_ratings(comments) if "rating" in comments else np.nan,
        complaints=complaining.reindex(read.index, fill_value=0) / read,
        repeats=discounted.groupby(seller).sum().round().astype(int),
    )


def _dimensions(expressions: pd.DataFrame, p: Parameters) -> list[str]:
    """The domain's dimensions and any more that the expressions have, or theirs alone if they are not the domain's."""
    named, found = domains.dimension_names(p), set(expressions["dimension"].unique())
    more = sorted(found - set(named), key=lambda name: (name == OTHER, name))
    # Another extractor's dimensions can overlap the default domain's, which nobody asked for, by accident.
    foreign = set(more) - {OTHER} and (found.isdisjoint(named) or p.domain == Parameters().domain)
    return [name for name in named if name in found or not foreign] + more


def _supported(cast: pd.DataFrame, expressions: pd.DataFrame, read: pd.Series, p: Parameters) -> np.ndarray:
    """Whether each vote's head is in at least `min_support` of its seller's comments (section 4.2)."""
    if not p.min_support:
        return np.full(len(cast), True)
    holding = expressions.groupby(["seller", "head"])["row"].nunique()
    support = holding.div(read, level="seller").reindex(pd.MultiIndex.from_frame(cast[["seller", "head"]]))
    return support.to_numpy(float) >= p.min_support


def _weighted(dimensions: Belief, weight: np.ndarray) -> Belief:
    """Eq. 1, taking the dimensions as independent and the weights as known."""
    return Belief(overall_trust(dimensions.mean, weight), np.linalg.norm(weight * dimensions.deviation, axis=1))
