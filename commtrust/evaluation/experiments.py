"""CommTrust's Tables 6, 7 and 11, rerun on public data with both presets."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import binomtest

from commtrust import analysis, dimensions, parsing, preprocessing, reading, trust
from commtrust.evaluation import datasets
from commtrust.parameters import Parameters
from commtrust.study.measures import kendall

METHODS = ["paper", "extended"]
RATINGS = {1: "positive", -1: "negative", 0: "neutral"}
ASPECTS = ["rooms", "cleanliness", "location", "service", "value"]  # Those that guests give stars for.


class Rated(NamedTuple):
    """Comments taken as far as their rated expressions, so that many settings can share the parsing."""

    comments: pd.DataFrame
    expressions: pd.DataFrame
    p: Parameters

    @classmethod
    def of(cls, comments: pd.DataFrame, method: str, domain: str = "marketplace", **parameters: Any) -> "Rated":
        p = Parameters.of(method=method, domain=domain, **parameters)
        read = preprocessing.screen(reading.read_comments(comments[["seller", "comment"]], p), p)
        return cls(read, analysis.rated_expressions(parsing.parse(preprocessing.split_sentences(read, p), p), p), p)

    def scores(self, K: int | None, ms: Iterable[float | None] = (None,)) -> list[tuple[pd.DataFrame, pd.DataFrame]]:
        """The ranking and profiles for each m. `K=None` is the domain's named dimensions, under either preset."""
        p = self.p.model_copy(update={"K": K})
        clustered = dimensions.cluster(self.expressions, self.comments, p)
        return [trust.score(clustered, self.comments, p.model_copy(update={"m": m})) for m in ms]


def labels_at(expressions: pd.DataFrame, word: str, opinions: pd.DataFrame, span: str) -> pd.DataFrame:
    """Each expression whose `word` (head or modifier) lies in a labelled `span` (aspect or opinion), with the label."""
    pairs = expressions[["row", word, f"{word}_at"]].reset_index().merge(opinions, on="row")
    inside = pairs[f"{word}_at"].between(pairs[f"{span}_start"], pairs[f"{span}_end"], inclusive="left")
    return pairs[inside.fillna(False)].set_index("index")


def rating_precision(data: datasets.Labelled, domain: str = "marketplace") -> pd.DataFrame:
    """Table 11, with 95% Wilson intervals. A modifier outside every labelled opinion is truly neutral.

    `opposite` is the share to which people gave the other sign.
    """
    rows = []
    for method in METHODS:
        found = Rated.of(data.texts.assign(seller="all"), method, domain).expressions
        signs = labels_at(found, "modifier", data.opinions, "opinion").groupby("index")["sign"].sum()
        truth = np.sign(signs).reindex(found.index, fill_value=0)
        for rating, name in RATINGS.items():
            true = truth[found["rating"] == rating]
            if true.empty:
                continue
            right = binomtest(int((true == rating).sum()), len(true))
            opposite = (true == -rating).mean() if rating else np.nan
            rows.append((name, method, len(true), right.statistic, *right.proportion_ci(method="wilson"), opposite))
    return pd.DataFrame(rows, columns=["rating", "method", "expressions", "precision", "lower", "upper", "opposite"])


def split_hotels(reviews: pd.DataFrame, each: int = 25, seed: int = 0) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Whole reviews of 50 words or more to read, and the mean stars from all of each hotel's other guests."""
    readable = reviews[reviews["comment"].str.split().str.len().ge(50) & ~reviews["stub"]]
    shown = readable.sample(frac=1, random_state=seed).groupby("seller").head(each)
    return shown, reviews.drop(shown.index).groupby("seller")[["stars", *ASPECTS]].mean()


def weighting(
    hotels: Mapping[str, Rated], stars: pd.Series, Ks: Iterable[int | None] = (4, 7, 10, None)
) -> pd.DataFrame:
    """Tables 6 and 7: tau with the stars, with and without weights. The gain has a 95% bootstrap interval."""
    truth = stars.to_numpy()
    samples = np.random.default_rng(0).integers(len(stars), size=(300, len(stars)))
    rows = []
    for K in Ks:
        for method, rated in hotels.items():
            [(ranking, _)] = rated.scores(K)
            scores = ranking.set_index("seller").loc[stars.index, ["trust", "unweighted"]].to_numpy().T
            taus = np.array([[kendall(s[i], truth[i]).tau for s in scores] for i in [slice(None), *samples]])
            gain = taus[:, 0] - taus[:, 1]
            rows.append((method, str(K or "named"), *taus[0], gain[0], *np.nanquantile(gain[1:], [0.025, 0.975])))
    table = pd.DataFrame(rows, columns=["method", "K", "weighted", "unweighted", "gain", "lower", "upper"])
    return table.set_index(["method", "K"]).loc[list(hotels)]


def sensitivity(hotels: Mapping[str, Rated], stars: pd.Series, ms: list[float]) -> pd.DataFrame:
    """For each m: tau with the stars, and with the preset's own ranking."""
    rows = []
    for method, rated in hotels.items():
        rankings = (
            ranking.set_index("seller")["trust"][stars.index] for ranking, _ in rated.scores(rated.p.K, [None, *ms])
        )
        own = next(rankings)
        rows += [(method, m, kendall(t, stars).tau, kendall(t, own).tau) for m, t in zip(ms, rankings, strict=True)]
    return pd.DataFrame(rows, columns=["method", "m", "tau with stars", "tau with the preset"])


def aspect_taus(rated: Rated, stars: pd.DataFrame) -> pd.DataFrame:
    """Tau of the trust on each named dimension (rows) with the other guests' stars for each aspect (columns)."""
    [(_, profiles)] = rated.scores(None)
    scores = profiles.pivot(index="seller", columns="dimension", values="trust")
    return stars[ASPECTS].apply(lambda aspect: scores[ASPECTS].corrwith(aspect, method="kendall"))
