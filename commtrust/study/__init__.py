"""The user study of section 5.3: who is in the survey, and from the judges' answers to Kendall's tau."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

from commtrust import reading
from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.paths import example
from commtrust.result import Result
from commtrust.study.measures import kendall, rank_diff

SELLERS = 10
ENOUGH_COMMENTS = 20  # For a seller to be sampled, unless fewer than ten sellers have as many.
COLUMNS = ["judge", "left", "right", "preferred"]


@dataclass(frozen=True)
class Survey:
    """It depends on the comments and not on their analysis, so its answers can judge any method, K or m."""

    id: str
    codes: dict[str, str]  # seller -> what stands for it in the page and in the answers
    parts: list[list[tuple[str, str]]]  # pairs of codes

    @classmethod
    def of(cls, comments: pd.DataFrame, p: Parameters) -> "Survey":
        sellers = _chosen(comments, p)
        name = _digest(fingerprint(comments), sorted(sellers), p.survey_shows)[:8]
        shuffled = sorted(sellers, key=lambda seller: _digest(name, seller))
        codes = [f"survey-{name}-{number}" for number in range(1, len(sellers) + 1)]
        # In rounds, as in a league, so that each part meets the sellers about equally often.
        pairs = sorted(combinations(range(len(codes)), 2), key=lambda pair: sum(pair) % len(codes))
        if p.survey_parts > max(len(pairs), 1):
            raise InputError(f"survey_parts={p.survey_parts} is more than the survey's {len(pairs)} pairs of sellers.")
        parts = [[(codes[a], codes[b]) for a, b in part] for part in np.array_split(np.array(pairs), p.survey_parts)]
        return cls(name, dict(zip(shuffled, codes, strict=True)), parts)


def fingerprint(comments: pd.DataFrame) -> str:
    """The same for the same feedback, whatever its order or its file's format."""
    written = _written(comments)
    return _digest(sorted((written["seller"] + "\t" + written["comment"]).tolist()))


def is_example(result: Result) -> bool:
    """Whether these are the simulated marketplace's comments."""
    shipped = reading.read_comments(example(result.parameters.language), Parameters.of())
    return len(shipped) == len(result.comments) and fingerprint(shipped) == fingerprint(result.comments)


def check(comments: pd.DataFrame, p: Parameters) -> None:
    """Find a fault in the survey's parameters or the judgements now, and not after the parsing."""
    if p.judgements:
        read_judgements(p.judgements, comments, p)
    elif p.survey_sellers or p.survey_parts > 1:
        Survey.of(comments, p)


def read_judgements(source: reading.Source, comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """judge, left, right and preferred, with the sellers' real names. A file may hold those or the survey's codes."""
    survey, sellers = Survey.of(comments, p), set(comments["seller"].unique()) - {""}
    names = {code: seller for seller, code in survey.codes.items()}

    def named(cell: str, where: str) -> str:
        if known := sellers & {cell} or sellers & {cell.removeprefix("'")}:  # ranking.csv writes =1+1 as '=1+1.
            return known.pop()
        if cell in names:
            return names[cell]
        if cell.startswith("survey-") and survey.id not in cell:
            raise InputError(
                f"{where} is from another survey ({cell!r}; this is survey-{survey.id}). Give the same comments, "
                "survey_sellers, survey_shows and seed as the run that wrote the judge's survey.html."
            )
        raise InputError(f"{where} names an unknown seller, {cell!r}.")

    rows, seen = [], dict[tuple[str, frozenset[str]], str]()
    for where, (judge, *cells) in _answers(source):
        left, right, preferred = (named(cell, where) for cell in cells)
        if left == right:
            raise InputError(f"{where} compares {left!r} with itself.")
        if preferred not in (left, right):
            raise InputError(f"{where} prefers {preferred!r}, which is neither its left nor its right seller.")
        if (key := (judge.casefold(), frozenset([left, right]))) in seen:
            raise InputError(f"{seen[key]} and {where}: {judge!r} judged the pair {left!r} and {right!r} twice.")
        seen[key] = where
        rows.append((judge, left, right, preferred))
    if not rows:
        raise InputError("The judgements hold no answers.")
    return pd.DataFrame(rows, columns=COLUMNS)


def votes(judgements: pd.DataFrame) -> pd.DataFrame:
    """How many judges preferred the seller of each row to the seller of each column."""
    won, lost = judgements["preferred"], _rejected(judgements)
    sellers = sorted({*won, *lost})
    counts = pd.crosstab(won.to_numpy(), lost.to_numpy()).reindex(index=sellers, columns=sellers, fill_value=0)
    return counts.rename_axis(index="seller", columns="preferred to")


def preferences(judgements: pd.DataFrame) -> pd.DataFrame:
    """A majority wins a pair, and a point. A tied or unjudged pair gives each side half. Equal points share a rank."""
    cast = votes(judgements)
    table = pd.DataFrame(
        {
            "won": (cast > cast.T).sum(axis=1),
            "lost": (cast < cast.T).sum(axis=1),
            "tied": ((cast == cast.T) & (cast > 0)).sum(axis=1),
            "unjudged": (cast + cast.T == 0).sum(axis=1) - 1,
        }
    )
    points = table["won"] + (table["tied"] + table["unjudged"]) / 2
    ranked = table.assign(points=points, rank=points.rank(ascending=False, method="min").astype(int))
    return ranked.sort_values("rank", kind="stable")


def agreement(judgements: pd.DataFrame) -> pd.DataFrame:
    """How often another judge of the same pair chose as each judge did. By chance, both shares would be 0.5."""
    cast, won, lost = votes(judgements).stack(), judgements["preferred"], _rejected(judgements)
    same, opposite = (cast.loc[pd.MultiIndex.from_arrays(pair)].to_numpy() for pair in ([won, lost], [lost, won]))
    counts = pd.DataFrame({"pairs": 1, "left": won == judgements["left"], "same": same - 1, "opposite": opposite})
    sums = pd.concat([counts.groupby(judgements["judge"]).sum(), counts.sum().to_frame("(all judges)").T])
    shares = {"chose_left": sums["left"] / sums["pairs"], "agreement": sums["same"] / (sums["same"] + sums["opposite"])}
    return sums[["pairs"]].assign(**shares).rename_axis("judge")


def scores(result: Result, judgements: reading.Source) -> pd.DataFrame:
    """For each judged seller, the judges' points and the four scores to compare with them. Higher is better."""
    points = preferences(read_judgements(judgements, result.comments, result.parameters))["points"]
    ranking = result.ranking.set_index("seller")
    methods = {
        "commtrust": ranking["trust"],
        "unweighted": ranking["unweighted"],
        "ratings": reading.platform_ratings(result.comments),
        "volume": ranking["comments"],
    }
    return points.to_frame("judges").join(pd.DataFrame(methods))


def correlate(scores: pd.DataFrame) -> pd.DataFrame:
    """Each column against `judges`, over the sellers that have a value in it. Tau is NaN if either ranks none apart."""
    rows = []
    for method in scores.columns.drop("judges"):
        pair = scores[["judges", method]].dropna().to_numpy(float).T
        rows.append((method, *kendall(*pair), rank_diff(*pair), pair.shape[1]))
    return pd.DataFrame(rows, columns=["method", "tau", "p_value", "rank_diff", "sellers"])


def compare(result: Result, judgements: reading.Source) -> pd.DataFrame:
    """The table in user_study.csv, from a file, a folder or a DataFrame of judgements."""
    return correlate(scores(result, judgements)).assign(preset=result.parameters.method)


def _answers(source: reading.Source) -> Iterator[tuple[str, list[str]]]:
    """Each answer's cells, and where it is, for an error to name."""
    for part in [source] if isinstance(source, pd.DataFrame) else reading.files(source):
        for number, cells in enumerate(reading.read_table(part, COLUMNS).to_numpy().tolist(), 1):
            where = f"Answer {number} in {part.name if isinstance(part, Path) else 'the table'}"
            if "" in cells:
                raise InputError(f"{where} has no {COLUMNS[cells.index('')]!r}: fill it in, or delete the row.")
            yield where, cells


def _chosen(comments: pd.DataFrame, p: Parameters) -> list[str]:
    if p.survey_sellers:
        if unknown := set(p.survey_sellers) - (set(comments["seller"].unique()) - {""}):
            raise InputError(f"survey_sellers names an unknown seller, {min(unknown)!r}.")
        if len(set(p.survey_sellers)) < len(p.survey_sellers):
            raise InputError(f"survey_sellers names {max(p.survey_sellers, key=p.survey_sellers.count)!r} twice.")
        return list(p.survey_sellers)
    sizes = _written(comments)["seller"].value_counts()
    pool = sizes.index[sizes >= min(ENOUGH_COMMENTS, sizes.head(SELLERS).min())]
    return sorted(pool, key=lambda seller: _digest(p.seed, seller))[:SELLERS]


def _written(comments: pd.DataFrame) -> pd.DataFrame:
    """The rows that the reader passed, whatever a method's screening made of them later."""
    return comments[~comments["status"].isin(["empty", "repeated header", "no seller", "repeated id"])]


def _rejected(judgements: pd.DataFrame) -> pd.Series:
    return judgements["left"].where(judgements["preferred"] == judgements["right"], judgements["right"])


def _digest(*parts: object) -> str:
    """Orders and names that no library's version changes."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
