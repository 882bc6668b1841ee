"""The check of a market: read a few reviews of each seller, and compare with the stars that the other buyers gave."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from commtrust import domains, reading, trust
from commtrust.dimensions.meanings import stem_of
from commtrust.errors import InputError
from commtrust.evaluation import bootstrap, peers
from commtrust.evaluation.analyses import Analyses
from commtrust.evaluation.bootstrap import Figures
from commtrust.parameters import Parameters
from commtrust.result import Result

LEAST_SELLERS = 3
MOST_SELLERS = 1000  # Of a user's file, the largest are taken: resampling needs every pair.


class Draw(NamedTuple):
    """The reviews that are `read`, and for each seller the `truth`: its mean stars from the rest."""

    read: pd.DataFrame
    truth: pd.DataFrame
    analyze: Analyses


@dataclass
class Market:
    """`reviews` has seller, comment, `stars`, the stars for each of `aspects` and, optionally, which are `readable`.

    At most `each` of a seller's reviews are read, from those with `least_stars` or more, and a seller with fewer than
    `least` to read is left out. Where the stars are `published` means, each review carries its seller's.
    """

    reviews: pd.DataFrame
    domain: Any = None
    aspects: Sequence[str] = ()
    each: int = 25
    least: int = 12
    least_stars: int = 1
    repeats: int = 1
    published: bool = False

    @cached_property
    def draws(self) -> list[Draw]:
        return [self._draw(seed) for seed in range(self.repeats)]

    @property
    def size(self) -> int:
        return len(self.draws[0].truth)

    def __call__(self, parameters: dict[str, Any]) -> Figures:
        return self._figures([self._scores(one.analyze({"domain": self.domain} | parameters)) for one in self.draws])

    def peers(self) -> dict[str, Figures]:
        """Each scores a seller by its mean over the reviews that were read."""
        columns = ["stars", *self.aspects]
        texts = self.reviews["comment"][pd.concat(one.read for one in self.draws).index.unique()]
        scores = {
            "VADER": peers.vader(texts).to_frame("stars"),
            "TF-IDF": peers.learned_stars(self.reviews, columns),
            "length": texts.str.len().to_frame("stars"),
        } | ({} if self.published else {"stars": self.reviews[columns]})
        return {
            name: self._figures([table.loc[one.read.index].groupby(one.read["seller"]).mean() for one in self.draws])
            for name, table in scores.items()
        }

    def _draw(self, seed: int) -> Draw:
        reviews = self.reviews
        pool = reviews[(reviews["stars"] >= self.least_stars) & reviews.get("readable", True)]
        pool = pool.sample(frac=1, random_state=seed)
        leaving_half = np.inf if self.published else pool["seller"].map(reviews["seller"].value_counts() // 2)
        read = pool[pool.groupby("seller").cumcount() < np.minimum(self.each, leaving_half)]
        read = read[read.groupby("seller")["seller"].transform("size") >= self.least]
        others = reviews if self.published else reviews.drop(read.index)
        truth = others[others["seller"].isin(read["seller"])].groupby("seller")[["stars", *self.aspects]].mean()
        if len(truth) < LEAST_SELLERS or truth["stars"].nunique() < 2:
            raise InputError(
                f"A ranking is checked on at least {LEAST_SELLERS} sellers whose mean stars differ, each with "
                f"{2 * self.least} comments that have stars. Here {len(truth)} sellers have that many."
            )
        return Draw(read, truth.round(6), Analyses(read))  # Rounded, so that equal means tie.

    def _scores(self, result: Result) -> pd.DataFrame:
        """For each seller: the trust that should foretell its `stars`, and the same for each aspect."""
        scores = result.ranking.set_index("seller")["trust"].to_frame("stars")
        if self.aspects and trust.shared_dimensions(result.profiles, result.parameters):
            profiles = result.profiles.pivot(index="seller", columns="dimension", values="trust")
            words = domains.dimension_words(Parameters.of(domain=self.domain))
            stems = result.expressions[["head", "modifier"]].map(stem_of)
            for aspect in self.aspects:  # Without a dimension of that name, the one that has most of its words.
                about = stems.isin([stem_of(word) for word in (aspect, *words[aspect])]).any(axis=1)
                if aspect in profiles:
                    scores[aspect] = profiles[aspect]
                elif about.any():
                    scores[aspect] = profiles[result.expressions.loc[about, "dimension"].mode()[0]]
        return scores

    def _figures(self, scores: list[pd.DataFrame]) -> Figures:
        """The mean of the draws. They all have the same sellers, so one resample of those serves all."""
        each = [agreement(found, one.truth) for found, one in zip(scores, self.draws, strict=True)]
        return pd.concat(each).groupby(level=0).mean()


def agreement(scores: pd.DataFrame, truth: pd.DataFrame) -> Figures:
    """Tau with the overall stars and, on average, with each aspect's. The overall score stands in for a missing aspect.

    `shape` correlates what is left of the two tables once each seller's general level is taken out.
    """
    figures = bootstrap.taus(scores["stars"], truth["stars"]).to_frame("tau")
    aspects = truth.drop(columns="stars")
    if aspects.empty:
        return figures
    profile = pd.DataFrame({name: scores.get(name, scores["stars"]) for name in aspects}, truth.index)
    figures["profile tau"] = sum(bootstrap.taus(profile[name], aspects[name]) for name in aspects) / aspects.shape[1]
    overall = sum(bootstrap.taus(scores["stars"], aspects[name]) for name in aspects) / aspects.shape[1]
    figures["gain over overall"] = figures["profile tau"] - overall
    ours, true = _own_strengths(profile), _own_strengths(aspects)
    both = (ours * true).sum(axis=1)
    slopes = bootstrap.ratios({"a": (both, (ours**2).sum(axis=1)), "b": (both, (true**2).sum(axis=1))}, len(truth))
    return figures.assign(shape=(np.sign(slopes["b"]) * np.sqrt(slopes["a"] * slopes["b"])).fillna(0))


def read_market(source: reading.Source, p: Parameters) -> Market:
    """The check of a user's file with stars."""
    comments = reading.read_comments(source, p)
    reviews = comments.assign(stars=reading.stars(comments)).query("status == 'used' and stars.notna()")
    if reviews.empty:
        raise InputError("These comments have no stars to check a ranking against. Is rating_column needed?")
    reviews = reviews[reviews["seller"].isin(reviews["seller"].value_counts().index[:MOST_SELLERS])]
    return Market(reviews.dropna(axis=1, how="all"), least=2, repeats=5)


def _own_strengths(table: pd.DataFrame) -> pd.DataFrame:
    standard = (table - table.mean()) / table.std()
    return standard.sub(standard.mean(axis=1), axis=0).fillna(0).round(9)
