"""Runs of earlier releases, brought up to date as they are opened. Their stored scores never change.

Format 1 is from 0.1.0 and format 2 from 0.2.0.
"""

from pathlib import Path
from typing import Any

import pandas as pd

from commtrust.parameters import Parameters
from commtrust.paths import read_json

EXECUTED = ".executed.json"  # where format 1 listed the files of each step


def parameters(manifest: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The parameters that say today what the run did, and those of them that today's limits must not refuse."""
    stored, beyond_limits = dict(manifest["parameters"]), {}
    if manifest["format"] < 3:
        stored["count_ratings"] = False
    if manifest["format"] < 2:
        stored = {name: value for name, value in stored.items() if name in Parameters.model_fields}
        stored["discount_repeats"] = False
        if isinstance(stored.get("iterations"), int):
            beyond_limits["iterations"] = stored["iterations"]
    return stored, beyond_limits


def tables(stored: dict[str, pd.DataFrame], format: int, p: Parameters) -> dict[str, pd.DataFrame]:
    """The tables of a result, with the columns that came later."""
    if format < 2:
        stored = stored | {"comments": _comments(stored["comments"], p)}
        stored["ranking"] = _ranking(stored["ranking"], stored["expressions"], stored["comments"])
    if format < 3:
        stored = stored | _scores(stored, p)
    return stored


def _scores(stored: dict[str, pd.DataFrame], p: Parameters) -> dict[str, pd.DataFrame]:
    """The prior was kept in `attrs`, and a seller's dimensions all had the same share of it. No score changes."""
    from commtrust import trust

    ranking, profiles = stored["ranking"], stored["profiles"]
    prior, count = trust.Prior(**ranking.attrs["prior"]), profiles["positive"] + profiles["negative"]
    mean: Any = prior.mean
    m: Any = prior.m
    if p.prior == "market":
        sellers = profiles.groupby("seller")[["positive", "negative"]].transform("sum")
        mean, m = trust.prior.own_prior(sellers["positive"], sellers["negative"], prior)
        m = m / profiles["dimension"].nunique()
    said = stored["expressions"]
    if "warmth" in said:  # One that contradicts its rating is refused today, and the run must still open.
        said = said.assign(warmth=said["warmth"].where(said["rating"] * (said["warmth"] - 0.5) > 0))
    counted = trust.score(said, stored["comments"], p, prior)[1]
    profiles = profiles.merge(counted[["seller", "dimension", "comments", "cost"]], how="left")
    profiles = profiles.assign(observed=profiles["positive"] / count, expected=mean, borrowed=m / (count + m))
    return {"ranking": ranking.assign(**dict(zip(trust.PRIOR, prior, strict=True))), "profiles": profiles}


def _comments(comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """Format 1 kept dates as text, read one language, and discounted nothing."""
    from commtrust.reading.dates import read_dates

    def text(value: str | None) -> pd.Series:
        return pd.Series(value, comments.index, "str")

    return comments.assign(
        scale=text(comments.attrs.get("scale")).where(comments["rating"].notna()),
        date=read_dates(comments["date"].fillna(""), day_first=None),
        language=text(p.language),
        weight=(comments["status"] == "used").astype(float),
        repeat=text(None),
    )


def _ranking(ranking: pd.DataFrame, expressions: pd.DataFrame, comments: pd.DataFrame) -> pd.DataFrame:
    from commtrust.reading import platform_ratings

    complaining = expressions[expressions["rating"] < 0].groupby("seller")["row"].nunique()
    complaints = ranking["seller"].map(complaining).fillna(0) / ranking["comments"]
    return ranking.assign(stars=ranking["seller"].map(platform_ratings(comments)), complaints=complaints, repeats=0)


def files(folder: Path, manifest: dict[str, Any]) -> dict[str, str | None]:
    """What a run in format 1 wrote beyond its manifest's `outputs`, with checksums where they are known."""
    is_first = manifest.get("format") == 1 and isinstance(manifest.get("steps"), dict)
    found: dict[str, str | None] = {f"{step}.ipynb": None for step in manifest["steps"]} if is_first else {}
    for made in read_json(folder / EXECUTED).values():
        if isinstance(made, dict) and isinstance(made.get("files"), dict):
            found |= made["files"] | {EXECUTED: None}
    return found
