"""The checks on public data: the peers, what each extension earns, and whether the intervals keep their promise."""

from collections.abc import Callable, Iterable, Mapping
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

from commtrust import criteria, domains, trust
from commtrust.evaluation import accuracy
from commtrust.evaluation.accuracy import Comments, Figures, Ranking, intervals, label_figures, label_table, tau_figures
from commtrust.evaluation.datasets import Labelled
from commtrust.evaluation.experiments import METHODS, split_hotels
from commtrust.parameters import PATTERNS, Parameters
from commtrust.study.measures import kendall

# Each extension, and the change that takes it away. Nothing is learned again without it.
READING: dict[str, dict[str, Any]] = {
    **{f"{name} pattern": {"patterns": [other for other in PATTERNS if other != name]} for name in PATTERNS[4:]},
    "negation scope": {"negation": "relation"},
    "learned polarity": {"polarity": "sentiwordnet"},
    "spelling": {"spelling": False},
    "skipping non-opinions": {"skip_non_opinions": False},
}
NAMING: dict[str, dict[str, Any]] = {
    "learned dimension weights": {"domain": domains.FOLDER / "marketplace.yaml"},  # As a file, it has only its seeds.
    "those and the seeds": {"K": 6},
}
SCORING: dict[str, dict[str, Any]] = {
    "comment votes": {"votes": "expression"},
    "market prior": {"prior": "neutral"},
    "graded votes": {"graded": False},
}


def signed(data: Labelled) -> pd.DataFrame:
    """The texts with a signed label. Those with a category that fits no one dimension are left out."""
    opinions = data.opinions.query("sign != 0")
    unclear = data.opinions.dropna(subset="category").query("dimension.isna()")["row"]
    labels = opinions["dimension"].fillna("") + opinions["sign"].map({1: "+", -1: "-"})
    labels = labels.groupby(opinions["row"]).agg(" ".join).drop(unclear, errors="ignore")
    return data.texts.join(labels.rename("labels"), how="inner")


def on_comments(check: Comments, train: pd.DataFrame) -> dict[str, Figures]:
    """Both presets, a linear model for each label in `train` and one for any complaint, and in English VADER."""
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    words = TfidfVectorizer(token_pattern=r"[^\s.,!?।]+", ngram_range=(1, 2), sublinear_tf=True)
    linear = OneVsRestClassifier(LinearSVC(C=0.2, class_weight="balanced", random_state=0))
    gold, taught = label_table(check.sample["labels"]), label_table(train["labels"])
    taught["-"] = train["labels"].str.contains("-")
    model = make_pipeline(make_union(letters, words), linear).fit(train["comment"], taught)
    found = pd.DataFrame(model.predict(check.sample["comment"]), check.sample.index, taught.columns) > 0
    complaints, dimensions = (label_figures(part, gold) for part in (found[["-"]], found.drop(columns="-")))
    results = {name: label_figures(table, gold) for name, table in check.systems().items()}
    return results | {"TF-IDF": dimensions.assign(**complaints)}


def hotel_checks(reviews: pd.DataFrame) -> dict[str, Ranking]:
    """25 reviews of each hotel; 25 of its four- and five-star ones; and from 2 to 25, by the hotel's position."""
    whole = reviews[~reviews["stub"]].dropna(subset="stars")
    words = TfidfVectorizer(ngram_range=(1, 2), min_df=5, sublinear_tf=True).fit_transform(whole["comment"])
    folds = PredefinedSplit(pd.factorize(whole["seller"], sort=True)[0] % 5)
    predicted = pd.Series(cross_val_predict(Ridge(), words, whole["stars"], cv=folds), whole.index)
    reviews = reviews.dropna(subset="stars").assign(predicted=predicted)

    shown, others = split_hotels(reviews)
    good, good_others = split_hotels(reviews.assign(stub=reviews["stub"] | (reviews["stars"] < 4)))
    few = shown[shown.groupby("seller").cumcount() < 2 + pd.factorize(shown["seller"], sort=True)[0] % 24]
    splits = {"hotels": (shown, others), "all-good": (good, good_others), "uneven": (few, others)}
    return {name: Ranking(read, rest["stars"], "hotel") for name, (read, rest) in splits.items()}


def on_sellers(check: Ranking) -> dict[str, Figures]:
    """Both presets and each seller's mean VADER score; for hotels, the mean predicted and given stars too."""
    peers = check.comments.assign(VADER=accuracy.vader(check.comments["comment"]))
    means = peers.rename(columns={"predicted": "TF-IDF"}).groupby("seller").mean(numeric_only=True)
    results = {name: tau_figures(means[name], check.truth) for name in ("VADER", "TF-IDF", "stars") if name in means}
    return {method: check(method=method) for method in METHODS} | results


def compare(results: Mapping[str, Mapping[str, Figures]]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """For each check and system: its figures, and by how much the default's exceed them."""
    flat = {(check, name): figures for check, systems in results.items() for name, figures in systems.items()}
    leads = {key: results[key[0]]["extended"] - figures for key, figures in flat.items() if key[1] != "extended"}
    return intervals(flat, "check", "system"), intervals(leads, "check", "system")


def ablation(checks: Mapping[str, Callable[..., Figures]], extensions: Mapping[str, dict[str, Any]]) -> pd.DataFrame:
    """What each figure loses when one extension is taken away."""
    results = {
        name: {"extended": check()} | {extension: check(**change) for extension, change in extensions.items()}
        for name, check in checks.items()
    }
    return compare(results)[1].rename(columns={"system": "extension"})


def ties(reputation: criteria.Reputation, counts: pd.DataFrame) -> pd.DataFrame:
    """Of the sellers with Detailed Seller Ratings: how each score ties them, and how far it only follows volume."""
    ranking = reputation.ranking.query("evidence").set_index("seller")
    profiles, counts = reputation.profiles.query("count > 0").groupby("seller"), counts.set_index("seller")
    scores = {
        "positive percentage": (100 * counts["positive"] / (counts["positive"] + counts["negative"])).round(1),
        "mean stars": ranking["stars"],
        "Eq. 2, equal weights": profiles["trust"].mean().round(12),
        "criteria reputation": ranking["trust"],
    }
    table = pd.DataFrame(scores).loc[ranking.index]
    sizes = {name: table[name].value_counts() for name in table}
    rows = {name: (len(n), n.max(), (n * (n - 1) // 2).sum()) for name, n in sizes.items()}
    summary = pd.DataFrame(rows, index=["distinct scores", "largest tie", "tied pairs"]).T
    return summary.assign(**{"tau with volume": table.corrwith(profiles["count"].sum(), method="kendall")})


def coverage(markets: Iterable[np.ndarray], sizes: Iterable[int] = (5, 25, 100)) -> pd.DataFrame:
    """Each simulated market is its sellers' true chances of praise. What share does the 90% interval hold?"""
    rng, rows = np.random.default_rng(0), []
    for truth, size, method in product(markets, sizes, METHODS):
        seller = np.repeat(np.arange(len(truth)), size)
        said = pd.DataFrame({"seller": seller, "rating": np.where(rng.random(len(seller)) < truth[seller], 1, -1)})
        said = said.assign(row=said.index, status="used", modifier="", head="", dimension="dimension 1")
        found = trust.score(said, said, Parameters.of(method=method, K=1))[0].sort_values("seller")
        rows.append((method, size, ((found["lower"] <= truth) & (truth <= found["upper"])).mean()))
    return pd.DataFrame(rows, columns=["method", "ratings", "covered"])


def stability(check: Ranking, seeds: Iterable[int] = (1, 2)) -> pd.DataFrame:
    """The lowest tau between seed 0's ranking and another's: by trust, and by the plain mean of the dimensions."""
    rows = {}
    for method in METHODS:
        first, *others = (check.ranking(method, seed=seed).sort_index() for seed in (0, *seeds))
        rows[method] = {by: min(kendall(first[by], one[by]).tau for one in others) for by in ("trust", "unweighted")}
    return pd.DataFrame(rows).T
