"""Time each feature on a small market and on a large one, whose sellers, stars and dates are simulated.

The models read only some of the comments, which are then repeated. Repeats and languages get distinct text.
"""

import time
from collections.abc import Callable
from typing import TypeVar

import numpy as np
import pandas as pd

from commtrust import Parameters, Result, analysis, dimensions, evaluation, pages, paths, preprocessing, reading, trust

Done = TypeVar("Done")

THEMES = {"noise": ["too noisy", "thin walls"], "dirt": ["dirty room", "stained carpet"]}
DOMAIN = {
    "stay": ["stay", "hotel", "experience"],
    "room": ["room", "bed", "bathroom", "clean"],
    "staff": ["staff", "service", "friendly"],
    "location": ["location", "view", "walk"],
    "price": ["price", "value", "expensive"],
}


def rows(file: str, count: int) -> list[dict[str, object]]:
    p = Parameters.of(workers=1, domain=DOMAIN)
    distinct = reading.read_comments(file, p)
    read = preprocessing.screen(distinct.head(count), p)
    rated = analysis.rate_comments(read, p)
    columns = {}
    for size, sellers in [(100, 10), (len(distinct), len(distinct) // 20)]:
        seconds = timings(distinct.head(size), *market(read, rated, size, sellers), p)
        columns[f"{size:,} comments, {sellers:,} sellers"] = seconds.map("{:.2f}".format)
    return pd.DataFrame(columns).reset_index(names="Seconds").to_dict("records")  # type: ignore[return-value]


def market(read: pd.DataFrame, rated: pd.DataFrame, size: int, sellers: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Comments over three years, and their rated expressions. One seller in five has all its complaints in the last."""
    random = np.random.default_rng(0)
    comments = read.sample(size, replace=True, random_state=0, ignore_index=True)
    seller, day = random.integers(sellers, size=size), random.integers(3 * 365, size=size)
    complains = comments["row"].isin(rated.loc[rated["rating"] < 0, "row"])
    is_late = complains & (seller % 5 == 0)
    comments = comments.assign(rating=random.integers(3, 6, size=size) - 2.0 * complains, scale="stars")
    date = pd.Timestamp("2022-01-01") + pd.to_timedelta(np.where(is_late, 2 * 365 + day // 3, day), "D")
    copies = comments[["row"]].reset_index(names="copy").merge(rated, on="row")
    comments = comments.assign(row=comments.index, seller=pd.Series(seller).map("seller {}".format), date=date)
    return comments, copies.assign(row=copies["copy"]).drop(columns="copy")


def in_three_languages(comments: pd.DataFrame) -> pd.DataFrame:
    """Half are replaced, each by two of the Hindi example's comments, which are in both scripts."""
    hindi = pd.read_csv(paths.example("hi"))["comment"].dropna()
    first, second = np.random.default_rng(0).choice(hindi, (2, len(comments)))
    return comments.assign(comment=comments["comment"].where(comments.index % 2 == 0, first + " " + second))


def timings(distinct: pd.DataFrame, comments: pd.DataFrame, rated: pd.DataFrame, p: Parameters) -> pd.Series:
    seconds = {}

    def timed(name: str, step: Callable[[], Done]) -> Done:
        if len(comments) <= 100:
            step()  # The small market comes first, and loads what a step needs.
        started = time.process_time()
        done = step()
        seconds[name] = time.process_time() - started
        return done

    def result(**changes: object) -> Result:
        """A new one, which has not found its themes yet."""
        return Result(comments, expressions, profiles, ranking, Parameters.of(workers=1, domain=DOMAIN, **changes))

    distinct = distinct.assign(seller=comments["seller"].array)
    mixed = in_three_languages(distinct)
    timed("Repeats", lambda: preprocessing.repeats.discount(distinct, p))
    timed("Telling mixed languages apart", lambda: preprocessing.language.identify(mixed, p))
    expressions = timed("Dimensions, in your own domain", lambda: dimensions.cluster(rated, comments, p))
    ranking, profiles = timed("Scores", lambda: trust.score(expressions, comments, p))
    own = Parameters.of(workers=1, score=share_of_praise)
    timed("Scores, by your own function", lambda: trust.score(expressions, comments, own))
    timed("`themes()`, with two of your own", lambda: result(themes=THEMES).themes())
    whole = timed("`themes()`", lambda: with_themes(result()))
    timed("Then `theme_history()`", lambda: whole.theme_history(whole.themes()["theme"].iloc[0]))
    for method in ("history", "changes", "half_lives"):
        timed(f"`{method}()`", getattr(whole, method))
    timed("The report, once the themes are found", lambda: pages.write_report(whole, "report.html"))
    starred = comments[["seller", "comment", "rating"]].assign(seller=(comments["row"] % 10).astype(str))
    systems = {"default": {"workers": 1}, "mine": {"workers": 1, "score": share_of_praise}}
    timed("`compare` of two scores, over ten sellers", lambda: evaluation.compare(systems, starred))
    return pd.Series(seconds)


def with_themes(result: Result) -> Result:
    result.themes()
    return result


def share_of_praise(votes: pd.DataFrame) -> pd.Series:
    sums = votes.groupby("seller")[["positive", "negative"]].sum()
    return sums["positive"] / sums.sum(axis=1)
