"""From rated expressions to the positive and negative votes that Eq. 3 counts."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from commtrust import reading
from commtrust.errors import InputError
from commtrust.parameters import Parameters

SERIOUS = 0.1  # A complaint this cold takes its comment's whole vote, whatever else the comment says.
ORDINARY = 0.2  # From this warmth up, a complaint is weighed against the praise beside it.
PLAIN = 0.625  # The value of a comment with plain praise, of warmth 0.75.
ENOUGH = 3  # Praises. More only bring more imaginary remarks, so length earns nothing further.
WORDING = 0.55  # This share of a value follows the wording. The rest is for having no serious complaint.
MIXED = 0.93  # Any complaint leaves this share of a value at most, however much praise surrounds it.
STARS = {1: 0, 2: 0.25, 3: 0.5, 4: 0.8, 5: 1}  # A rating's value, as a share of plain praise's.
WORDLESS = 5  # A seller's good wordless ratings count as at most this many, plus half of its comments.


def vote_of(comment: Sequence[float]) -> tuple[float, float]:
    """The positive and negative vote of a comment with these warmths. `votes` does the same for whole tables."""
    praises = [warmth for warmth in comment if warmth >= 0.5]
    in_favour = sum(praises)
    against = sum(1 - warmth for warmth in comment)
    imaginary = max(len(praises) / ENOUGH, 1)
    liking = (in_favour + imaginary / 2) / (in_favour + against + imaginary)  # Eq. 3, inside the comment.
    value = WORDING * liking + (1 - WORDING) * PLAIN
    if len(praises) < len(comment):
        value *= MIXED
    for warmth in comment:
        value *= _spared(warmth)
    # Without praise nothing is positive, or a niggle alone would raise a poor score.
    return (value if praises else 0), 1 - value


def votes(expressions: pd.DataFrame, p: Parameters, comments: pd.DataFrame | None = None) -> pd.DataFrame:
    """The rated expressions, each with its `vote`, that vote's `positive` and `negative` parts, and its `loss`.

    The `loss` is a complaint's share of what its comment would have given without complaints. Given the `comments`,
    all are multiplied by the comment's `weight`, and each wordless rating is a row with no dimension.
    """
    rated = _with_warmth(expressions[expressions["rating"] != 0].reset_index(drop=True))
    cast = _one_vote_a_comment(rated) if p.votes == "comment" else _one_vote_an_expression(rated)
    cast["weight"] = 1.0
    if comments is not None:
        weights = comment_weights(comments, p)
        cast["weight"] = cast["row"].map(weights).astype(float).fillna(1)
        if p.count_ratings and reading.scale(comments):
            cast = pd.concat([cast, _wordless(cast, comments.assign(weight=weights.array))], ignore_index=True)
    parts = cast[["positive", "negative", "loss"]].mul(cast["weight"], axis=0)
    return cast.assign(**parts, vote=parts["positive"] + parts["negative"])


def dimension_votes(cast: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """Each comment's vote on each dimension that it rates, from that dimension's expressions alone."""
    parts = _parts(cast).join(cast[["seller", "positive", "vote", "weight"]])
    how = dict.fromkeys(["in_favour", "against", "positive", "vote"], "sum") | {"seller": "first", "weight": "first"}
    each = parts.groupby([cast["row"], cast["dimension"]]).agg(how | {"spared": "prod"}).reset_index()
    if p.votes == "comment":
        # One imaginary remark, however many are real: buyers dwell on what stands out.
        value = each["spared"] * _liking(each["in_favour"], each["against"], 1.0 * _is_graded(cast))
        each = each.assign(positive=each["weight"] * value, vote=each["weight"])
    return each[["row", "seller", "dimension", "positive", "vote", "weight"]]


def comment_weights(comments: pd.DataFrame, p: Parameters) -> pd.Series:
    """How much each row counts: its `weight`, halved for each `half_life` by which it is older than the newest."""
    weight = comments.get("weight", 1.0 * (comments["status"] == "used"))
    if p.half_life:
        dates = comments.get("date", pd.Series(np.nan, comments.index)).where(weight > 0)
        if not pd.api.types.is_datetime64_any_dtype(dates) or dates.isna().all():
            raise InputError("half_life needs dates, and these comments have none. Set date_column, or leave it out.")
        age = (dates.max() - dates) / pd.Timedelta(days=1)
        left = fading(age, p.half_life)
        weight = weight * left.fillna(left.mean())  # An undated comment counts as an average one does.
    return weight.set_axis(comments.get("row", comments.index))


def fading(age: Any, half_life: float) -> Any:
    """The share of a vote that is left after `age` days."""
    return 0.5 ** (age / half_life)


def _with_warmth(rated: pd.DataFrame) -> pd.DataFrame:
    """An expression without a warmth is a whole vote. A rating that was edited must not go by its old warmth."""
    whole = (rated["rating"] > 0).astype(float)
    rated["warmth"] = rated.get("warmth", whole).astype(float).fillna(whole)
    agreement = rated["rating"] * (rated["warmth"] - 0.5)
    remedy = "Give praise a warmth above 0.5 and a complaint one below, or NaN for a whole vote."
    if (agreement < 0).any():
        raise InputError(f"A rating contradicts its warmth, first in row {rated['row'][agreement.idxmin()]}. {remedy}")
    if (agreement == 0).any():
        warnings.warn(f"A rated expression has the neutral warmth, so it hardly counts. {remedy}", stacklevel=2)
    return rated


def _one_vote_an_expression(rated: pd.DataFrame) -> pd.DataFrame:
    """The paper's rule: +1 is one positive vote and -1 one negative. Graded warmth splits them."""
    parts = _parts(rated)
    return rated.assign(positive=parts["in_favour"], negative=parts["against"], loss=parts["complaint"])


def _one_vote_a_comment(rated: pd.DataFrame) -> pd.DataFrame:
    """`vote_of` for every comment, shared out among its expressions."""
    rated = _said_once(rated)
    own, graded = _parts(rated), _is_graded(rated)
    comment = own.groupby(rated["row"]).transform("sum")
    spared = own["spared"].groupby(rated["row"]).transform("prod")
    has_praise = comment["praises"] > 0

    def worth(against: pd.Series) -> pd.Series:
        liking = _liking(comment["in_favour"], against, (comment["praises"] / ENOUGH).clip(lower=1) * graded)
        return WORDING * liking + (1 - WORDING) * PLAIN if graded else liking

    value = spared * worth(comment["against"]) * np.where(comment["complaint"] > 0, MIXED, 1)
    uncomplaining = worth(comment["against"] - comment["complaint"]).where(
        has_praise, (1 - value) * (PLAIN if graded else 1)
    )

    share = (own / comment).fillna(0)
    loss = (uncomplaining - value * has_praise) * share["complaint"]
    # What the complaints took is theirs. The rest of the negative part is how far any praise falls short of delight.
    short = (1 - uncomplaining) * share["in_favour"]
    negative = (loss + short).where(has_praise, (1 - value) * share["complaint"])
    return rated.assign(positive=value * share["in_favour"], negative=negative, loss=loss)


def _wordless(cast: pd.DataFrame, comments: pd.DataFrame) -> pd.DataFrame:
    """The votes of ratings that came with no readable opinion."""
    rows = comments.assign(stars=reading.stars(comments))
    rows = rows[rows["stars"].notna() & (rows["weight"] > 0) & ~rows["row"].isin(cast["row"])]
    plain = PLAIN if _is_graded(cast) else 1
    value = plain * np.interp(rows["stars"], list(STARS), list(STARS.values()))
    # Good ones could drown out the comments. Poor ones are scaled down with them, which keeps their share true.
    worded = cast.drop_duplicates("row").groupby("seller")["weight"].sum()
    good = rows["weight"].where(rows["stars"] >= 4, 0).groupby(rows["seller"]).transform("sum")
    room = WORDLESS + rows["seller"].map(worded).astype(float).fillna(0) / 2
    weight, rating = rows["weight"] * (room / good).clip(upper=1), np.where(rows["stars"] >= 4, 1, -1)
    return rows[["row", "seller"]].assign(rating=rating, positive=value, negative=1 - value, loss=0.0, weight=weight)


def _parts(rated: pd.DataFrame) -> pd.DataFrame:
    """What each expression adds to its comment's sums."""
    warmth, praise = rated["warmth"], rated["rating"] > 0
    parts = {"in_favour": warmth * praise, "against": 1 - warmth, "complaint": (1 - warmth) * ~praise}
    return pd.DataFrame(parts | {"praises": 1.0 * praise, "spared": _spared(warmth)})


def _spared(warmth: Any) -> Any:
    """The share of a comment's value that an expression leaves: all, unless it is a serious complaint."""
    return np.clip((warmth - SERIOUS) / (ORDINARY - SERIOUS), 0, 1)


def _liking(in_favour: pd.Series, against: pd.Series, imaginary: Any) -> pd.Series:
    return (in_favour + imaginary / 2) / (in_favour + against + imaginary)


def _is_graded(rated: pd.DataFrame) -> bool:
    """Ungraded praise is a whole vote, which needs no imaginary remark."""
    return bool(rated["warmth"].between(0, 1, "neither").any())


def _said_once(rated: pd.DataFrame) -> pd.DataFrame:
    """Of an expression that a comment repeats, the strongest."""
    strongest_first = rated.sort_values("warmth", key=lambda warmth: -abs(warmth - 0.5), kind="stable")
    return strongest_first.drop_duplicates(["row", "modifier", "head", "rating", "dimension"]).sort_index()
