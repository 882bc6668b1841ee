"""Time each feature on a small market and on two large ones, whose sellers and dates are simulated.

The models read only a few thousand comments, which are then repeated. Repeats and languages get distinct text.
"""

import time
from collections.abc import Callable
from statistics import median
from typing import TypeVar

import numpy as np
import pandas as pd

from commtrust import Parameters, Result, analysis, dimensions, pages, paths, preprocessing, reading, trust

Done = TypeVar("Done")

READ = 3000
SHORT = 0.5  # Seconds. A longer step is timed once.
DOMAIN = {
    "stay": ["stay", "hotel", "experience"],
    "room": ["room", "bed", "bathroom", "clean"],
    "staff": ["staff", "service", "friendly"],
    "location": ["location", "view", "walk"],
    "price": ["price", "value", "expensive"],
}


def rows(file: str) -> list[dict[str, object]]:
    p = Parameters.of(workers=1, domain=DOMAIN)
    distinct = reading.read_comments(file, p)
    read = preprocessing.screen(distinct.head(READ), p)
    rated = analysis.rate_comments(read, p)
    columns = {}
    for size, sellers in [(100, 10), (len(distinct), 10), (len(distinct), len(distinct) // 20)]:
        seconds = timings(distinct.head(size), *market(read, rated, size, sellers), p)
        columns[f"{size:,} comments, {sellers:,} sellers"] = seconds.map("{:.2f}".format)
    return pd.DataFrame(columns).reset_index(names="Seconds").to_dict("records")  # type: ignore[return-value]


def market(read: pd.DataFrame, rated: pd.DataFrame, size: int, sellers: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Comments over three years, and their rated expressions. One seller in five has all its complaints in the last."""
    random = np.random.default_rng(0)
    comments = read.sample(size, replace=True, random_state=0, ignore_index=True)
    seller, day = random.integers(sellers, size=size), random.integers(3 * 365, size=size)
    is_late = comments["row"].isin(rated.loc[rated["rating"] < 0, "row"]) & (seller % 5 == 0)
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
        """The median of three if one is short. The small market comes first, and so loads what a step needs."""
        times: list[float] = []
        while len(times) < (3 if len(comments) <= 100 or min(times, default=0) < SHORT else 1):
            started = time.process_time()
            done = step()
            times.append(time.process_time() - started)
        seconds[name] = median(times)
        return done

    def result() -> Result:
        """A new one, which has not found its themes yet."""
        return Result(comments, expressions, profiles, ranking, p)

    distinct = distinct.assign(seller=comments["seller"].array)
    mixed = in_three_languages(distinct)
    timed("Repeats", lambda: preprocessing.repeats.discount(distinct, p))
    timed("Telling mixed languages apart", lambda: preprocessing.language.identify(mixed, p))
    expressions = timed("Dimensions, in your own domain", lambda: dimensions.cluster(rated, comments, p))
    ranking, profiles = timed("Scores", lambda: trust.score(expressions, comments, p))
    for method in ("themes", "history", "changes", "half_lives"):
        timed(f"`{method}()`", lambda method=method: getattr(result(), method)())  # type: ignore[misc]
    timed("The report, with its themes, history and changes", lambda: pages.write_report(result(), "report.html"))
    return pd.Series(seconds)
