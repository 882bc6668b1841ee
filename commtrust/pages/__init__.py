"""report.html and survey.html: single offline pages. Users' text goes in as JSON, and is only ever shown as text."""

from collections import defaultdict
from os import PathLike
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
import pandas as pd

from commtrust import display, reading, trust
from commtrust.paths import replacing
from commtrust.result import Result
from commtrust.study import Survey, is_example, summaries

# With many sellers each gets fewer of these, so that the report stays quick to write and to open.
QUOTES = 10_000
COMPARISONS = 10_000


def write_survey(result: Result, path: str | PathLike[str]) -> None:
    """The page that judges fill in. Even its source holds no seller's name and no score."""
    p = result.parameters
    survey = Survey.of(result.comments, p)
    hide = summaries.name_hider(result.comments, survey.codes)
    cards: dict[str, list[Any]] = {code: [] for code in survey.codes.values()}
    if p.survey_shows == "comments":
        for seller, comment in summaries.sample(result, survey.codes).itertuples(index=False):
            cards[survey.codes[seller]].append(hide(comment))
    else:
        for row in summaries.summaries(result, survey.codes).to_dict("records"):
            seller = row.pop("seller")
            for sign in ("positive", "negative"):
                row[sign] = [(hide(phrase), count) for phrase, count in row[sign]]
            cards[survey.codes[seller]].append(row | ({"about": hide(row["about"])} if p.K else {}))
    named = None if p.K else list(result.profiles["dimension"].unique())
    data = {"id": survey.id, "parts": survey.parts, "cards": cards, "shows": p.survey_shows, "dimensions": named}
    _write("survey.html", path, result, data=data)


def write_report(result: Result, path: str | PathLike[str]) -> None:
    """The result in plain words, for someone who will never open a notebook."""
    p, ranking, found = result.parameters, result.ranking, summaries.rated(result)
    ranked = ranking[ranking["evidence"]]
    colours = display.dimension_colours(result.profiles["dimension"].unique())
    reach, close = too_close(ranked, p.level)
    phrases = _phrases(found, result.comments, top=8 if len(ranked) <= 100 else 3)
    market = _phrases(found, result.comments, top=8, pooled=True)[""] if len(ranked) > 1 else []

    # Only the dimensions that a seller's buyers mention: most sellers of a large market have few.
    mentioned = result.profiles[result.profiles["positive"] + result.profiles["negative"] > 0].round(4)
    about = summaries.topics(found, ["seller", "dimension"]).rename("about") if p.K else None
    mentioned = mentioned.assign(about="") if about is None else mentioned.join(about, on=["seller", "dimension"])
    profiles = defaultdict(list)
    for seller, *row in _rows(mentioned, "seller", "dimension", "about", "trust", "lower", "upper", "weight"):
        profiles[seller].append(row)

    table = ranking.join(reading.platform_ratings(result.comments), on="seller")
    sellers = [
        [name, *row, profiles[name], phrases[name], close[at]]
        for at, (name, *row) in enumerate(
            _rows(table, "seller", "rank", "trust", "lower", "upper", "comments", "rating")
        )
    ]
    scale = result.comments.attrs.get("scale") if table["rating"].notna().any() else None
    data = {"sellers": sellers, "ranked": len(ranked), "reach": reach, "market": market, "scale": scale}
    data |= {"colours": colours, "marks": display.COLOURS}
    counts = {"summary": result.summary(), "statuses": result.comments["status"].value_counts()}
    prior = ranking.attrs["prior"]["mean"]
    _write("report.html", path, result, data=data, ranked=ranked, close=close, prior=prior, **counts)


def too_close(ranked: pd.DataFrame, level: float) -> tuple[int, dict[int, list[int]]]:
    """How many places apart sellers were compared, and for each position those that it cannot be told from.

    A difference is called when its central interval at `level` excludes 0.
    """
    close = defaultdict(list)
    reach = min(max(COMPARISONS // max(len(ranked), 1), 1), len(ranked) - 1)
    if reach > 0:
        upper, gap = np.divmod(np.arange(len(ranked) * reach), reach)
        pairs = np.array([upper, upper + gap + 1])[:, upper + gap + 1 < len(ranked)]
        better = trust.probability_better(ranked.iloc[pairs[0]], ranked.iloc[pairs[1]])
        for first, second in pairs.T[better < (1 + level) / 2].tolist():
            close[first].append(second)
            close[second].append(first)
    return reach, close


def _phrases(found: pd.DataFrame, comments: pd.DataFrame, top: int, pooled: bool = False) -> dict[str, list[Any]]:
    """By seller, or all under "": [rating, phrase, the comments that say it, [[seller if pooled, *excerpt], ...]]."""
    found = found.assign(group="" if pooled else found["seller"], source=found["seller"] if pooled else "")
    keys = ["group", "rating", "phrase"]
    found = found.drop_duplicates([*keys, "row"])
    chosen = summaries.commonest(found, keys[:2], top)
    each = min(max(QUOTES // max(len(chosen), 1), 1), 10)
    quoted = found.merge(chosen[keys]).sample(frac=1, random_state=0).groupby(keys).head(each)
    quoted = quoted.merge(comments[["row", "comment"]])
    quotes = defaultdict(list)
    columns = [*keys, "source", "comment", *display.EDGES]
    for group, rating, phrase, source, comment, *edges in _rows(quoted, *columns):
        spans = display.spans_of(edges, rating)
        quotes[group, rating, phrase].append([source, *summaries.excerpt(comment, spans, 130 if each > 1 else 45)])
    phrases = defaultdict(list)
    for group, rating, phrase, count in _rows(chosen, *keys, "count"):
        phrases[group].append([rating, phrase, count, quotes[group, rating, phrase]])
    return phrases


def _rows(table: pd.DataFrame, *columns: str) -> list[list[Any]]:
    """Plain values, with None for the missing ones, which JSON can hold."""
    return table[list(columns)].to_numpy(object, na_value=None).tolist()


def _write(template: str, path: str | PathLike[str], result: Result, **values: Any) -> None:
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    pages.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":"), "allow_nan": False}
    p = result.parameters
    page = pages.get_template(template).render(p=p, simulated=is_example(result), **values)
    with replacing(Path(path)) as partial:
        partial.write_text(page.replace("</style>", f"{display.font_face(page)}</style>", 1), "utf-8", newline="\n")
