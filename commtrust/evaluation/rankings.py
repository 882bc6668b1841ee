"""Score a ranking: read a few reviews of each seller, and compare it with the stars that the other buyers gave."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import pandas as pd

from commtrust import trust
from commtrust.evaluation import accuracy, bootstrap, peers
from commtrust.evaluation.bootstrap import Figures
from commtrust.parameters import Parameters
from commtrust.result import Result

LEAST_HOTEL_WORDS = 50


class Draw(NamedTuple):
    """The reviews that are `read`, and for each seller the `truth`: its mean stars from the rest."""

    read: pd.DataFrame
    truth: pd.DataFrame


def draw(reviews: pd.DataFrame, each: int = 25, least_stars: int = 1, seed: int = 0) -> Draw:
    """At most `each` reviews of a seller, from those marked `readable`. A seller with under half that is left out."""
    pool = reviews[(reviews["stars"] >= least_stars) & reviews.get("readable", True)]
    read = pool.sample(frac=1, random_state=seed).groupby("seller").head(each)
    read = read[read.groupby("seller")["seller"].transform("size") >= each // 2]
    others = reviews.drop(read.index)
    return Draw(read, others[others["seller"].isin(read["seller"])].groupby("seller").mean(numeric_only=True))


def readable_hotels(reviews: pd.DataFrame) -> pd.DataFrame:
    """The hotel reviews that have stars. Only whole ones of some length are `readable`."""
    readable = reviews["comment"].str.split().str.len().ge(LEAST_HOTEL_WORDS) & ~reviews["stub"]
    return reviews.assign(readable=readable).dropna(subset="stars")


@dataclass
class Ranking:
    """A check of the sellers' trust. Calling it with changed settings of the scores gives the mean tau of the draws."""

    draws: list[Draw]

    def __call__(self, **changes: Any) -> Figures:
        p, rankings = Parameters.of(**changes), []
        for result in self.results:
            expressions = result.expressions if p.graded else result.expressions.drop(columns="warmth")
            rankings.append(trust.score(expressions, result.comments, p)[0])
        return self.taus([ranking.set_index("seller")["trust"] for ranking in rankings])

    @cached_property
    def results(self) -> list[Result]:
        return [accuracy.analyze(one.read) for one in self.draws]

    def systems(self) -> dict[str, Figures]:
        """Both presets and the peers."""
        papers = [accuracy.analyze(one.read, method="paper").ranking for one in self.draws]
        paper = self.taus([ranking.set_index("seller")["trust"] for ranking in papers])
        return {"paper": paper, "extended": self()} | self.peers()

    def peers(self) -> dict[str, Figures]:
        """Each seller's mean of VADER, of the length, and of any `TF-IDF` and `stars` that the reviews have."""
        means = [_peer_scores(one.read).groupby(one.read["seller"]).mean() for one in self.draws]
        return {peer: self.taus([table[peer] for table in means]) for peer in means[0]}

    def taus(self, scores: list[pd.Series]) -> Figures:
        """Every draw has the same sellers, so one resample of them serves all."""
        each = [bootstrap.taus(score, one.truth["stars"]) for score, one in zip(scores, self.draws, strict=True)]
        return pd.concat(each).groupby(level=0).mean()


def _peer_scores(reviews: pd.DataFrame) -> pd.DataFrame:
    scores = reviews.assign(VADER=peers.vader(reviews["comment"]), length=reviews["comment"].str.len())
    return scores.filter(["VADER", "TF-IDF", "length", "stars"])
