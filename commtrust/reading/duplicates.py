"""The rows that are a review's second appearance: it was scraped twice, or two exports overlap."""

import pandas as pd

# Placeholders, and long ids that a spreadsheet has rounded to 1.23E+11, say nothing about a row.
NO_ID = r"(?i)[-0?]*|n/?a|nan|none|null|\d[.,]?\d*e\+\d+"
LONG = 40  # Characters. Two buyers seldom write the same text of this length on the same day.
MOST_SCRAPES = 3  # More copies than this are a stock phrase or a campaign, which a later step weighs.


def repeated_ids(rows: pd.DataFrame) -> pd.Series:
    """A bare "id" might be the item's or the buyer's, so there the comment must repeat as well."""
    has_feedback_id, has_id = (~rows[role].str.fullmatch(NO_ID) for role in ("feedback id", "id"))
    same_feedback_id = has_feedback_id & rows.duplicated(["seller", "feedback id"])
    return same_feedback_id | (~has_feedback_id & has_id & rows.duplicated(["seller", "id", "comment"]))


def duplicates(rows: pd.DataFrame) -> pd.Series:
    """The same text and rating for a seller, from the same buyer on the same day. Other buyers' words all count."""
    same = ["seller", "comment", "rating", "feedback id", "buyer"]
    by_buyer = rows["named"] & rows.duplicated([*same, "day"])
    # With no buyer to go by, the date must match as written, and something must show that it is no coincidence.
    dated = rows[~rows["named"] & rows["day"].notna()]
    review = dated.groupby([*same, "date"], dropna=False).ngroup()
    again, copies = review.duplicated(), review.map(review.value_counts())
    in_earlier_file = pd.concat([review, review.groupby([review, dated["file"]]).cumcount()], axis=1).duplicated()
    long = (dated["comment"].str.len() >= LONG) & (dated.groupby("comment")["day"].transform("nunique") == 1)
    timed = dated["date"].str.contains(r"\d:\d\d") & ~dated["date"].str.contains("00:00:00|[ T]0?0:00")
    telling = (long | timed) & (copies <= MOST_SCRAPES)
    repeats = (telling & again).groupby(dated["file"]).transform("sum")
    all_twice = repeats >= (0.4 * telling.groupby(dated["file"]).transform("sum")).clip(lower=10)
    by_date = in_earlier_file | (again & (telling | all_twice))
    return by_buyer | by_date.reindex(rows.index, fill_value=False)
