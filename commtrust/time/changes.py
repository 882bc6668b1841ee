"""The clear changes in sellers' trust: who, on what, when, from what to what, and the comments behind each."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from commtrust import trust
from commtrust.time import spells
from commtrust.time.history import OVERALL, dated, score_groups, series_name
from commtrust.trust.prior import by_comment

DAY = "datetime64[us]"
TYPES = {
    **{"seller": "str", "dimension": "str", "date": DAY, "before": float, "after": float, "probability": float},
    **{"lasting": bool, "size": int, "ended": bool, "since": DAY, "until": DAY},
    **{"mainly": "str", "comments": int, "example": "str", "rows": object},
}
COLUMNS = list(TYPES)
FALSE_ALARMS = 0.05  # At most this share of the sellers who never changed are listed, on any dimension at any date.
FEW, BRIEF = 10, np.timedelta64(28, "D")  # A stretch with fewer comments is a blip, as is one that ends sooner.
SOON, AT_MOST = np.timedelta64(91, "D"), np.timedelta64(365, "D")  # Quoted comments come so soon after the change.
SERIES = ["seller", "dimension"]


class Stretch(NamedTuple):
    """Votes with no change among them, and the chance that luck alone parted them from their neighbours."""

    votes: pd.Index
    date: np.datetime64
    until: np.datetime64
    chance: float
    ended: bool


def find(market: trust.Market) -> pd.DataFrame:
    """The newest first. Trust was `before` from `since` on, and `after` from `date` to `until`."""
    series = _series(market, dated(market.comments))
    suspects = series[_evidence(series) > np.log(1 / (FALSE_ALARMS * series["stake"]))]
    found = [
        (*name, before.votes, before.date, *after, lasting)
        for name, votes in suspects.groupby(SERIES)
        for before, after, lasting in _changes(votes)
    ]
    if not found:
        return pd.DataFrame(columns=COLUMNS).astype(TYPES)
    changes = pd.DataFrame(found, columns=[*SERIES, "earlier", "since", *Stretch._fields, "lasting"])
    places = pd.concat({0: changes["earlier"], 1: changes["votes"]}, names=["later", "change"]).explode().astype(int)
    members = series.loc[places].set_axis(places.index).reset_index()

    said = _pushes(members, market.cast)
    changes = changes.join([_before_and_after(members, market), _mainly(said), _quoted(said, market.comments)])
    changes = changes.assign(probability=1 - changes["chance"], size=changes["votes"].map(len))
    changes["rows"] = [rows if isinstance(rows, tuple) else () for rows in changes["rows"]]  # Ratings have no words.
    changes = changes.fillna({"comments": 0, "example": ""})[COLUMNS].astype(TYPES)
    return changes.sort_values(["date", *SERIES], ascending=[False, True, True], ignore_index=True)


def for_spreadsheets(changes: pd.DataFrame) -> pd.DataFrame:
    """With the hundred most telling `rows` as text, since a cell holds neither a list nor much more."""
    return changes.assign(rows=pd.array([", ".join(map(str, rows[:100])) for rows in changes["rows"]], "str"))


def _series(market: trust.Market, read: pd.DataFrame) -> pd.DataFrame:
    """Each seller's votes in order of date, overall and on each dimension, with a row for each comment."""
    overall = by_comment(market.cast, ["seller"]).assign(dimension=OVERALL)
    votes = pd.concat([overall, market.alone.assign(dimension=series_name(market.alone["dimension"]))]).round(9)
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


def _changes(votes: pd.DataFrame) -> list[tuple[Stretch, Stretch, bool]]:
    """One series' stretches before and after each change, and whether it lasted. Blips are taken out first."""
    blips = []
    while True:
        stretches = _stretches(votes)
        few = [each for each in stretches if len(each.votes) < FEW]
        brief = [each for each in stretches[1:-1] if votes.at[each.votes[-1], "date"] - each.date < BRIEF]
        blip = min(few + brief, key=lambda stretch: len(stretch.votes), default=None)
        if blip is None or 2 * len(blip.votes) >= len(votes):
            break
        blips.append(blip._replace(until=votes.at[blip.votes[-1], "date"]))
        votes = votes.drop(blip.votes)
    around = [next((each for each in stretches if blip.date <= each.until), stretches[-1]) for blip in blips]
    lasting = [(*pair, True) for pair in pairwise(stretches)]
    return lasting + [(*pair, False) for pair in zip(around, blips, strict=True)]


def _stretches(votes: pd.DataFrame) -> list[Stretch]:
    """Cut one series wherever it changes. Each cut must be clear from the stretches on its two sides alone."""
    positive, vote, dates = (votes[column].to_numpy() for column in ("positive", "vote", "date"))
    stake = votes["stake"].iloc[0]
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
    chances = [max(doubt, chance(start, stop)) for start, stop in zip(cuts, cuts[2:], strict=False)]
    sides = zip(pairwise(cuts), [next(iter(chances), 1), *chances], strict=True)  # The first has only the one after it.
    return [Stretch(votes.index[a:b], dates[a], eves[b], own, b < len(votes)) for (a, b), own in sides]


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


def _before_and_after(members: pd.DataFrame, market: trust.Market) -> pd.DataFrame:
    """Trust on each side of each change. The sides are known to differ, so they need only a light prior."""
    light = market._replace(p=market.p.model_copy(update={"m": market.p.m or trust.PAPER_M})).fitted()
    members = members.assign(seller=2 * members["change"] + members["later"])
    scores = score_groups(light.regrouped(members), members).rename(columns={"group": "seller"})
    sides = members.drop_duplicates("seller").merge(scores, on=SERIES)
    return sides.pivot(index="change", columns="later", values="trust").set_axis(["before", "after"], axis=1)


def _pushes(members: pd.DataFrame, votes: pd.DataFrame) -> pd.DataFrame:
    """The `votes` of each change's comments, with how hard each `push`es the way that the change went."""
    sums = members.groupby(["later", "change"])[["positive", "vote"]].sum()
    level = sums["positive"] / sums["vote"]
    said = members[["change", "dimension", "later", "row", "date"]].merge(votes.rename(columns={"dimension": "on"}))
    said = said[(said["dimension"] == OVERALL) | (said["dimension"] == series_name(said["on"]))]
    direction, before = said["change"].map(np.sign(level[1] - level[0])), said["change"].map(level[0])
    return said.assign(direction=direction, push=direction * (said["positive"] - before * said["vote"]))


def _mainly(said: pd.DataFrame) -> pd.Series:
    """The dimension that pushes hardest, for each vote cast, beyond what it did before."""
    harder = said["push"] / said.groupby(["change", "later"])["vote"].transform("sum") * np.where(said["later"], 1, -1)
    part = harder.groupby([said["change"], series_name(said["on"]).fillna(OVERALL).rename("mainly")]).sum().round(9)
    return part.sort_values(ascending=False, kind="stable").reset_index("mainly").groupby("change")["mainly"].first()


def _quoted(said: pd.DataFrame, comments: pd.DataFrame) -> pd.DataFrame:
    """The complaints that came with a fall, or the praise that came with a rise, the most telling first."""
    said = said[said["later"] == 1]
    dates = said.groupby("change")["date"]
    age, among_first = said["date"] - dates.transform("min"), dates.rank(method="dense") <= FEW
    said = said[said["on"].notna() & (age <= np.where(among_first, AT_MOST, SOON))]
    said = said.assign(telling=said["rating"] == said["direction"])
    each = said.groupby(["change", "row"]).agg(push=("push", "sum"), telling=("telling", "any")).round(9).reset_index()
    # Where no one complained, trust fell because the praise grew faint.
    each = each[each["telling"] == each.groupby("change")["telling"].transform("any")]
    each = each[(each["push"] > 0) == (each.groupby("change")["push"].transform("max") > 0)]
    each = each.merge(comments[["row", "comment"]]).sort_values(["push", "comment"], ascending=[False, True])
    return each.groupby("change").agg(comments=("row", "size"), example=("comment", "first"), rows=("row", tuple))
