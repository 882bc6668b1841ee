"""Themes as the report lists them: the market's, each seller's, and how often each was heard as time went on."""

import pandas as pd

from commtrust.domains import OTHER
from commtrust.result import Result
from commtrust.themes.tables import best_first

STRETCHES, LEAST_COMMENTS = 6, 25  # A trend has at most so many stretches, each of about this many comments or more.
TRENDING = 5  # A theme in fewer comments has no trend.


def numbered(result: Result) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The market's themes, and the rated expressions. A `kind` of opinion is one theme on one dimension."""
    themes = result.themes()[["theme", "rating", "dimension", "verdict", "example"]]
    found = result.found_themes.said.merge(themes[["theme", "rating"]].reset_index(names="number"))
    found["dimension"] = found["dimension"].astype("str").fillna(OTHER)
    return themes, found.assign(kind=found.groupby(["number", "dimension"]).ngroup())


def of_sellers(result: Result, found: pd.DataFrame, dated: pd.DataFrame) -> pd.DataFrame:
    """Each seller's themes with their `cost`, the costliest first, and bare verdicts last."""
    keys = ["seller", "number"]
    table = best_first(found).drop_duplicates(keys).join(tally(found, dated), on=keys)
    table = table.join(result.found_themes.costs, on=["seller", "theme"])
    table["cost"] = (100 * table["cost"].astype(float)).where(table["rating"] < 0).fillna(0).round(3)
    table = table.sort_values(["verdict", "cost", "comments", "number"], ascending=[True, False, False, True])
    table["example"] = table["clause"].where(table["rating"] < 0)
    return table[["seller", "number", "rating", "verdict", "comments", "cost", "trend", "example"]]


def tally(found: pd.DataFrame, dated: pd.DataFrame) -> pd.DataFrame:
    """By seller and theme: the `comments` that hold it, and as a `trend`, how many of them are in each stretch."""
    keys = ["seller", "number"]
    said = found[[*keys, "row"]].drop_duplicates().merge(dated[["row", "stretch"]], how="left")
    table = said.groupby(keys).size().to_frame("comments")
    counts = said.groupby([*keys, "stretch"]).size().unstack(fill_value=0)
    counts = counts.reindex(table.index[table["comments"] >= TRENDING], columns=range(STRETCHES), fill_value=0)
    return table.assign(trend=pd.Series(counts.to_numpy().tolist(), counts.index, dtype=object))


def in_stretches(comments: pd.DataFrame) -> pd.DataFrame:
    """Each seller's dated comments, cut by date into equal parts. A quiet month's share would be mostly luck."""
    dated = comments[["seller", "row", "date"]].dropna()
    dates = dated.groupby("seller")["date"]
    size = dates.transform("size")
    parts = (size // LEAST_COMMENTS).clip(1, STRETCHES)
    return dated.assign(stretch=((dates.rank(method="min") - 1) * parts // size).astype(int))


def stretches(dated: pd.DataFrame) -> pd.DataFrame:
    return dated.groupby(["seller", "stretch"])["date"].agg(since="min", until="max", comments="size").reset_index()
