"""The clear changes in sellers' trust: who, on what, when, from what to what, and the comments behind each."""

from collections.abc import Callable
from functools import cache

import numpy as np
import pandas as pd

from commtrust import trust
from commtrust.parameters import Parameters
from commtrust.time import spells
from commtrust.time.history import OVERALL, dated, score_groups, series_name

COLUMNS = [
    *("seller", "dimension", "date", "before", "after", "probability"),
    *("since", "until", "mainly", "comments", "example", "rows"),
]
FALSE_ALARMS = 0.05  # At most this share of the sellers who never changed are listed, on any dimension at any date.
SERIES = ["seller", "dimension"]


def find(expressions: pd.DataFrame, comments: pd.DataFrame, p: Parameters, prior: trust.Prior) -> pd.DataFrame:
    """The newest first. Trust was `before` from `since` to the eve of `date`, and `after` from then to `until`."""
    read = dated(comments, p)
    cast = trust.votes(
        expressions[expressions["row"].isin(read["row"])], p.model_copy(update={"half_life": None}), read
    )
    cast["dimension"] = series_name(cast["dimension"])
    series = _series(cast, read)
    suspects = series[_evidence(series) > np.log(1 / (FALSE_ALARMS * series["stake"]))]
    found = [change for _, votes in suspects.groupby(SERIES) for change in _changes(votes)]
    types = {"seller": "str", "dimension": "str", "probability": float}
    types |= dict.fromkeys(["since", "date", "until"], "datetime64[us]")
    changes = pd.DataFrame(found, columns=list(types)).astype(types)

    members = changes.reset_index(names="change").merge(read.rename(columns={"date": "day"}), on="seller")
    members = members[members["day"].between(members["since"], members["until"])]
    members = members.assign(later=members["day"] >= members["date"])
    changes = changes.join(_before_and_after(changes, members, expressions, p, prior))
    changes = changes.join(_behind(changes, members, cast, comments))
    return changes.sort_values(["date", *SERIES], ascending=[False, True, True], ignore_index=True)[COLUMNS]


def for_spreadsheets(changes: pd.DataFrame) -> pd.DataFrame:
    """With the hundred most telling `rows` as text, since a cell holds neither a list nor much more."""
    return changes.assign(rows=pd.array([", ".join(map(str, rows[:100])) for rows in changes["rows"]], "str"))


def _series(cast: pd.DataFrame, read: pd.DataFrame) -> pd.DataFrame:
    """Each seller's votes in order of date, overall and on each dimension, with a row for each comment."""
    both = pd.concat([cast.assign(dimension=OVERALL), cast])
    votes = both.groupby([*SERIES, "row"])[["positive", "vote"]].sum().round(9).reset_index()
    votes = votes[votes["vote"] > 0].merge(read[["row", "date"]], on="row")
    # Files are often sorted by rating. So a day's votes are put in a random order that owes nothing to the file's.
    copy = votes.groupby([*SERIES, "date", "positive", "vote"]).cumcount()
    lot = pd.util.hash_pandas_object(votes[["date", "positive", "vote"]].assign(copy=copy), index=False)
    votes = votes.assign(lot=lot).sort_values([*SERIES, "date", "lot"], ignore_index=True)
    # Each seller has one allowance of false alarms: half for overall trust, and half shared by its dimensions.
    dimensions = votes.groupby("seller")["dimension"].transform("nunique") - 1
    return votes.assign(stake=np.where(votes["dimension"] == OVERALL, 1 / 2, 1 / (2 * dimensions)))


def _evidence(series: pd.DataFrame) -> np.ndarray:
    """For each row, that of its whole series. Series of one length are done together, which is quick."""
    length = series.groupby(SERIES)["row"].transform("size")
    positive, vote, evidence = series["positive"].to_numpy(), series["vote"].to_numpy(), np.zeros(len(series))
    for n, places in length.groupby(length).indices.items():
        table = places.reshape(-1, n)
        evidence[table] = spells.evidence(positive[table], vote[table])[:, None]
    return evidence


def _changes(votes: pd.DataFrame) -> list[tuple[object, ...]]:
    """Cut one series wherever it changes. Each cut must be clear from the stretches on its two sides alone."""
    positive, vote, dates = (votes[column].to_numpy() for column in ("positive", "vote", "date"))
    seller, dimension, stake = (votes[column].iloc[0] for column in (*SERIES, "stake"))
    edges = np.flatnonzero(np.r_[True, dates[1:] != dates[:-1], True])  # A cut falls between two days.

    @cache
    def chance(start: int, stop: int) -> float:
        """At most this often would shuffled dates show the seller anything so clear."""
        return np.exp(-spells.evidence(positive[start:stop], vote[start:stop])) / stake

    def split(start: int, stop: int) -> list[int]:
        """Cut out the likeliest spell, and look again in each piece."""
        inside = edges[(start <= edges) & (edges <= stop)] - start
        if len(inside) < 3 or chance(start, stop) >= FALSE_ALARMS:
            return [start]
        spell = spells.likeliest_spell(positive[start:stop], vote[start:stop], inside)
        cuts = sorted({start + edge for edge in spell} - {start, stop}) or [step(start, stop)]
        return [cut for piece in zip([start, *cuts], [*cuts, stop], strict=True) for cut in split(*piece)]

    @cache
    def step(start: int, stop: int) -> int:
        inside = edges[(start < edges) & (edges < stop)] - start
        return start + spells.likeliest_step(positive[start:stop], vote[start:stop], inside)

    cuts = _settle([*split(0, len(votes)), len(votes)], step, chance)
    # The stretches were chosen by looking, so no cut is taken to be surer than the series as a whole.
    doubt = chance(0, len(votes))
    eves = np.append(dates - np.timedelta64(1, "D"), dates[-1])  # A stretch lasts until the next begins.
    return [
        (seller, dimension, 1 - max(doubt, chance(start, stop)), dates[start], dates[cut], eves[stop])
        for start, cut, stop in zip(cuts, cuts[1:], cuts[2:], strict=False)
    ]


def _settle(cuts: list[int], step: Callable[[int, int], int], chance: Callable[[int, int], float]) -> list[int]:
    """Move each cut to the best place between its neighbours, and drop the weakest until all are clear."""
    while inner := range(1, len(cuts) - 1):
        for i in inner:
            cuts[i] = step(cuts[i - 1], cuts[i + 1])
        doubt, weakest = max((chance(cuts[i - 1], cuts[i + 1]), i) for i in inner)
        if doubt < FALSE_ALARMS:
            break
        del cuts[weakest]
    return cuts


def _before_and_after(
    changes: pd.DataFrame, members: pd.DataFrame, expressions: pd.DataFrame, p: Parameters, prior: trust.Prior
) -> pd.DataFrame:
    """Trust on each side of each change, as the history would give it."""
    groups = members[["row", "status", "weight"]].assign(group=2 * members["change"] + members["later"])
    scores = score_groups(expressions, groups, p, prior).set_index(["group", "dimension"])["trust"]
    sides = {
        name: scores.reindex(pd.MultiIndex.from_arrays([2 * changes.index + later, changes["dimension"]])).to_numpy()
        for later, name in enumerate(["before", "after"])
    }
    return pd.DataFrame(sides, changes.index)


def _behind(changes: pd.DataFrame, members: pd.DataFrame, cast: pd.DataFrame, comments: pd.DataFrame) -> pd.DataFrame:
    """The complaints that follow a fall, or the praise that follows a rise, the most telling first."""
    parts = cast[["row", "dimension", "rating", "positive", "vote"]].rename(columns={"dimension": "mainly"})
    said = members[["change", "dimension", "later", "row"]].merge(parts, on="row")
    said = said[(said["dimension"] == OVERALL) | (said["dimension"] == said["mainly"])]
    before, after = (said["change"].map(changes[side]) for side in ("before", "after"))
    direction = np.sign(after - before)
    said = said.assign(push=direction * (said["positive"] - before * said["vote"]))

    # A dimension's part in the change is how much harder it pushes, for each vote cast, than it did before.
    cast_that_side = said.groupby(["change", "later"])["vote"].transform("sum")
    harder = (said["push"] / cast_that_side).where(said["later"], -said["push"] / cast_that_side)
    part = harder.groupby([said["change"], said["mainly"]]).sum().round(9).sort_values(ascending=False, kind="stable")
    mainly = part.reset_index("mainly").groupby("change")["mainly"].first()

    said = said.assign(telling=said["rating"] == direction)[said["later"]]
    each = said.groupby(["change", "row"]).agg(push=("push", "sum"), telling=("telling", "any")).round(9).reset_index()
    # Where no one complained, trust fell because the praise grew faint.
    each = each[each["telling"] == each.groupby("change")["telling"].transform("any")]
    each = each[(each["push"] > 0) == (each.groupby("change")["push"].transform("max") > 0)]
    each = each.merge(comments[["row", "comment"]], on="row").sort_values(["push", "comment"], ascending=[False, True])
    table = each.groupby("change").agg(comments=("row", "size"), example=("comment", "first"), rows=("row", tuple))
    return table.assign(mainly=mainly)
