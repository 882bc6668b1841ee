"""The checks on public data: which data they use, how each system does, and what each extension earns."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from commtrust import criteria
from commtrust.evaluation import accuracy, bootstrap, datasets, markets, peers, rankings, scores
from commtrust.evaluation.accuracy import SIGNS, Comments, label_figures, label_table
from commtrust.evaluation.bootstrap import Figures
from commtrust.evaluation.rankings import Draw, Ranking
from commtrust.parameters import PATTERNS
from commtrust.result import Result

# As a user would write a domain: the names of FABSA's dimensions, and a few words each.
APPS = {
    "company": ["company", "brand", "experience", "recommend"],
    "app": ["app", "website", "update", "easy", "navigate"],
    "support": ["support", "staff", "agent", "email", "phone"],
    "speed": ["delivery", "arrived", "driver", "late"],
    "price": ["price", "fee", "discount", "expensive"],
    "account": ["account", "login", "password", "verification"],
}
APPS_SCORED = 1000
DRAWS = 3
POOLS = {"": 1, ", all-good": 4}  # The least stars of a review that may be read.

# Each extension, and the change that takes it away. The rating model is not trained again without it.
READING: dict[str, dict[str, Any]] = {
    "rating model": {"polarity": "sentiwordnet", "graded": False},
    **{f"{name} pattern": {"patterns": [other for other in PATTERNS if other != name]} for name in PATTERNS[4:]},
    "spelling": {"spelling": False},
}
SCORING: dict[str, dict[str, Any]] = {
    "graded votes": {"graded": False},
    "one vote a comment": {"votes": "expression"},
    "market prior": {"prior": "neutral"},
}


def comment_checks() -> dict[str, tuple[Comments, pd.DataFrame]]:
    """Each check of labelled comments, and the other comments of its data set, which TF-IDF learns from."""
    phones = {
        language: (Comments(signed(datasets.phones(language, "dev"))), signed(datasets.phones(language)))
        for language in ("en", "hi")
    }
    apps = markets.app_reviews().sample(frac=1, random_state=0)
    sentences = signed(datasets.iitp())
    hindi, daraz = {}, {}
    for split in ("train", "test"):
        reviews = markets.hindi_complaints(split)
        hindi[split] = reviews.assign(labels=[["-" if complains else "+"] for complains in reviews["complaint"]])
        reviews = markets.daraz(split).query("sign != 0")
        daraz[split] = reviews.assign(labels=[[SIGNS[sign]] for sign in reviews["sign"]])
    romanised = daraz["test"][accuracy.languages(daraz["test"]["comment"]) == "hi-Latn"]
    return {
        "apps": (Comments(apps[:APPS_SCORED], {"domain": APPS}), apps[APPS_SCORED:]),
        "phones": phones["en"],
        "phones, Hindi": phones["hi"],
        "Hindi sentences": (Comments(sentences.query("index % 2 == 1")), sentences.query("index % 2 == 0")),
        "Hindi complaints": (Comments(hindi["test"]), hindi["train"]),
        "romanised": (Comments(romanised, overall=True), daraz["train"]),
    }


def signed(data: datasets.Labelled) -> pd.DataFrame:
    """The texts with a signed label. Those with a category that fits no one dimension are left out."""
    opinions = data.opinions.query("sign != 0")
    unclear = data.opinions.dropna(subset="category").query("dimension.isna()")["row"]
    labels = opinions["dimension"].fillna("") + opinions["sign"].map(SIGNS)
    labels = labels.astype(object).groupby(opinions["row"]).agg(list).drop(unclear, errors="ignore")
    return data.texts.join(labels.rename("labels"), how="inner")


def on_comments(check: Comments, train: pd.DataFrame) -> dict[str, Figures]:
    """The check's systems, and TF-IDF: a linear model for each label in `train`, and one for any complaint."""
    gold, taught = label_table(check.sample["labels"]), label_table(train["labels"])
    taught["-"] = taught.filter(regex="-$").any(axis=1)
    found = peers.learned_labels(check.sample["comment"], train["comment"], taught)
    complaints, dimensions = label_figures(found[["-"]], gold), label_figures(found.drop(columns="-"), gold)
    results = {name: label_figures(table, gold) for name, table in check.systems().items()}
    return results | {"TF-IDF": dimensions.assign(**complaints)}


def restaurant_checks() -> dict[str, Ranking]:
    """TF-IDF learns from the stars of the markets that our own grades were learned from."""
    hotels = datasets.hotel_reviews().query("not stub")
    elsewhere = pd.concat([markets.pet_insurers(), markets.amazon(), markets.india_shops(), hotels])
    elsewhere = elsewhere.dropna(subset="stars").drop_duplicates("comment")
    reviews = markets.restaurants()
    reviews["TF-IDF"] = peers.learned_stars(reviews["comment"], elsewhere)
    return {
        f"restaurants{pool}": Ranking([rankings.draw(reviews, least_stars=least, seed=seed) for seed in range(DRAWS)])
        for pool, least in POOLS.items()
    }


def hotel_peers() -> pd.DataFrame:
    """The peers alone, since the default's grades were fitted to these stars. TF-IDF learns from other hotels."""
    reviews = rankings.readable_hotels(datasets.hotel_reviews())
    reviews["TF-IDF"] = peers.cross_validated_stars(reviews[~reviews["stub"]])
    checks = {f"hotels{pool}": Ranking([rankings.draw(reviews, least_stars=least)]) for pool, least in POOLS.items()}
    return figures({name: check.peers() for name, check in checks.items()})


def ebay_check() -> Ranking:
    """Every comment is read, and the truth is a seller's mean Detailed Seller Rating."""
    comments, dsr = datasets.ebay_comments(), datasets.ebay_dsr()
    truth = dsr[dsr["seller"].isin(comments["seller"])].groupby("seller")[["stars"]].mean()
    return Ranking([Draw(comments, truth.round(6))])  # Rounded, so that equal means tie.


def figures(results: Mapping[str, Mapping[str, Figures]]) -> pd.DataFrame:
    """Each system's figures on each check, with their intervals."""
    flat = {(check, system): found for check, systems in results.items() for system, found in systems.items()}
    return bootstrap.intervals(flat, "check", "system")


def leads(results: Mapping[str, Mapping[str, Figures]]) -> pd.DataFrame:
    """By how much the default's figures exceed each other system's, on the same resamples."""
    ahead = {
        check: {system: systems["extended"] - found for system, found in systems.items() if system != "extended"}
        for check, systems in results.items()
    }
    return figures(ahead)


def ablation(checks: Mapping[str, Callable[..., Figures]], extensions: Mapping[str, dict[str, Any]]) -> pd.DataFrame:
    """What each figure loses when one extension is taken away."""
    results = {
        name: {"extended": check()} | {extension: check(**change) for extension, change in extensions.items()}
        for name, check in checks.items()
    }
    return leads(results).rename(columns={"system": "extension"})


def with_stars(result: Result, size: int = 25) -> pd.DataFrame:
    """`scores.with_stars` for each pool: the mean taus, and the share of draws in which both beat the stars alone."""
    rows = {}
    for pool, least in POOLS.items():
        taus = scores.with_stars(result, size, least)
        rows[f"restaurants{pool}"] = {**taus.mean(), "both ahead": (taus["both"] > taus["stars"]).mean()}
    return pd.DataFrame(rows).T.rename_axis("check").reset_index()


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
    summary = pd.DataFrame(rows, index=["distinct scores", "largest tie", "tied pairs"]).T.rename_axis("score")
    return summary.assign(**{"tau with volume": table.corrwith(profiles["count"].sum(), method="kendall")})
