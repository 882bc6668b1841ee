"""Whole comments for a page: which ones fit, and each cut into pieces round its opinion words."""

from collections import defaultdict
from collections.abc import Collection

import numpy as np
import pandas as pd

from commtrust import display
from commtrust.preprocessing.repeats import COPIED_TEXT

ROOM = 9_000_000  # Characters of comments in one report.
OVERHEAD = 30  # What a comment's date, stars and marks cost, in characters.
COMPLAINTS_FIRST = 3  # Where room is short, a theme of complaint keeps this many comments for one of praise.


def languages(comments: pd.DataFrame) -> pd.Series:
    """The language tag of each Hindi comment, and "" for the others."""
    return comments["language"].astype("str").where(comments["language"].isin(["hi", "hi-Latn"]), "")


def quoted(comments: pd.DataFrame, found: pd.DataFrame, wanted: Collection[int]) -> pd.DataFrame:
    """The comments that fit, newest first, with their `pieces` and `kinds`. The `wanted` rows have first claim.

    In `pieces`, each marked word is a pair of its text and its kind of opinion. Copies of a text are quoted once.
    """
    comments = comments.sort_values(["date", "row"], ascending=[False, True]).assign(copies=1)
    comments["wanted"] = comments["row"].isin(wanted)
    copied = comments[(comments["repeat"] == COPIED_TEXT) & ~comments["wanted"]]
    comments.loc[copied.index, "copies"] = copied.groupby(["seller", "comment"])["row"].transform("size")
    kept = _fitting(comments.drop(copied.index[copied.duplicated(["seller", "comment"])]), found)

    spans: dict[int, list[display.Span]] = defaultdict(list)
    kinds: dict[int, set[int]] = defaultdict(set)
    marks = found[found["row"].isin(kept["row"])].reindex(columns=["row", "kind", *display.EDGES])
    for row, kind, *edges in marks.astype("Int64").fillna(-1).to_numpy(int).tolist():
        kinds[row].add(kind)
        spans[row] += [(start, end, kind) for start, end in zip(edges[::2], edges[1::2], strict=True) if start >= 0]
    rows = kept["row"].tolist()
    pieces = [_pieces(comment, spans[row]) for row, comment in zip(rows, kept["comment"].tolist(), strict=True)]
    return kept.assign(pieces=pieces, kinds=[sorted(kinds[row]) for row in rows], language=languages(kept))


def _fitting(comments: pd.DataFrame, found: pd.DataFrame) -> pd.DataFrame:
    """Each theme of each seller gets its newest comment, then its second, and so on until the room is full."""
    said = comments[["row"]].merge(found[["row", "seller", "kind", "rating"]].drop_duplicates(), on="row")
    turn = said.groupby(["seller", "kind"]).cumcount() + 1
    turn = turn.where(said["rating"] < 0, turn * COMPLAINTS_FIRST).groupby(said["row"]).min()
    turn = comments["row"].map(turn).fillna(np.inf).mask(comments["wanted"] | (comments["copies"] > 1), 0)
    # Within a turn, the sellers take turns too.
    queue = pd.DataFrame({"turn": turn, "place": turn.groupby([comments["seller"], turn]).cumcount()})
    size = (comments["comment"].str.len() + OVERHEAD)[queue.sort_values(["turn", "place"]).index]
    return comments[(size.cumsum() <= ROOM)[comments.index]]


def _pieces(comment: str, spans: list[display.Span]) -> list[str | tuple[str, int]]:
    cut = display.pieces(comment, spans)
    return [piece if kind is None else (piece, kind) for piece, kind in cut if piece]
