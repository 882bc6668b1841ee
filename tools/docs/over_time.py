"""Does trust over time follow the reviewers' stars, and are its changes real? Measured on the pet insurers.

`python tools/docs/over_time.py [REVIEWS]` prints the table, for all the reviews or for a sample of that size.
"""

import sys

import numpy as np
import pandas as pd

from commtrust import analyze
from commtrust.evaluation.scores import as_market, shuffled
from commtrust.result import Result
from commtrust.time.history import OVERALL, dated, first_day
from tools.corpora import pet_insurers

SELLERS, COMMENTS, PLANTED = 200, 200, 30
ENOUGH = 20  # Reviews in a quarter, for its mean stars to mean something.
NEAR = pd.Timedelta(days=30)


def measure(result: Result) -> pd.Series:
    """Every figure, for reviews with dates and stars."""
    return pd.Series(against_stars(result) | false_alarms(result) | planted(result) | fading(result), name="figure")


def against_stars(result: Result) -> dict[str, str]:
    """A review's stars are no input to its votes, so they are a check on them."""
    read, history = _with_stars(result), result.history("quarter")
    stars = read.groupby(["seller", first_day(read["date"], "quarter").rename("period")])["stars"].mean()
    quarters = history[(history["dimension"] == OVERALL) & (history["comments"] >= ENOUGH)]
    both = quarters.join(stars, on=["seller", "period"])[["trust", "stars"]]
    within = both - both.groupby(quarters["seller"]).transform("mean")
    correlation = f"{within['trust'].corr(within['stars']):.2f} over {len(within)} quarters"

    changes, agreed = result.changes().query("lasting"), []
    for change in changes[changes["dimension"] == OVERALL].to_dict("records"):
        own = read[(read["seller"] == change["seller"]) & read["date"].between(change["since"], change["until"])]
        before, after = own.groupby(own["date"] >= change["date"])["stars"].mean()
        agreed.append((after > before) == (change["after"] > change["before"]))
    return {
        "Correlation of a quarter's trust with its mean stars, within sellers": correlation,
        "Overall changes at which the stars moved the same way": f"{sum(agreed)} of {len(agreed)}",
    }


def false_alarms(result: Result, shuffles: int = 20) -> dict[str, str]:
    """With shuffled dates, every change is a false alarm."""
    random, read = np.random.default_rng(0), dated(result.comments)
    whole = as_market(result, read)
    large = sum(shuffled(whole, random).changes()["seller"].nunique() for _ in range(shuffles))
    small = shuffled(as_market(result, _small_sellers(read, COMMENTS)), random).changes()["seller"].nunique()
    return {
        "Sellers flagged with dates shuffled": f"{large} of {shuffles * read['seller'].nunique()}",
        f"The same, for sellers of {COMMENTS} reviews": f"{small} of {SELLERS}",
    }


def planted(result: Result) -> dict[str, str]:
    """Steady sellers whose last quarter also holds some one-star reviews."""
    random, read = np.random.default_rng(0), _with_stars(result)
    steady = _small_sellers(read, COMMENTS - PLANTED)
    poor = read[read["stars"] == 1].sample(SELLERS * PLANTED, replace=True, random_state=0)
    poor = poor.assign(seller=np.repeat(steady["seller"].unique(), PLANTED))
    first, last_quarter = pd.Timestamp("2023-01-01"), pd.Timestamp("2024-10-01")
    steady["date"] = first + pd.to_timedelta(random.integers(731, size=len(steady)), "D")
    poor["date"] = last_quarter + pd.to_timedelta(random.integers(92, size=len(poor)), "D")
    falls = as_market(result, pd.concat([steady, poor])).changes().query("after < before")
    found = falls["seller"].nunique()
    on_time = falls.loc[(falls["date"] - last_quarter).abs() <= NEAR, "seller"].nunique()
    return {
        f"Found: {PLANTED} one-star reviews planted in the last quarter": f"{found} of {SELLERS}",
        f"Found, and dated to within {NEAR.days} days": f"{on_time} of {SELLERS}",
    }


def fading(result: Result) -> dict[str, str]:
    """The best half-life of those that `Result.half_lives` tries."""
    best = result.half_lives().query("best").iloc[0]
    gain = f"{best['gain']:.0%} ({best['lower']:.0%} to {best['upper']:.0%})"
    return {"Best half-life, and the forecast error that it removes": f"{best['half_life']:g} days, {gain}"}


def _with_stars(result: Result) -> pd.DataFrame:
    stars = result.comments.set_index("row")["rating"].rename("stars")
    return dated(result.comments).join(stars, on="row")


def _small_sellers(read: pd.DataFrame, size: int) -> pd.DataFrame:
    """Samples of each large enough seller's reviews in turn, each under a name of its own."""
    large = [own for _, own in read.groupby("seller") if len(own) >= size]
    return pd.concat(large[i % len(large)].sample(size, random_state=i).assign(seller=str(i)) for i in range(SELLERS))


if __name__ == "__main__":
    reviews = pet_insurers()[["seller", "comment", "stars", "date"]]
    reviews = reviews.sample(int(sys.argv[1]), random_state=0) if sys.argv[1:] else reviews
    print(measure(analyze(reviews, count_ratings=False)).to_string())
