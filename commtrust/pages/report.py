"""A result as the tables that report.html shows. Scores are out of 100, and a seller is its place in the ranking.

What the first screen needs is plain JSON. The rest is in compressed packs, each opened when one of its sellers is.
"""

import gzip
import json
from base64 import b64encode
from functools import partial
from math import floor, log10
from typing import Any

import pandas as pd

from commtrust import reading, trust
from commtrust.errors import InputError
from commtrust.pages import quotes, themes
from commtrust.result import Result
from commtrust.study import summaries
from commtrust.time import history
from commtrust.trust.intervals import Belief

HEATMAP = 8  # The most dimensions in the heatmap.
BEHIND = 30  # Comments quoted for a change.
TRACED = 30  # A seller with fewer comments has its history overall, and not by dimension.
PACK = 300_000  # Characters in a pack, roughly.
NOTES = ["rating", "language", "repeat"]  # Shown with a comment. Its buyer never is.
CELL = ["trust", "borrowed", "comments"]  # What the heatmap needs.


def contents(result: Result) -> dict[str, Any]:
    """The page's `data` and `packs`, and as `text` all that it may show of what users wrote."""
    p, (market, found) = result.parameters, themes.numbered(result)
    largest = result.ranking["trust"].abs().max()
    digits = max(0, 2 - floor(log10(largest))) if p.score and largest > 0 else 1
    points = partial(_points, scale=1 if p.score else 100, digits=digits)  # A user's score keeps its own scale.

    past, changes, untimed = _over_time(result)
    used = result.comments.query("status == 'used'").reindex(columns=["row", "seller", "comment", *NOTES])
    used = used.merge(history.dated(result.comments)[["row", "date"]], how="left")
    comments = quotes.quoted(used, found, changes["rows"].explode().dropna().tolist())

    # The market's trends are those of one seller that has every comment.
    dated, pooled = themes.in_stretches(used), themes.in_stretches(used.assign(seller=""))
    market = market.join(themes.tally(found.assign(seller=""), pooled).droplevel("seller"))
    heard = themes.of_sellers(result, found, dated)
    sellers, profiles = points(_sellers(result, found, heard, comments)), points(_profiles(result, found))
    dimensions, shared = _dimensions(result, profiles, found), trust.shared_dimensions(result.profiles, p)
    traced = sellers.loc[sellers["comments"] >= TRACED, "name"]
    details = {
        "profiles": profiles,
        "themes": heard.drop(columns=["rating", "verdict"]),
        "kinds": found.groupby(["seller", "kind"])["row"].nunique().rename("comments").reset_index(),
        "stretches": themes.stretches(dated),
        "history": points(past[(past["dimension"] == history.OVERALL) | past["seller"].isin(traced)]),
        "comments": comments[["seller", "row", "date", *NOTES, "copies", "pieces", "kinds"]],
    }
    tables = {
        "sellers": sellers,
        "dimensions": dimensions,
        "themes": market,
        "kinds": found.groupby("kind")[["number", "dimension"]].first(),
        "stretches": themes.stretches(pooled).drop(columns="seller"),
        "history": _average(points(past), shared),
        "changes": points(changes),
        "repeats": result.repeats().round(1),
    }
    place = pd.Series(sellers.index, sellers["name"])
    heat = dimensions.nlargest(HEATMAP if shared else 0, "comments").sort_index()["name"]
    # The heatmap shows fewer digits, and would be off by one if it rounded twice.
    cells = points(result.profiles, digits=digits + 2).set_index(["dimension", "seller"])[CELL]
    data = {name: _columns(table, place) for name, table in tables.items()} | {
        "heat": [{"name": name, "cells": _columns(cells.loc[name].reindex(place.index), place)} for name in heat],
        "period": past.attrs.get("period"),
        "untimed": untimed,
        "shared": shared,
        "scale": reading.scale(result.comments),
        "discounts": p.discount_repeats,
        "level": p.level,
        "digits": digits,
        "own": bool(p.score),
        "uncomplaining": None if p.score else _uncomplaining(result),
    }
    text = "".join([*sellers["name"], *dimensions["name"], *market["theme"], *used["comment"].tolist()])
    return {"data": data, "packs": _packs(details, sellers["pack"], place), "text": text}


def _sellers(result: Result, found: pd.DataFrame, heard: pd.DataFrame, comments: pd.DataFrame) -> pd.DataFrame:
    ranking, p = result.ranking.set_index("seller"), result.parameters
    a, b = Belief.of(ranking).shape()  # From these the page finds the probability that one seller is the better.
    complaints = heard[(heard["rating"] < 0) & (heard["comments"] > 1) & ~heard["verdict"]]
    table = ranking[["rank", "comments", "trust", "lower", "upper"]].assign(
        evidence=ranking["evidence"] & ranking["trust"].notna(),
        a=a.round(5),
        b=b.round(5),
        borrowed=trust.prior_share(result.profiles, trust.prior_of(result.ranking), p),
        stars=reading.platform_ratings(result.comments).round(5),
        complaining=found[found["rating"] < 0].groupby("seller")["row"].nunique(),
        complaint=complaints.groupby("seller")["number"].first(),
        quoted=comments.groupby("seller")["copies"].sum(),
    )
    table = (table if p.score else table.join(result.likely_ranks())).fillna({"complaining": 0, "quoted": 0})
    size = (comments["comment"].str.len() + quotes.OVERHEAD).groupby(comments["seller"]).sum()
    filled = (size.reindex(table.index, fill_value=0) + 500).cumsum() // PACK
    return table.assign(pack=filled.factorize()[0]).rename_axis("name").reset_index()


def _uncomplaining(result: Result) -> int | None:
    """The score that this market's comments with no complaint would give. None if praise is a whole vote."""
    cast = trust.votes(result.expressions, result.parameters, result.comments)
    pleased = cast[~cast["row"].isin(cast.loc[cast["rating"] < 0, "row"])]
    score = round(100 * pleased["positive"].sum() / pleased["vote"].sum()) if pleased["vote"].any() else 100
    return score if score < 100 else None


def _profiles(result: Result, found: pd.DataFrame) -> pd.DataFrame:
    keys, (a, b) = ["seller", "dimension"], Belief.of(result.profiles).shape()
    table = result.profiles[[*keys, "trust", "lower", "upper", "borrowed", "weight"]].assign(a=a.round(4), b=b.round(4))
    table = table.join(_counts(found, keys), on=keys).fillna({"comments": 0, "complaining": 0})
    return table.join(summaries.topics(found, keys).rename("about"), on=keys) if result.parameters.K else table


def _dimensions(result: Result, profiles: pd.DataFrame, found: pd.DataFrame) -> pd.DataFrame:
    """Those that someone mentions. A dimension's `average` is over the sellers whose buyers do."""
    table = pd.DataFrame(index=pd.Index(profiles["dimension"].unique()))
    table = table.join(_counts(found, ["dimension"]), how="inner").rename_axis("name")
    table["average"] = profiles[profiles["comments"] > 0].groupby("dimension")["trust"].mean().round(6)
    if result.parameters.K:
        table["about"] = summaries.topics(found, ["dimension"])
    return table.reset_index()


def _counts(found: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """In each group, how many comments hold an opinion, and how many a complaint."""
    rows = found[by].assign(comments=found["row"], complaining=found["row"].where(found["rating"] < 0))
    return rows.groupby(by).nunique()


def _over_time(result: Result) -> tuple[pd.DataFrame, pd.DataFrame, str | None]:
    """The history and the changes. If there are none, the reason comes last."""
    nothing = pd.DataFrame(columns=history.COLUMNS), pd.DataFrame(columns=["seller", "rows"])
    if history.dated(result.comments).empty:
        return *nothing, "These comments have no dates."
    try:
        past, changes = result.history(), result.changes()
    except InputError as error:
        return *nothing, str(error)
    return past, changes.drop(columns="example").assign(rows=[rows[:BEHIND] for rows in changes["rows"]]), None


def _average(past: pd.DataFrame, shared: bool) -> pd.DataFrame:
    """In each period, the mean score of the sellers who had comments in it."""
    past = past if shared else past[past["dimension"] == history.OVERALL]
    return past.groupby(["dimension", "period"]).agg({"trust": "mean", "comments": "sum"}).round(6).reset_index()


def _packs(details: dict[str, pd.DataFrame], pack_of: pd.Series, place: pd.Series) -> list[str]:
    packs: list[dict[str, Any]] = [{} for _ in range(pack_of.nunique())]
    by_name = pack_of.set_axis(place.index)
    for name, table in details.items():
        for pack, part in table.groupby(table["seller"].map(by_name).to_numpy()):
            packs[pack][name] = _columns(part, place)
    texts = (json.dumps(pack, ensure_ascii=False, separators=(",", ":"), allow_nan=False) for pack in packs)
    return [b64encode(gzip.compress(text.encode(), 5, mtime=0)).decode() for text in texts]


def _points(table: pd.DataFrame, scale: int, digits: int) -> pd.DataFrame:
    """Rounded here, so that the page agrees with the tables."""
    scores = table.filter(["trust", "lower", "upper", "before", "after"]).astype(float) * scale
    return table.assign(**scores.round(digits), **table.filter(["borrowed", "weight"]).astype(float).round(3))


def _columns(table: pd.DataFrame, place: pd.Series) -> dict[str, list[Any]]:
    """A list for each column, which compresses better than a list for each row."""
    return {name: _values(column.map(place) if name == "seller" else column) for name, column in table.items()}


def _values(column: pd.Series) -> list[Any]:
    """What JSON can hold: dates as text, and None for the missing."""
    if pd.api.types.is_datetime64_any_dtype(column):
        column = pd.Series(column.to_numpy("datetime64[D]").astype(str), column.index).where(column.notna())
    return column.astype(object).where(column.notna(), None).tolist()
