"""report.html and survey.html: single offline pages. Users' text goes in as JSON, and is only ever shown as text."""

import json
from os import PathLike
from pathlib import Path
from typing import Any

import jinja2

from commtrust import display, own_steps, trust
from commtrust.pages import quotes, report
from commtrust.parameters import OWN_STEPS
from commtrust.paths import replacing
from commtrust.result import Result
from commtrust.study import Survey, is_example, summaries


def write_report(result: Result, path: str | PathLike[str], source: str | PathLike[str] | None = None) -> None:
    """The result for someone who will never open a notebook. It names the `source` file, but not its folder."""
    p, warmth = result.parameters, result.expressions.get("warmth")
    _write(
        "report.html",
        path,
        result,
        **report.contents(result),
        source=Path(source).name if source else None,
        summary=result.summary(),
        statuses=result.comments["status"].value_counts(),
        ranked=result.ranking[result.ranking["evidence"]],
        prior=trust.prior_of(result.ranking),
        own={step: own_steps.label(step, p).partition("=")[2] for step in OWN_STEPS if getattr(p, step)},
        profiled=result.profiles.groupby("seller")["expected"].nunique().gt(1).any(),  # A run of 0.2.0 was not.
        vote_of=trust.vote_of,
        graded=warmth is not None and warmth[result.expressions["rating"] > 0].lt(1).any(),
    )


def write_survey(result: Result, path: str | PathLike[str]) -> None:
    """The page that judges fill in. Even its source holds no seller's name and no score."""
    p = result.parameters
    survey = Survey.of(result.comments, p)
    hide = summaries.name_hider(result.comments, survey.codes)
    cards: dict[str, list[Any]] = {code: [] for code in survey.codes.values()}
    if p.survey_shows == "comments":
        sample = summaries.sample(result, survey.codes)
        languages = quotes.languages(result.comments)[sample.index]
        for seller, comment, language in zip(sample["seller"], sample["comment"], languages, strict=True):
            cards[survey.codes[seller]].append([hide(display.readable(comment)), language])
    else:
        for row in summaries.summaries(result, survey.codes).to_dict("records"):
            seller = row.pop("seller")
            for sign in ("positive", "negative"):
                row[sign] = [(hide(theme), count) for theme, count in row[sign]]
            if p.K:  # A discovered dimension is named by buyers' words, and a seller's name may be one.
                row["dimension"] = hide(row.pop("about"))
            cards[survey.codes[seller]].append(row)
    named = None if p.K else list(result.profiles["dimension"].unique())
    data = {"id": survey.id, "parts": survey.parts, "cards": cards, "shows": p.survey_shows, "dimensions": named}
    _write("survey.html", path, result, text=json.dumps(cards, ensure_ascii=False), data=data)


def _write(template: str, path: str | PathLike[str], result: Result, text: str, **values: Any) -> None:
    """`text` is what users wrote, which decides whether the page needs a Hindi font."""
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    pages.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":"), "allow_nan": False}
    page = pages.get_template(template).render(
        p=result.parameters, simulated=is_example(result), font=display.font_face(text), **values
    )
    with replacing(Path(path)) as partial:
        partial.write_text(page, "utf-8", newline="\n")
