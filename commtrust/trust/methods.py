"""From votes to each seller's overall trust and profile: as the paper does, as we do, or by the user's function."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from commtrust import domains, own_steps
from commtrust.domains import OTHER
from commtrust.parameters import Parameters
from commtrust.trust import profile
from commtrust.trust.equations import dimension_trust
from commtrust.trust.intervals import Belief, estimate, market_estimate, own_dispersion
from commtrust.trust.prior import FLAT, Prior, by_comment, fit_prior, own_prior, totals
from commtrust.trust.votes import dimension_votes, votes

CELL = ["seller", "dimension"]
SUMS = ["positive", "negative", "frequent", "loss"]
Scores = tuple[pd.DataFrame, pd.DataFrame]  # A row for each seller, and a row for each seller and dimension.


class Market(NamedTuple):
    """A market's votes, and the priors under which any part of them is scored."""

    cast: pd.DataFrame  # Each comment's vote, shared out among its expressions.
    alone: pd.DataFrame  # Each comment's vote on each dimension alone.
    comments: pd.DataFrame
    dimensions: list[str]
    p: Parameters
    prior: Prior = FLAT
    norms: profile.Norms | None = None

    @classmethod
    def of(cls, expressions: pd.DataFrame, comments: pd.DataFrame, p: Parameters) -> "Market":
        """The votes alone, with no prior fitted yet."""
        expressions = expressions.assign(dimension=expressions["dimension"].astype("str").fillna(OTHER))
        cast = votes(expressions.filter(["row", *CELL, "modifier", "head", "rating", "warmth"]), p, comments)
        cast["frequent"] = cast["vote"].where(_supported(cast, expressions, comments, p), 0)
        # Under the paper's prior a dimension has only its share of each vote.
        alone = dimension_votes(cast, p) if p.prior == "market" else by_comment(cast, CELL)
        return cls(cast.drop(columns=["modifier", "head", "warmth"]), alone, comments, _dimensions(expressions, p), p)

    def fitted(self, prior: Prior | None = None) -> "Market":
        """With the priors that best explain its sellers. The overall one may be given."""
        market = self._replace(prior=prior or fit_prior(self.cast, self.p))
        if self.p.prior == "neutral":
            return market
        cells = _beside_overall(market, pd.Index(self.cast["seller"].unique(), name="seller").sort_values())[1]
        return market._replace(norms=profile.fit_norms(cells, market.prior, self.p))

    def score(self, sellers: pd.Index) -> Scores:
        """Both tables' scores, with their intervals."""
        overall, profiles = _extended(self, sellers) if self.norms else _paper(self, sellers)
        return _own(self, overall, profiles) if self.p.score else (overall, profiles)

    def regrouped(self, members: pd.DataFrame) -> "Market":
        """The market in which each `row` of the `members` belongs to the `seller` beside it, perhaps to several."""
        members = members[["row", "seller"]]
        cast, alone = (table.drop(columns="seller").merge(members) for table in (self.cast, self.alone))
        return self._replace(cast=cast, alone=alone)


def weighted(profiles: pd.DataFrame, level: float, together: pd.Series | float = 0) -> pd.DataFrame:
    """Eq. 1 for each seller. The dimensions' errors are independent, but for the share that they make `together`."""
    trust, error = (profiles[column] * profiles["weight"] for column in ("trust", "deviation"))
    parts = pd.DataFrame({"trust": trust, "apart": error**2 * (1 - together), "together": error * together**0.5})
    sums = parts.groupby(profiles["seller"]).sum(skipna=False)
    deviation = np.sqrt(sums["apart"] + sums["together"] ** 2)
    return pd.DataFrame(estimate(Belief(sums["trust"].to_numpy(), deviation.to_numpy()), level), sums.index)


def _paper(market: Market, sellers: pd.Index) -> Scores:
    """Eq. 3 on each dimension, with the same prior for all, and then Eq. 1."""
    cells, alone, prior = _shares(market, sellers), _totals(market, sellers), market.prior
    count = cells["positive"] + cells["negative"]
    trust = dimension_trust(cells["positive"], cells["negative"], prior.m, prior.mean).to_numpy(float)
    belief = Belief.from_votes(trust, (count + prior.m) / own_dispersion(trust, alone, prior.dispersion, market.p))
    weight = _weights(cells["frequent"], cells["seller"])
    profiles = cells.assign(**estimate(belief, market.p.level), weight=weight, comments=alone["comments"])
    profiles = profiles.assign(observed=cells["positive"] / count, expected=prior.mean)
    profiles = profiles.assign(borrowed=prior.m / (count + prior.m), cost=weight * cells["loss"] / (count + prior.m))
    return weighted(profiles, market.p.level), profiles


def _extended(market: Market, sellers: pd.Index) -> Scores:
    """Eq. 3 on all of a seller's votes, and then on each dimension with a prior that knows the first."""
    assert market.norms
    overall, alone = _beside_overall(market, sellers)
    cells, m, count = _shares(market, sellers), market.norms.m, alone["positive"] + alone["negative"]
    whole = overall.reindex(cells["seller"]).set_axis(cells.index)
    return overall, cells.assign(
        **estimate(profile.belief(alone, market.norms, market.p), market.p.level),
        weight=_weights(cells["frequent"] + whole["m"] / len(market.dimensions), cells["seller"]),
        comments=alone["comments"],
        observed=alone["positive"] / count,
        expected=profile.expected(alone, market.norms.lines),
        borrowed=m / (count + m),
        cost=cells["loss"] / (whole["positive"] + whole["negative"] + whole["m"]),
    )


def _own(market: Market, overall: pd.DataFrame, profiles: pd.DataFrame) -> Scores:
    """The user's function on all the votes, and on each dimension's. It has no interval, and borrows nothing."""

    def score(cast: pd.DataFrame) -> pd.Series:
        cast = cast.assign(dimension=cast["dimension"].fillna(OTHER), negative=cast["vote"] - cast["positive"])
        return own_steps.score(cast, market.comments, market.p)

    unknown = dict.fromkeys(["trust", "lower", "upper", "deviation"], np.nan)
    overall, profiles = (
        overall.assign(**unknown),
        profiles.assign(**unknown, expected=np.nan, borrowed=0.0, cost=np.nan),
    )
    overall["trust"] = score(market.cast)
    for name, cast in market.alone.groupby("dimension"):
        profiles.loc[profiles["dimension"] == name, "trust"] = profiles["seller"].map(score(cast))
    return overall, profiles


def _beside_overall(market: Market, sellers: pd.Index) -> Scores:
    """Each seller's overall trust and its m. Then its totals on each dimension, with that trust beside them."""
    overall = totals(by_comment(market.cast, ["seller"]), ["seller"]).reindex(sellers, fill_value=0)
    _, m = own_prior(overall["positive"].to_numpy(float), overall["negative"].to_numpy(float), market.prior)
    overall = overall[["positive", "negative"]].assign(m=m, **market_estimate(overall, market.prior, market.p))
    beside = overall[["trust", "deviation"]].set_axis(["overall", "doubt"], axis=1)
    return overall, _totals(market, sellers).join(beside, on="seller")


def _totals(market: Market, sellers: pd.Index) -> pd.DataFrame:
    cells = pd.MultiIndex.from_product([sellers, market.dimensions], names=CELL)
    return totals(market.alone, CELL).reindex(cells, fill_value=0).reset_index()


def _shares(market: Market, sellers: pd.Index) -> pd.DataFrame:
    """Each seller's votes, by the dimension that earned them. Wordless ratings are shared equally."""
    cast, cells = market.cast, pd.MultiIndex.from_product([sellers, market.dimensions], names=CELL)
    wordless = cast[cast["dimension"].isna()].groupby("seller")[SUMS].sum() / len(market.dimensions)
    shares = cast.groupby(CELL)[SUMS].sum().reindex(cells, fill_value=0)
    return (
        (shares + wordless.reindex(cells.get_level_values("seller"), fill_value=0).to_numpy()).round(13).reset_index()
    )


def _weights(counts: pd.Series, seller: pd.Series) -> pd.Series:
    """Eq. 1's weights (section 4.2): each dimension's share of a seller's votes, or equal shares if it has none."""
    counts = counts.where(counts.groupby(seller).transform("sum") > 0, 1)
    return counts / counts.groupby(seller).transform("sum")


def _supported(cast: pd.DataFrame, expressions: pd.DataFrame, comments: pd.DataFrame, p: Parameters) -> np.ndarray:
    """Whether each vote's head is in at least `min_support` of its seller's comments, and so has weight."""
    if not p.min_support:
        return np.full(len(cast), True)
    read = (comments["status"] == "used").groupby(comments["seller"]).sum()
    holding = expressions.groupby(["seller", "head"])["row"].nunique()
    support = holding.div(read, level="seller").reindex(pd.MultiIndex.from_frame(cast[["seller", "head"]]))
    return support.to_numpy(float) >= p.min_support


def _dimensions(expressions: pd.DataFrame, p: Parameters) -> list[str]:
    """The domain's dimensions and any more that the expressions have, or theirs alone if they are not the domain's."""
    listed, found = domains.dimension_names(p), set(expressions["dimension"].unique())
    more = sorted(found - set(listed), key=lambda name: (name == OTHER, name))
    # Another extractor's dimensions can overlap the default domain's, which nobody asked for, by accident.
    foreign = set(more) - {OTHER} and (found.isdisjoint(listed) or p.domain == Parameters().domain)
    return [name for name in listed if name in found or not foreign] + more
