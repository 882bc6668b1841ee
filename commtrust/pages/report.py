"""A result as the tables that report.html shows. Scores are out of 100, and a seller is its place in the ranking.

What the first screen needs is plain JSON. The rest is in compressed packs, each opened when one of its sellers is.
"""

import gzip
import json
from base64 import b64encode
from collections.abc import Sequence
from typing import Any, NamedTuple

import pandas as pd

from commtrust import reading, trust
from commtrust.errors import InputError
from commtrust.pages import quotes
from commtrust.result import Result
from commtrust.study import summaries
from commtrust.time import history
from commtrust.trust.intervals import Belief

HEATMAP = 8  # The most dimensions in the heatmap.
THEMES = 12  # Named for each seller, dimension and sign. The rest are shown together.
BEHIND = 30  # Comments quoted for a change.
TRACED = 30  # A seller with fewer comments has its history overall, and not by dimension.
PACK = 300_000  # Characters in a pack, roughly.
SCORES = ["trust", "lower", "upper"]
THEME = ["dimension", "rating", "theme"]


class Contents(NamedTuple):
    data: dict[str, Any]
    packs: list[str]
    text: str  # All that the page may show of what users wrote.


def contents(result: Result) -> Contents:
    p, found = result.parameters, summaries.themed(result)
    dates, past, changes, undated = _over_time(result)
    used = result.comments[result.comments["status"] == "used"]
    used = used.reindex(columns=["row", "seller", "comment", "rating", "language", "repeat"])
    used["date"] = dates.reindex(used["row"]).to_numpy()

    profiles = _profiles(result, found)
    themes, found = _themes(found, used)
    comments = quotes.quoted(used, found, changes["rows"].explode().dropna().tolist())
    dimensions = _dimensions(result, profiles, found)
    sellers = _sellers(result, found, themes, comments)

    # Discovered for each seller alone, "dimension 1" means something different for each.
    shared = not (p.K and p.per_seller) or len(sellers) == 1
    heat = dimensions.nlargest(HEATMAP if shared else 0, "comments").sort_index()["name"].tolist()
    cells = profiles.pivot(index="seller", columns="dimension", values="trust").reindex(sellers["name"], columns=heat)
    traced = sellers.loc[sellers["comments"] >= TRACED, "name"]
    details = {
        "profiles": profiles,
        "themes": themes,
        "history": past[(past["dimension"] == history.OVERALL) | past["seller"].isin(traced)],
        "comments": comments[["seller", "row", "date", "rating", "language", "repeat", "copies", "pieces", "themes"]],
    }
    place = pd.Series(sellers.index, sellers["name"])
    data = {
        "sellers": _columns(sellers, place),
        "heat": [{"name": name, "scores": _values(cells[name])} for name in heat],
        "dimensions": _columns(dimensions, place),
        "themes": _columns(_market_themes(found, place, shared), place),
        "history": _columns(_average(past, shared), place),
        "changes": _columns(changes, place),
        "repeats": _columns(result.repeats().round(1), place),
        "dates": _values(dates.agg(["min", "max"])) if len(dates) else None,
        "period": past.attrs.get("period"),
        "undated": undated,
        "shared": shared,
        "scale": reading.scale(result.comments),
        "discounts": p.discount_repeats and "repeat" in result.comments,
        "level": p.level,
        "uncomplaining": _uncomplaining(result),
    }
    text = "".join([*sellers["name"], *dimensions["name"], *themes["theme"].dropna(), *comments["comment"].tolist()])
    return Contents(data, _packs(details, sellers["pack"], place), text)


def _sellers(result: Result, found: pd.DataFrame, themes: pd.DataFrame, comments: pd.DataFrame) -> pd.DataFrame:
    ranking, p = result.ranking.set_index("seller"), result.parameters
    a, b = Belief.of(ranking).shape()  # From these the page finds the probability that one seller is the better.
    complaints = themes[(themes["rating"] < 0) & (themes["comments"] > 1)].dropna(subset="theme")
    table = _points(ranking[["rank", "evidence", "comments", *SCORES]]).assign(
        a=a.round(5),
        b=b.round(5),
        prior=trust.prior_share(result.profiles, trust.prior_of(result.ranking), p).round(4),
        stars=reading.platform_ratings(result.comments).round(5),
        complaining=found[found["rating"] < 0].groupby("seller")["row"].nunique(),
        complaint=complaints.groupby("seller")["own"].first(),
        quoted=comments.groupby("seller")["copies"].sum(),
    )
    table = table.join(result.likely_ranks()).fillna({"complaining": 0, "quoted": 0})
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
    """Only the dimensions that a seller's buyers mention: most sellers of a large market have few."""
    keys = ["seller", "dimension"]
    profiles = result.profiles.drop(columns="comments").join(_counts(found, keys), on=keys, how="inner")
    a, b = Belief.of(profiles).shape()
    table = _points(profiles[[*keys, *SCORES, "comments", "complaining"]])
    table = table.assign(weight=profiles["weight"].round(3), a=a.round(4), b=b.round(4))
    return table.join(summaries.topics(found, keys).rename("about"), on=keys) if result.parameters.K else table


def _dimensions(result: Result, profiles: pd.DataFrame, found: pd.DataFrame) -> pd.DataFrame:
    """A dimension's `average` is over the sellers whose buyers mention it."""
    table = pd.DataFrame(index=pd.Index(result.profiles["dimension"].unique()))
    table = table.join(_counts(found, ["dimension"]), how="inner").rename_axis("name")
    table["average"] = profiles.groupby("dimension")["trust"].mean().round(1)
    if result.parameters.K:
        table["about"] = summaries.topics(found, ["dimension"])
    return table.reset_index()


def _counts(found: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """In each group, how many comments hold an opinion, and how many a complaint."""
    rows = found[by].assign(comments=found["row"], complaining=found["row"].where(found["rating"] < 0))
    return rows.groupby(by).nunique()


def _themes(found: pd.DataFrame, used: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each seller's themes, commonest first, and the expressions with the `number` of theirs in that list.

    A seller's page shows a theme by its `own` name. Links and comparisons go by the market's, which is `theme`.
    """
    keys = ["seller", *THEME]
    counts = found.groupby(keys).agg(own=("own", "first"), comments=("row", "nunique")).reset_index()
    counts = counts.sort_values("comments", ascending=False, kind="stable")
    read = used["seller"].value_counts()
    elsewhere = counts.groupby(THEME)["comments"].transform("sum") - counts["comments"]
    counts["others"] = (elsewhere / (len(used) - counts["seller"].map(read).astype(float))).round(4)

    named = counts.groupby(keys[:-1]).head(THEMES)
    rare = found[keys].merge(named[keys], how="left", indicator=True)["_merge"].eq("left_only").to_numpy()
    rest = found[rare].groupby(keys[:-1])["row"].nunique().rename("comments").reset_index()
    themes = pd.concat([named, rest], ignore_index=True)
    numbered = themes[keys].assign(number=themes.groupby("seller").cumcount())
    numbers = found[keys].assign(theme=found["theme"].mask(rare)).merge(numbered, how="left")["number"]
    return themes, found.assign(number=numbers.to_numpy())


def _market_themes(found: pd.DataFrame, place: pd.Series, shared: bool) -> pd.DataFrame:
    """The commonest themes of each sign, each with the five sellers who hear it most: [seller, comments]."""
    keys = THEME if shared else THEME[1:]
    each = found.groupby([*keys, "seller"])["row"].nunique().rename("comments").reset_index()
    totals = each.groupby(keys)["comments"].sum().reset_index().sort_values("comments", ascending=False, kind="stable")
    chosen = totals.groupby(keys[:-1]).head(8)
    most = each.merge(chosen[keys]).sort_values("comments", ascending=False, kind="stable").groupby(keys).head(5)
    pairs = zip(most["seller"].map(place).tolist(), most["comments"].tolist(), strict=True)
    listed = most.assign(sellers=pd.Series(list(pairs), most.index, dtype=object)).groupby(keys)["sellers"].agg(list)
    return chosen.join(listed, on=keys)


def _over_time(result: Result) -> tuple[pd.Series, pd.DataFrame, pd.DataFrame, str | None]:
    """Each row's date, the history and the changes. If there are none, the reason comes last."""
    dates = pd.Series(dtype="datetime64[us]")
    past = pd.DataFrame(columns=history.COLUMNS).astype(dict.fromkeys(SCORES, float))
    changes = pd.DataFrame(columns=["seller", "rows"])
    try:
        dates = history.dated(result.comments).set_index("row")["date"]
        if dates.empty:
            return dates, past, changes, "These comments have no dates."
        past, changes = _points(result.history()), _points(result.changes(), ["before", "after"])
    except InputError as error:
        return dates, past, changes, str(error)
    return dates, past, changes.drop(columns="example").assign(rows=[rows[:BEHIND] for rows in changes["rows"]]), None


def _average(past: pd.DataFrame, shared: bool) -> pd.DataFrame:
    """In each period, the mean score of the sellers who had comments in it."""
    past = past if shared else past[past["dimension"] == history.OVERALL]
    periods = past.groupby(["dimension", "period"]).agg(trust=("trust", "mean"), comments=("comments", "sum"))
    return periods.round({"trust": 1}).reset_index()


def _packs(details: dict[str, pd.DataFrame], pack_of: pd.Series, place: pd.Series) -> list[str]:
    packs: list[dict[str, Any]] = [{} for _ in range(pack_of.nunique())]
    by_name = pack_of.set_axis(place.index)
    for name, table in details.items():
        for pack, part in table.groupby(table["seller"].map(by_name).to_numpy()):
            packs[pack][name] = _columns(part, place)
    texts = (json.dumps(pack, ensure_ascii=False, separators=(",", ":"), allow_nan=False) for pack in packs)
    return [b64encode(gzip.compress(text.encode(), 5, mtime=0)).decode() for text in texts]


def _points(table: pd.DataFrame, columns: Sequence[str] = SCORES) -> pd.DataFrame:
    """Rounded here and nowhere else, so that the page agrees with the tables."""
    return table.assign(**{column: (100 * table[column]).round(1) for column in columns})


def _columns(table: pd.DataFrame, place: pd.Series) -> dict[str, list[Any]]:
    """A list for each column, which compresses better than a list for each row."""
    return {name: _values(column.map(place) if name == "seller" else column) for name, column in table.items()}


def _values(column: pd.Series) -> list[Any]:
    """What JSON can hold: dates as text, and None for the missing."""
    if pd.api.types.is_datetime64_any_dtype(column):
        column = pd.Series(column.to_numpy("datetime64[D]").astype(str), column.index).where(column.notna())
    return column.astype(object).where(column.notna(), None).tolist()
