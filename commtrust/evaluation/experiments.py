"""CommTrust's Tables 6, 7 and 11, rerun on public data with both presets."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
from scipy.stats import binomtest

from commtrust import analysis, dimensions, trust
from commtrust.evaluation import accuracy, bootstrap, datasets
from commtrust.evaluation.accuracy import METHODS, labels_at
from commtrust.parameters import Parameters
from commtrust.result import Result
from commtrust.study.measures import kendall

RATINGS = {1: "positive", -1: "negative", 0: "neutral"}
ASPECTS = ["rooms", "cleanliness", "location", "service", "value"]  # Those that guests give stars for.
PAPER_KS = [4, 7, 10]


def rating_precision(data: datasets.Labelled) -> pd.DataFrame:
    """Table 11, with 95% Wilson intervals. A modifier outside every labelled opinion is truly neutral.

    `opposite` is the share to which people gave the other sign.
    """
    rows = []
    for method in METHODS:
        found = analysis.rate_comments(analysis.as_comments(data.texts["comment"]), Parameters.of(method=method))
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


def analyze_hotels(reviews: pd.DataFrame) -> dict[str, Result]:
    """The default's grades were fitted to these hotels' stars, so it counts plain votes, as the paper does."""
    ungraded = {"graded": False, "votes": "expression"}
    return {method: accuracy.analyze(reviews, method=method, domain="hotel", **ungraded) for method in METHODS}


def weighting(hotels: Mapping[str, Result], stars: pd.Series) -> pd.DataFrame:
    """Tables 6 and 7: tau with the stars, with and without Eq. 1's weights, and the `gain` from them."""
    rankings = {f"paper, K = {K}": _with_dimensions(hotels["paper"], K) for K in PAPER_KS}
    results = {}
    for setting, ranking in (rankings | {"extended, ungraded": hotels["extended"].ranking}).items():
        scores = ranking.set_index("seller")
        weighted, unweighted = (bootstrap.taus(scores[by], stars)["tau"] for by in ("trust", "unweighted"))
        results[setting] = pd.DataFrame({"weighted": weighted, "unweighted": unweighted, "gain": weighted - unweighted})
    return bootstrap.intervals(results, "setting")


def sensitivity(hotels: Mapping[str, Result], stars: pd.Series, ms: Iterable[float]) -> pd.DataFrame:
    """For each m: tau with the stars, and with the preset's own ranking."""
    rows, ms = [], list(ms)
    for method, result in hotels.items():
        own = result.ranking.set_index("seller")["trust"][stars.index]
        for m in ms:
            ranking, _ = trust.score(result.expressions, result.comments, result.parameters.model_copy(update={"m": m}))
            scores = ranking.set_index("seller")["trust"][stars.index]
            rows.append((method, m, kendall(scores, stars).tau, kendall(scores, own).tau))
    return pd.DataFrame(rows, columns=["method", "m", "tau with stars", "tau with the preset"])


def aspect_taus(result: Result, stars: pd.DataFrame) -> pd.DataFrame:
    """Tau of the trust on each named dimension (rows) with the other guests' stars for each aspect (columns)."""
    scores = result.profiles.pivot(index="seller", columns="dimension", values="trust")[ASPECTS]
    taus = stars[ASPECTS].apply(lambda aspect: scores.corrwith(aspect, method="kendall"))
    return taus.rename_axis("dimension")


def _with_dimensions(paper: Result, K: int) -> pd.DataFrame:
    """The paper's ranking with K dimensions, from the expressions that it has already found."""
    if paper.parameters.K == K:
        return paper.ranking
    p = paper.parameters.model_copy(update={"K": K})
    expressions = dimensions.cluster(paper.expressions.drop(columns="dimension"), paper.comments, p)
    return trust.score(expressions, paper.comments, p)[0]
