"""Trust over time: each period's comments scored alone, under one prior."""

import pandas as pd

from commtrust import trust
from commtrust.errors import InputError

COLUMNS = ["seller", "period", "dimension", "trust", "lower", "upper", "comments", "borrowed"]
OVERALL = "overall"
PERIODS = {"week": "W", "month": "M", "quarter": "Q", "year": "Y"}
FEWEST_PERIODS, MOST_PERIODS, ENOUGH_COMMENTS = 4, 40, 20  # What "auto" looks for.
MOST_SCORES = 3_000_000  # Of one seller, in one period, on one dimension. So many take about a minute.


def by_period(market: trust.Market, period: str = "auto") -> pd.DataFrame:
    """Each seller's trust in each period, overall and by dimension. A `period` is given by its first day."""
    read = dated(market.comments)
    period = choose_period(read, period)
    start = first_day(read["date"], period).rename("period")
    grouped = read.groupby(["seller", start])
    if (size := grouped.ngroups * (len(market.dimensions) + 1)) > MOST_SCORES:
        raise InputError(
            f"A history by {period} needs {size:,} scores, and the limit is {MOST_SCORES:,}. "
            "Choose a longer period, or analyze fewer sellers."
        )
    members = read.assign(seller=grouped.ngroup())
    # One prior for all periods. It is fitted to them, since a seller may move more in time than sellers differ.
    market = market.regrouped(members).fitted()
    # The user's function may look at the dates, or compare sellers, so it sees one period at a time.
    batches = [part for _, part in members.groupby(start)] if market.p.score else []
    scores = pd.concat(
        [score_groups(market.regrouped(part), part) for part in batches] or [score_groups(market, members)]
    )
    table = scores.join(grouped.size().index.to_frame(index=False), on="group")
    table = table.sort_values("group", kind="stable", ignore_index=True)[COLUMNS]
    table.attrs = {"period": period}
    return table


def dated(comments: pd.DataFrame) -> pd.DataFrame:
    """The comments that count and have a date: their row, seller, status, weight and date."""
    table = comments.reindex(columns=["row", "seller", "status", "weight", "date"])
    table["weight"] = table["weight"].fillna(1.0 * (table["status"] == "used"))
    return table[table["weight"] > 0].dropna(subset="date").astype({"date": "datetime64[us]"})


def series_name(dimension: pd.Series) -> pd.Series:
    """A user's dimension may be called "overall", which here means the whole seller."""
    return dimension.astype("str").replace(OVERALL, f"{OVERALL} (dimension)")


def first_day(dates: pd.Series, period: str) -> pd.Series:
    """The first day of each date's week, month, quarter or year. Weeks start on Monday."""
    return dates.dt.to_period(PERIODS[period]).dt.start_time.astype("datetime64[us]")


def choose_period(read: pd.DataFrame, asked: str = "auto") -> str:
    """The period that was `asked` for.

    "auto" is the shortest that is neither crowded nor thin, unless the next longer would leave too few to compare.
    """
    if asked not in ("auto", *PERIODS):
        raise InputError(f"Bad period={asked!r}: should be auto, week, month, quarter or year.")
    if asked != "auto":
        return asked
    starts = {period: first_day(read["date"], period) for period in PERIODS}
    for period, longer in zip(PERIODS, list(PERIODS)[1:], strict=False):
        usual = read.groupby(["seller", starts[period]])["row"].transform("size").median()
        readable = starts[period].nunique() <= MOST_PERIODS
        if readable and (usual >= ENOUGH_COMMENTS or starts[longer].nunique() < FEWEST_PERIODS):
            return period
    return "year"


def score_groups(market: trust.Market, members: pd.DataFrame) -> pd.DataFrame:
    """The scores of a market that was regrouped by these `members`. Each of their sellers is a numbered `group`."""
    if members.empty:
        types = {"group": int, "dimension": "str"} | dict.fromkeys(COLUMNS[3:], float) | {"comments": int}
        return pd.DataFrame(columns=list(types)).astype(types)
    sizes = members.groupby("seller").size()
    overall, profiles = market.score(sizes.index)
    borrowed = trust.prior_share(profiles, market.prior, market.p)
    overall = overall.assign(dimension=OVERALL, comments=sizes, borrowed=borrowed).reset_index()
    profiles = profiles[profiles["comments"] > 0]
    table = pd.concat([overall, profiles.assign(dimension=series_name(profiles["dimension"]))])
    return table.rename(columns={"seller": "group"})[["group", *COLUMNS[2:]]]
