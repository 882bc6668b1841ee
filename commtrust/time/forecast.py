"""How fast should votes fade? Go back in time, forecast the next quarter with each half-life, and see."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from commtrust import trust
from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.time.history import dated
from commtrust.trust.prior import by_comment, fit_to_totals, own_prior, totals
from commtrust.trust.votes import fading

COLUMNS = ["half_life", "error", "gain", "lower", "upper", "forecasts", "best"]
HALF_LIVES = (30, 60, 90, 180, 365, 730)
QUARTER = pd.Timedelta(days=91)
QUARTERS = 12  # The newest quarters that are forecast.
RESAMPLES = 400


def half_lives(market: trust.Market, days: Sequence[float] = HALF_LIVES) -> pd.DataFrame:
    """Each half-life's `error`, and its `gain` on never fading (infinity) with an interval. Empty without a past."""
    if market.p.score:
        raise InputError("half_lives() forecasts with Eq. 3, so it cannot follow your own score function.")
    if not all(0 < half_life < np.inf for half_life in days):
        raise InputError(f"Bad days={days!r}: each half-life should be a number of days above 0.")
    made = forecasts(market, sorted({*days, np.inf}))
    if made.empty:
        return pd.DataFrame(columns=COLUMNS).astype(float).astype({"forecasts": int, "best": bool})
    made["miss"] = made["vote"] * (made["forecast"] - made["outcome"]).abs()
    misses = made.pivot(index=["seller", "start"], columns="half_life", values="miss")
    error = misses.sum() / made.groupby("half_life")["vote"].sum()

    # Would other sellers and quarters have given the same gain? Draw them again, with replacement.
    random, table = np.random.default_rng(0), misses.to_numpy()
    totals = np.array([table[random.integers(len(table), size=len(table))].sum(axis=0) for _ in range(RESAMPLES)])
    gains = 1 - (totals + 1e-12) / (totals[:, -1:] + 1e-12)
    lower, upper = np.quantile(gains, [(1 - market.p.level) / 2, (1 + market.p.level) / 2], axis=0)
    gain = 1 - (error + 1e-12) / (error[np.inf] + 1e-12)
    best = error.index == error[::-1].round(9).idxmin()  # In a tie, the one that fades least.
    columns = {"error": error, "gain": gain, "lower": lower, "upper": upper, "forecasts": len(misses), "best": best}
    return pd.DataFrame(columns).reset_index()


def forecasts(market: trust.Market, days: Sequence[float]) -> pd.DataFrame:
    """For each seller, quarter and half-life: Eq. 3 on all the earlier votes, and the positive share that followed."""
    votes = by_comment(market.cast, ["seller"]).query("vote > 0").merge(dated(market.comments)[["row", "date"]])
    names, made = pd.Index(votes["seller"].unique()).sort_values(), []
    votes["seller"] = names.get_indexer(votes["seller"])  # Numbers group faster than names.
    for back in range(1, QUARTERS + 1):
        start = votes["date"].max() + pd.Timedelta(days=1) - back * QUARTER
        past = votes[votes["date"] < start]
        coming = votes[votes["date"].between(start, start + QUARTER, "left") & votes["seller"].isin(past["seller"])]
        if coming.empty:
            continue
        outcome = coming.groupby("seller")[["positive", "vote"]].sum()
        outcome = outcome.assign(start=start, outcome=outcome["positive"] / outcome["vote"])
        trusts = _faded_trusts(past, market.p, days).loc[outcome.index]
        made += [outcome.assign(half_life=life, forecast=trusts[life]) for life in days]
    columns = ["seller", "start", "half_life", "forecast", "outcome", "vote"]
    table = pd.concat(made).reset_index() if made else pd.DataFrame(columns=columns).astype({"seller": int})
    return table.assign(seller=names[table["seller"]])[columns]


def _faded_trusts(past: pd.DataFrame, p: Parameters, days: Sequence[float]) -> pd.DataFrame:
    """Sellers by half-lives: Eq. 3 on the faded votes. The prior too is fitted to the past alone."""
    age, trusts = (past["date"].max() - past["date"]) / pd.Timedelta(days=1), {}
    for half_life in days:
        faded = past[["positive", "vote", "weight"]].mul(fading(age, half_life), axis=0)
        sellers = totals(past.assign(**faded), ["seller"])
        prior, positive, negative = fit_to_totals(sellers, p), sellers["positive"], sellers["negative"]
        mean, m = own_prior(positive, negative, prior) if p.prior == "market" else (prior.mean, prior.m)
        trusts[half_life] = trust.dimension_trust(positive, negative, m, mean)
    return pd.DataFrame(trusts)
