"""Trust over time: Eq. 3 and Eq. 1 on each period's comments alone, under the prior of the whole market."""

import pandas as pd

from commtrust import trust
from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.reading.dates import read_dates

COLUMNS = ["seller", "period", "dimension", "trust", "lower", "upper", "comments"]
OVERALL = "overall"
PERIODS = {"week": "W", "month": "M", "quarter": "Q", "year": "Y"}
FEWEST_PERIODS, MOST_PERIODS, ENOUGH_COMMENTS = 4, 40, 20  # What "auto" looks for.
MOST_SCORES = 3_000_000  # Of one seller, in one period, on one dimension. So many take about a minute.


def by_period(
    expressions: pd.DataFrame, comments: pd.DataFrame, p: Parameters, prior: trust.Prior, period: str = "auto"
) -> pd.DataFrame:
    """Each seller's trust in each period, overall and by dimension. A `period` is given by its first day."""
    if period not in ("auto", *PERIODS):
        raise InputError(f"Bad period={period!r}: should be auto, week, month, quarter or year.")
    read = dated(comments, p)
    period = choose_period(read) if period == "auto" else period
    grouped = read.groupby(["seller", first_day(read["date"], period).rename("period")])
    if (size := grouped.ngroups * (expressions["dimension"].nunique() + 1)) > MOST_SCORES:
        raise InputError(
            f"A history by {period} needs {size:,} scores, and the limit is {MOST_SCORES:,}. "
            "Choose a longer period, or analyze fewer sellers."
        )
    scores = score_groups(expressions, read.assign(group=grouped.ngroup()), p, prior)
    table = scores.join(grouped.size().index.to_frame(index=False), on="group")[COLUMNS]
    table.attrs = {"period": period}
    return table


def dated(comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """The comments that count and have a date: their row, seller, status, weight and date."""
    used = comments[comments["status"] == "used"]
    dates = used.get("date", pd.Series("", used.index))
    if not pd.api.types.is_datetime64_any_dtype(dates):  # A format 1 run kept its dates as text.
        dates = read_dates(dates.astype("str").fillna(""), p.day_first)
    table = used[["row", "seller", "status"]].assign(weight=used.get("weight", 1.0), date=dates)
    return table.dropna(subset="date")


def series_name(dimension: pd.Series) -> pd.Series:
    """A user's dimension may be called "overall", which here means the whole seller."""
    return dimension.astype("str").replace(OVERALL, f"{OVERALL} (dimension)")


def first_day(dates: pd.Series, period: str) -> pd.Series:
    """The first day of each date's week, month, quarter or year. Weeks start on Monday."""
    return dates.dt.to_period(PERIODS[period]).dt.start_time.astype("datetime64[us]")


def choose_period(read: pd.DataFrame) -> str:
    """The shortest period that is neither crowded nor thin, unless the next longer would leave too few to compare."""
    starts = {period: first_day(read["date"], period) for period in PERIODS}
    for period, longer in zip(PERIODS, list(PERIODS)[1:], strict=False):
        usual = read.groupby(["seller", starts[period]])["row"].transform("size").median()
        readable = starts[period].nunique() <= MOST_PERIODS
        if readable and (usual >= ENOUGH_COMMENTS or starts[longer].nunique() < FEWEST_PERIODS):
            return period
    return "year"


def score_groups(expressions: pd.DataFrame, members: pd.DataFrame, p: Parameters, prior: trust.Prior) -> pd.DataFrame:
    """Score each numbered `group` of dated comments as a seller of its own. A comment may be in several."""
    if members.empty:
        types = {"group": int, "dimension": "str", "trust": float, "lower": float, "upper": float, "comments": int}
        return pd.DataFrame(columns=list(types)).astype(types)
    members = members.assign(seller=members["group"], copy=range(len(members)))
    rated = expressions[expressions["rating"] != 0].filter(["row", "modifier", "head", "rating", "warmth", "dimension"])
    said = rated.merge(members[["row", "seller", "copy"]], on="row").assign(row=lambda table: table["copy"])
    # A dimension takes its share of the prior even if no group mentions it.
    unsaid = expressions.drop_duplicates("dimension")[rated.columns].assign(row=-1, seller=-1, rating=0)
    unfaded = p.model_copy(update={"half_life": None})
    ranking, profiles = trust.score(pd.concat([said, unsaid]), members.assign(row=members["copy"]), unfaded, prior)

    speaking = said.groupby(["seller", "dimension"])["row"].nunique().rename("comments")
    dimensions = profiles.join(speaking, on=["seller", "dimension"], how="inner")
    dimensions["dimension"] = series_name(dimensions["dimension"])
    table = pd.concat([ranking.assign(dimension=OVERALL), dimensions]).rename(columns={"seller": "group"})
    return table[["group", *COLUMNS[2:]]].sort_values("group", kind="stable", ignore_index=True)
