"""Checks of the scores that need no labels, and so can be run on any result with enough comments."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
from scipy.stats import kendalltau, zscore

from commtrust import criteria, reading, trust
from commtrust.errors import InputError
from commtrust.result import Result

ENOUGH = 30


def coverage(
    result: Result, sellers: Iterable[int] = (2, 4, 20), sizes: Iterable[int] = (10, 20, 100), intervals: int = 200
) -> pd.DataFrame:
    """Score small markets drawn from the result's. What share of their intervals `held` the score from all comments?

    Comments are drawn with replacement, from the sellers that have more than the largest size. `too_high` and
    `too_low` are the shares of intervals that missed on each side. `by_dimension` is `held` for the profiles, against
    the mean vote of all the comments that rate a dimension, where there are `ENOUGH`.
    """
    random, rows, sizes = np.random.default_rng(result.parameters.seed), [], list(sizes)
    used = _of_large_sellers(result.comments[result.comments["status"] == "used"], max(sizes))
    ranking, profiles = _scores(result.comments, result)
    names, full = used["seller"].unique(), ranking["trust"]
    means = profiles.loc[profiles["comments"] >= ENOUGH, "observed"].rename("mean")
    for count, size in product(sorted({min(count, len(names)) for count in sellers}), sizes):
        drawn = []
        for _ in range(-(-intervals // count)):
            market = used[used["seller"].isin(random.choice(names, count, replace=False))]
            drawn.append(_scores(market.groupby("seller").sample(size, replace=True, random_state=random), result))
        found, cells = (pd.concat(tables) for tables in zip(*drawn, strict=True))
        cells = cells.join(means, how="inner")
        high, low = (found["lower"] > full[found.index]).mean(), (found["upper"] < full[found.index]).mean()
        by_dimension = cells["mean"].between(cells["lower"], cells["upper"]).mean()
        rows.append((count, size, 1 - high - low, high, low, by_dimension))
    return pd.DataFrame(rows, columns=["sellers", "comments", "held", "too_high", "too_low", "by_dimension"])


def with_stars(result: Result, size: int = 25, least_stars: float = 1, draws: int = 20) -> pd.DataFrame:
    """Rank the sellers from `size` reviews each, by stars, by trust, and by the sum of the two once standardised.

    For each draw, Kendall's tau with the mean stars of the reviews that were not drawn. Nothing is fitted to them.
    `least_stars=4` draws only good reviews, as on a platform where nearly all are.
    """
    random, rows = np.random.default_rng(result.parameters.seed), []
    rated = result.comments.assign(stars=reading.stars(result.comments)).query("status == 'used' and stars.notna()")
    pool = _of_large_sellers(rated[rated["stars"] >= least_stars], size)
    for _ in range(draws):
        shown = pool.groupby("seller").sample(size, random_state=random)
        stars = shown.groupby("seller")["stars"].mean()
        comments = _scores(shown, result)[0]["trust"][stars.index]
        scores = {"stars": stars, "comments": comments, "both": _standard(stars) + _standard(comments)}
        others = rated.drop(shown.index).groupby("seller")["stars"].mean()[stars.index]
        rows.append({name: kendalltau(score, others).statistic for name, score in scores.items()})
    return pd.DataFrame(rows).rename_axis("draw")


def ties(reputation: criteria.Reputation, counts: pd.DataFrame) -> pd.DataFrame:
    """Of the sellers with Detailed Seller Ratings: how each score ties them, and how far it only follows volume."""
    ranking = reputation.ranking.query("evidence").set_index("seller")
    profiles, counts = reputation.profiles.query("count > 0").groupby("seller"), counts.set_index("seller")
    scores = {
        "positive percentage": (100 * counts["positive"] / (counts["positive"] + counts["negative"])).round(1),
        "mean stars": ranking["stars"],
        "Eq. 2, equal weights": profiles["trust"].mean().round(12),
        "criteria reputation": ranking["trust"],
    }
    table = pd.DataFrame(scores).loc[ranking.index]
    summary = {
        "distinct scores": table.nunique(),
        "largest tie": table.apply(lambda score: score.value_counts().max()),
        "tau with volume": table.corrwith(profiles["count"].sum(), method="kendall"),
    }
    return pd.DataFrame(summary).rename_axis("score").reset_index()


def as_market(result: Result, comments: pd.DataFrame) -> Result:
    """Rows of a result, perhaps repeated or with a new seller and date, as a market of their own."""
    source = result.comments.set_index("row").loc[comments["row"]].reset_index(names="source")
    comments = source.assign(**comments.reset_index(drop=True).assign(row=range(len(comments))))
    expressions = result.expressions.drop(columns="seller").rename(columns={"row": "source"})
    expressions = expressions.merge(comments[["source", "row", "seller"]], on="source")
    return replace(result, comments=comments, expressions=expressions)


def shuffled(result: Result, random: np.random.Generator) -> Result:
    """Each seller's dates dealt out again among its comments, which leaves no real change."""
    dates = result.comments.groupby("seller")["date"].transform(random.permutation)
    return replace(result, comments=result.comments.assign(date=dates))


def _of_large_sellers(comments: pd.DataFrame, size: int) -> pd.DataFrame:
    large = comments[comments.groupby("seller")["row"].transform("size") > size]
    if large["seller"].nunique() < 2:
        raise InputError(f"This check needs at least two sellers with more than {size} comments to draw from.")
    return large


def _scores(drawn: pd.DataFrame, result: Result) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The ranking and the profiles from these comments alone. One that was drawn twice counts as two."""
    market, text_only = as_market(result, drawn), result.parameters.model_copy(update={"count_ratings": False})
    ranking, profiles = trust.score(market.expressions, market.comments, text_only)
    return ranking.set_index("seller"), profiles.set_index(["seller", "dimension"])


def _standard(score: pd.Series) -> np.ndarray:
    return zscore(score) if score.nunique() > 1 else np.zeros(len(score))
