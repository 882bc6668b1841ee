"""Who is in the survey, the codes that stand for them, and which pairs each judge gets."""

import hashlib
import json
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np
import pandas as pd

from commtrust import reading
from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.paths import example
from commtrust.result import Result

SELLERS = 10
ENOUGH_COMMENTS = 20  # Sellers with fewer only fill the places that are left.
# Saved answers name a digest of all the other rows, so this list must never change.
UNWRITTEN = ["empty", "repeated header", "no seller", "repeated id"]


@dataclass(frozen=True)
class Survey:
    """It depends on the comments and not on their analysis, so its answers can judge any method, K or m."""

    id: str
    codes: dict[str, str]  # seller -> what stands for it in the page and in the answers
    parts: list[list[tuple[str, str]]]  # pairs of codes

    @classmethod
    def of(cls, comments: pd.DataFrame, p: Parameters) -> "Survey":
        sellers = _named(comments, p) if p.survey_sellers else _sampled(comments, p)
        name, codes = _coded(sellers, fingerprint(comments), p)
        return cls(name, codes, _parts(list(codes.values()), p))


def first_codes(comments: pd.DataFrame, p: Parameters) -> dict[str, str]:
    """The codes in the survey of version 0.1.0, which drew evenly from all who were as large as the tenth seller."""
    sizes = _written(comments)["seller"].value_counts()
    pool = sizes.index[sizes >= min(ENOUGH_COMMENTS, sizes.head(SELLERS).min())]
    sellers = sorted(pool, key=lambda seller: _digest(p.seed, seller))[:SELLERS]
    return _coded(sellers, fingerprint(comments), p)[1]


def fingerprint(comments: pd.DataFrame) -> str:
    """The same for the same feedback, whatever its order or its file's format."""
    written = _written(comments)
    return _digest(sorted((written["seller"] + "\t" + written["comment"]).tolist()))


def is_example(result: Result) -> bool:
    """Whether these are the comments of a simulated marketplace."""
    for language in ("en", "hi"):
        rows = example(language).read_bytes().count(b"\n") - 1
        if rows == len(result.comments) and _example_fingerprint(language) == fingerprint(result.comments):
            return True
    return False


@cache
def _example_fingerprint(language: str) -> str:
    return fingerprint(reading.read_comments(example(language), Parameters.of()))


def _named(comments: pd.DataFrame, p: Parameters) -> list[str]:
    sellers = list(p.survey_sellers or [])
    if unknown := set(sellers) - (set(comments["seller"].unique()) - {""}):
        raise InputError(f"survey_sellers names an unknown seller, {min(unknown)!r}.")
    if len(set(sellers)) < len(sellers):
        raise InputError(f"survey_sellers names {max(sellers, key=sellers.count)!r} twice.")
    return sellers


def _sampled(comments: pd.DataFrame, p: Parameters) -> list[str]:
    """A sample of the sellers with enough comments, made up to ten with the largest of the rest."""
    feedback = comments[~comments["status"].isin(["empty", *reading.NOT_FEEDBACK])]
    sizes = feedback["seller"].value_counts().clip(upper=ENOUGH_COMMENTS).to_dict()
    return sorted(sizes, key=lambda seller: (-sizes[seller], _digest(p.seed, seller)))[:SELLERS]


def _coded(sellers: list[str], comments_digest: str, p: Parameters) -> tuple[str, dict[str, str]]:
    """The survey's name, and a code for each seller whose number says nothing about it."""
    name = _digest(comments_digest, sorted(sellers), p.survey_shows)[:8]
    shuffled = sorted(sellers, key=lambda seller: _digest(name, seller))
    return name, {seller: f"survey-{name}-{number}" for number, seller in enumerate(shuffled, 1)}


def _parts(codes: list[str], p: Parameters) -> list[list[tuple[str, str]]]:
    # In rounds, as in a league, so that each part meets the sellers about equally often.
    pairs = sorted(combinations(range(len(codes)), 2), key=lambda pair: sum(pair) % len(codes))
    if p.survey_parts > max(len(pairs), 1):
        raise InputError(f"survey_parts={p.survey_parts} is more than the survey's {len(pairs)} pairs of sellers.")
    return [[(codes[a], codes[b]) for a, b in part] for part in np.array_split(np.array(pairs), p.survey_parts)]


def _written(comments: pd.DataFrame) -> pd.DataFrame:
    return comments[~comments["status"].isin(UNWRITTEN)]


def _digest(*parts: object) -> str:
    """Orders and names that no library's version changes."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
