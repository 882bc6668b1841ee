"""From rated expressions to the positive and negative votes that Eq. 3 counts."""

from typing import Any

import numpy as np
import pandas as pd

from commtrust.errors import InputError
from commtrust.parameters import Parameters

SERIOUS = 0.1  # A complaint this cold takes its comment's whole vote, whatever else the comment says.
ORDINARY = 0.2  # From this warmth up, a complaint is weighed against the praise beside it.


def votes(expressions: pd.DataFrame, p: Parameters, comments: pd.DataFrame | None = None) -> pd.DataFrame:
    """The rated expressions, each with its `vote`, and that vote's `positive` and `negative` parts.

    Given the `comments`, a vote is multiplied by its comment's `weight`, which is less for repeats and old comments.
    """
    rated = expressions[expressions["rating"] != 0].reset_index(drop=True)
    if "warmth" not in rated:
        rated["warmth"] = (rated["rating"] > 0).astype(float)
    cast = _one_vote_a_comment(rated) if p.votes == "comment" else _one_vote_an_expression(rated)
    weight = 1.0 if comments is None else cast["row"].map(comment_weights(comments, p)).astype(float).fillna(1)
    positive, negative = weight * cast["positive"], weight * cast["negative"]
    return cast.assign(weight=weight, vote=positive + negative, positive=positive, negative=negative)


def comment_weights(comments: pd.DataFrame, p: Parameters) -> pd.Series:
    """How much each row counts: its `weight`, halved for each `half_life` by which it is older than the newest."""
    weight = comments.get("weight", pd.Series(1.0, comments.index))
    if p.half_life:
        dates = comments.get("date", pd.Series(np.nan, comments.index)).where(comments["status"] == "used")
        if not pd.api.types.is_datetime64_any_dtype(dates) or dates.isna().all():
            raise InputError("half_life needs dates, and these comments have none. Set date_column, or leave it out.")
        age = (dates.max() - dates) / pd.Timedelta(days=1)
        left = fading(age, p.half_life)
        weight = weight * left.fillna(left.mean())  # An undated comment counts as an average one does.
    return weight.set_axis(comments.get("row", comments.index))


def fading(age: Any, half_life: float) -> Any:
    """The share of a vote that is left after `age` days."""
    return 0.5 ** (age / half_life)


def _one_vote_an_expression(rated: pd.DataFrame) -> pd.DataFrame:
    """The paper's rule: +1 is one positive vote and -1 one negative. Graded warmth splits them."""
    return rated.assign(positive=rated["warmth"].where(rated["rating"] > 0, 0), negative=1 - rated["warmth"])


def _one_vote_a_comment(rated: pd.DataFrame) -> pd.DataFrame:
    """A serious complaint takes the comment's vote. What it leaves is divided by Eq. 3 over the comment's opinions."""
    rated = _said_once(rated)
    row, warmth, praise = rated["row"], rated["warmth"], rated["rating"] > 0

    def total(part: pd.Series) -> pd.Series:
        return part.groupby(row).transform("sum")

    def share(part: pd.Series) -> pd.Series:
        return (part / total(part)).fillna(0)

    pleased, displeased = warmth.where(praise, 0), 1 - warmth
    # A pseudo-count of 1 makes one word of praise less than a paragraph of it. Ungraded praise is a whole vote.
    doubt = 1.0 * (total(displeased) > 0)
    liking = (total(pleased) + doubt / 2) / (total(pleased + displeased) + doubt)
    left = ((warmth - SERIOUS) / (ORDINARY - SERIOUS)).clip(0, 1).groupby(row).transform("prod")

    negative = (1 - left) * share(displeased.where(~praise, 0)) + left * (1 - liking) * share(displeased.clip(1e-9))
    # Only praise carries the positive part, or a niggle alone would raise a poor score.
    unspoiled = (warmth >= ORDINARY).groupby([row, rated["dimension"]]).transform("all")
    positive = left * liking * share(pleased.where(unspoiled, 0))
    return rated.assign(positive=positive, negative=negative)


def _said_once(rated: pd.DataFrame) -> pd.DataFrame:
    """Of an expression that a comment repeats, the strongest."""
    strongest_first = rated.sort_values("warmth", key=lambda warmth: -abs(warmth - 0.5), kind="stable")
    return strongest_first.drop_duplicates(["row", "modifier", "head", "rating", "dimension"]).sort_index()
