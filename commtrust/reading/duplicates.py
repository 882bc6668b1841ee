"""Which rows count. A review appears again if it was scraped twice, or if two exports overlap."""

import pandas as pd

# Placeholders, and long ids that a spreadsheet has rounded to 1.23E+11, say nothing about a row.
NO_ID = r"(?i)[-0?]*|n/?a|nan|none|null|\d[.,]?\d*e\+\d+"
SAME = ["seller", "comment", "rating", "buyer", "when"]
LONG = 40  # Characters. Two buyers seldom write the same text of this length on the same day.
MOST_SCRAPES = 3  # More copies than this are a stock phrase or a campaign, which a later step weighs.


def statuses(rows: pd.DataFrame) -> pd.Series:
    """Each row's status. A rating without words is "empty" only if nothing else is amiss, since it may count."""
    # A date that is left blank until day_first is set still tells one review from another.
    unread = rows["date"][rows["day"].isna()].str.extract(r"(\d+[-/.]\d+[-/.]\d+)", expand=False)
    when, empty = rows["day"].astype("str").fillna(unread).fillna(""), rows["comment"].str.strip() == ""
    reviews = rows.assign(when=when)[(~empty | rows["rating"].notna()) & (rows["status"] == "")]
    # An id alone proves nothing, since each month's export may number its rows from 1.
    repeated_id = reviews[~reviews["id"].str.fullmatch(NO_ID)].duplicated([*SAME, "id"])
    reasons = [
        (rows["status"] != "", rows["status"]),
        (rows["seller"] == "", "no seller"),
        (repeated_id.reindex(rows.index, fill_value=False), "repeated id"),
        (_duplicates(reviews).reindex(rows.index, fill_value=False), "duplicate"),
        (empty, "empty"),
    ]
    return pd.Series("used", rows.index, dtype="str").case_when(reasons)


def _duplicates(rows: pd.DataFrame) -> pd.Series:
    """The same text and rating for a seller, from the same buyer on the same day. Other buyers' words all count."""
    is_dated = rows["when"] != ""
    is_row_number = rows["id"].str.fullmatch(r"\d{1,6}") & rows["id"].isin(["0", "1"]).any()
    rows = rows.assign(id=rows["id"].mask(is_row_number, ""), date=rows["date"].where(is_dated, ""))
    certain = rows["named"] & is_dated & rows.duplicated([*SAME, "id"])  # True ids tell two alike reviews apart.
    return certain | _no_coincidence(rows[rows["named"] != is_dated]).reindex(rows.index, fill_value=False)


def _no_coincidence(rows: pd.DataFrame) -> pd.Series:
    """With only a buyer or only a date to go by, something more must show that two alike rows are one review."""
    review = rows.groupby([*SAME, "id", "date"], dropna=False).ngroup()
    again, copies = review.duplicated(), review.map(review.value_counts())
    in_earlier_file = pd.concat([review, review.groupby([review, rows["file"]]).cumcount()], axis=1).duplicated()
    is_long = (rows["comment"].str.len() >= LONG) & (rows.groupby("comment")["when"].transform("nunique") == 1)
    is_timed = rows["date"].str.contains(r"\d:\d\d") & ~rows["date"].str.contains("00:00:00|[ T]0?0:00")
    telling = (is_long | is_timed) & (copies <= MOST_SCRAPES)
    repeats = (telling & again).groupby(rows["file"]).transform("sum")
    all_twice = repeats >= (0.4 * telling.groupby(rows["file"]).transform("sum")).clip(lower=10)
    return in_earlier_file | (again & (telling | all_twice))
