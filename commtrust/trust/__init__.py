"""From rated expressions to trust: Eq. 3 on each dimension, Eq. 1 over them, and how sure we are."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import betainc, betaincinv, betaln, expit

from commtrust.domains import check_dimensions, dimension_names
from commtrust.errors import InputError
from commtrust.parameters import Parameters

RANKING = ("seller", "rank", "trust", "lower", "upper", "comments", "evidence", "unweighted", "deviation", "method")
PAPER_M = 6.0
FAINT_PER_COMPLAINT = 20
ENOUGH_SELLERS = 5  # Fewer say too little about what is usual in a market.


class Prior(NamedTuple):
    """Before any evidence, a seller has `m` imaginary votes, of which the share `mean` are positive."""

    mean: float
    m: float
    dispersion: float  # A vote's variance over a coin's: below 1 when mixed comments split their votes.


def dimension_trust(positive: ArrayLike, negative: ArrayLike, m: ArrayLike = PAPER_M, prior: float = 0.5) -> Any:
    """Eq. 3, the m-estimate."""
    return np.add(positive, np.multiply(prior, m)) / np.add(np.add(positive, negative), m)


def overall_trust(trust: ArrayLike, weight: ArrayLike) -> Any:
    """Eq. 1, over the last axis."""
    return (np.asarray(trust) * np.asarray(weight)).sum(axis=-1)


def votes(expressions: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """The rated expressions, each with its `vote`, and that vote's `positive` and `negative` parts."""
    rated = expressions[expressions["rating"] != 0]
    vote: Any = 1.0
    if p.votes == "comment":
        rated = rated.drop_duplicates(["row", "modifier", "head", "rating", "dimension"])
        vote = 1 / rated.groupby("row")["row"].transform("size")
    negative = _graded(rated, vote) if "warmth" in rated else (rated["rating"] < 0) * vote
    return rated.assign(vote=vote, positive=vote - negative, negative=negative)


def _graded(rated: pd.DataFrame, vote: Any) -> pd.Series:
    """The negative part of each vote. With a `warmth` of 1 or 0, that is nothing for praise and all for a complaint."""
    praise = rated["rating"] > 0
    # A niggle is forgiven only as far as its comment praises, so adding one never raises a score.
    complaint = ~praise * vote * (1 - rated["warmth"] * praise.groupby(rated["row"]).transform("mean"))
    # Faint praise counts only as far as complaints bear it out, so a seller with none loses nothing.
    faint = praise * vote * (1 - rated["warmth"])
    complaints, faints = (part.groupby(rated["seller"]).transform("sum") for part in (complaint, faint))
    return complaint + faint * (FAINT_PER_COMPLAINT * complaints / faints).fillna(0).clip(upper=1)


def fit_prior(cast: pd.DataFrame, p: Parameters) -> Prior:
    """The paper's neutral prior, or the Beta distribution that best explains the market's sellers."""
    dispersion = 1.0
    if p.votes == "comment" and len(cast):
        shares = np.sort(cast.groupby("row")["positive"].sum().round(9))
        dispersion = (len(shares) * shares.var() + 1) / (len(shares) * shares.mean() * (1 - shares.mean()) + 1)
    totals = cast.groupby("seller")[["positive", "negative"]].sum().round(9).to_numpy()
    if p.prior == "neutral" or len(totals) < ENOUGH_SELLERS:
        return Prior(0.5, p.m or PAPER_M, dispersion)

    from scipy.optimize import minimize

    distinct, sellers = np.unique(totals / dispersion, axis=0, return_counts=True)

    def surprise(x: np.ndarray) -> float:
        """Beta-binomial likelihood. Weak priors (m near 20) keep small or flawless markets finite."""
        a, b = np.exp(x[1]) * expit(x[0]), np.exp(x[1]) * expit(-x[0])
        likelihood = sellers @ (betaln(distinct[:, 0] + a, distinct[:, 1] + b) - betaln(a, b))
        return -likelihood - np.log(expit(x[0]) * expit(-x[0])) + (x[1] - np.log(20)) ** 2 / 2

    odds, log_m = minimize(surprise, [1.0, 3.0], method="Nelder-Mead", options={"xatol": 1e-5}).x
    return Prior(float(expit(odds)), p.m or float(np.exp(log_m) * dispersion), float(dispersion))


def score(expressions: pd.DataFrame, comments: pd.DataFrame, p: Parameters) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The ranking and the profiles, for every seller in `comments`."""
    read = (comments["status"] == "used").groupby(comments["seller"]).sum().drop("", errors="ignore")
    cast = votes(expressions, p)
    cast["frequent"] = cast["vote"] * (_support(expressions, read)[cast.index] >= p.min_support if p.min_support else 1)
    names = dimension_names(p)
    cells = pd.MultiIndex.from_product([read.index, names], names=["seller", "dimension"])
    sums = cast.groupby(["seller", "dimension"])[["positive", "negative", "frequent"]].sum()
    positive, negative, frequent = (
        sums.reindex(cells, fill_value=0).to_numpy(float).round(13).T.reshape(3, -1, len(names))
    )

    # The market's prior shares its m votes among the dimensions, in weights as in trust. Eq. 1 is then
    # Eq. 3 on all of a seller's votes, so spreading praise over dimensions neither gains nor loses.
    prior = fit_prior(cast, p)
    shared = p.prior == "market"
    m = prior.m / len(names) if shared else prior.m
    counts = frequent + (m if shared else frequent.sum(axis=1, keepdims=True) == 0)
    weight = counts / counts.sum(axis=1, keepdims=True)
    trust = dimension_trust(positive, negative, m, prior.mean)
    deviation = _deviation(trust, (positive + negative + m) / prior.dispersion)

    overall, cast_votes = overall_trust(trust, weight), (positive + negative).sum(axis=1)
    if shared:
        overall_deviation = _deviation(overall, (cast_votes + prior.m) / prior.dispersion)
    else:
        overall_deviation = np.linalg.norm(weight * deviation, axis=1)

    profiles = cells.to_frame(index=False).assign(
        positive=positive.ravel(),
        negative=negative.ravel(),
        **_estimate(trust.ravel(), deviation.ravel(), p),
        weight=weight.ravel(),
        method=p.method,
    )
    sellers = pd.DataFrame({"seller": read.index, **_estimate(overall, overall_deviation, p)}).assign(
        comments=read.to_numpy(), evidence=cast_votes > 0, unweighted=trust.mean(axis=1).round(10), method=p.method
    )
    ranking = ranked(sellers)
    ranking.attrs = {"prior": prior._asdict()}
    return ranking, profiles


def rerank(ranking: pd.DataFrame, profiles: pd.DataFrame, weights: Mapping[str, float], p: Parameters) -> pd.DataFrame:
    """Eq. 1 with one buyer's weights in place of each seller's. A dimension left out weighs nothing."""
    names = list(profiles["dimension"].unique())
    check_dimensions(weights, names)
    weight = np.array([weights.get(name, 0) for name in names], dtype=float)
    if not (weight.min() >= 0 and 0 < weight.sum() < np.inf):
        raise InputError("The weights must be zero or more, and not all zero.")
    weight /= weight.sum()
    wide = profiles.pivot(index="seller", columns="dimension").loc[ranking["seller"]]
    trust, deviation, positive, negative = (
        wide[column][names].to_numpy(float) for column in ("trust", "deviation", "positive", "negative")
    )
    estimate = _estimate(overall_trust(trust, weight), np.linalg.norm(weight * deviation, axis=1), p)
    return ranked(ranking.assign(**estimate, evidence=(positive + negative) @ weight > 0))


def probability_better(first: pd.DataFrame, second: pd.DataFrame) -> np.ndarray:
    """Row by row of two rankings, the probability that the first seller's true trust is the higher."""
    one, other = (
        np.array(_beta(table["trust"].to_numpy(), table["deviation"].to_numpy())) for table in (first, second)
    )
    # Integrate over the quantiles of the narrower posterior, where the other's distribution is smooth.
    swap = first["deviation"].to_numpy() > second["deviation"].to_numpy()
    narrow, wide = np.where(swap, other, one), np.where(swap, one, other)[..., None]
    nodes, mass = np.polynomial.legendre.leggauss(24)
    # On the side of complaints, since floats are too coarse near 1 for an almost flawless seller.
    distinct, back = np.unique(narrow[0] + 1j * narrow[1], return_inverse=True)
    quantiles = betaincinv(distinct.imag[:, None], distinct.real[:, None], (nodes + 1) / 2)[back]
    narrow_wins = 1 - betainc(wide[1], wide[0], quantiles) @ mass / 2
    return np.where((one == other).all(axis=0), 0.5, np.where(swap, 1 - narrow_wins, narrow_wins)).clip(0, 1)


def _support(expressions: pd.DataFrame, read: pd.Series) -> pd.Series:
    """For each expression, the share of its seller's comments that hold its head (section 4.2)."""
    return expressions.groupby(["seller", "head"])["row"].transform("nunique") / expressions["seller"].map(read).astype(
        float
    )


def _deviation(mean: np.ndarray, count: np.ndarray) -> np.ndarray:
    """The standard deviation of a Beta posterior that rests on `count` votes."""
    return np.sqrt(mean * (1 - mean) / (count + 1))


def _beta(mean: np.ndarray, deviation: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    count = mean * (1 - mean) / deviation**2 - 1
    return mean * count, (1 - mean) * count


def _estimate(trust: np.ndarray, deviation: np.ndarray, p: Parameters) -> dict[str, np.ndarray]:
    """A score with its central credible interval, stretched if need be to hold the score."""
    trust = trust.round(10)  # So that equal evidence ties, whatever the order of summing.
    distinct, back = np.unique(trust + 1j * deviation, return_inverse=True)  # Small sellers repeat.
    lower, upper = betaincinv(*_beta(distinct.real, distinct.imag), [[(1 - p.level) / 2], [(1 + p.level) / 2]])[:, back]
    return {"trust": trust, "lower": np.fmin(lower, trust), "upper": np.fmax(upper, trust), "deviation": deviation}


def ranked(sellers: pd.DataFrame, columns: Iterable[str] = RANKING) -> pd.DataFrame:
    """Best first. Ties share a rank, and sellers with no evidence share the last."""
    rank = sellers["trust"].where(sellers["evidence"]).rank(ascending=False, method="min", na_option="bottom")
    return sellers.assign(rank=rank.astype(int)).sort_values(["rank", "seller"], ignore_index=True)[list(columns)]
