"""Which checks there are: on public data, and on a user's own file."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

import pandas as pd
import yaml

from commtrust import reading
from commtrust.errors import InputError
from commtrust.evaluation import accuracy, datasets, markets, rankings
from commtrust.evaluation.accuracy import Comments, Themes, Words, signed
from commtrust.evaluation.bootstrap import Figures
from commtrust.evaluation.fakes import Fakes
from commtrust.evaluation.rankings import Market
from commtrust.parameters import Parameters

DOMAINS = yaml.safe_load(Path(__file__).with_name("domains.yaml").read_text(encoding="utf-8"))
APPS_SCORED = 1000
EACH_THEME = 100  # Reviews at most, or the app itself would be half of them.
GOOD = 4  # Stars.


class Check(Protocol):
    """Scores a system's parameters, and its own peers, on resamples of `size` cases."""

    @property
    def size(self) -> int: ...
    def __call__(self, parameters: dict[str, Any]) -> Figures: ...
    def peers(self) -> dict[str, Figures]: ...


def hotels() -> Market:
    """Only whole reviews of some length are read."""
    reviews = datasets.hotel_reviews().dropna(subset="stars").drop(columns="date")
    readable = reviews["comment"].str.split().str.len().ge(50) & ~reviews["stub"]
    return Market(reviews.assign(readable=readable), "hotel", ["rooms", "cleanliness", "location", "service", "value"])


def ebay() -> Market:
    """A seller's stars are its mean Detailed Seller Rating."""
    stars = datasets.ebay_dsr().groupby("seller")["stars"].mean()
    return Market(datasets.ebay_comments().join(stars, on="seller", how="inner"), least=1, published=True)


def apps() -> Comments:
    reviews = markets.app_reviews().sample(frac=1, random_state=0)
    return Comments(reviews[:APPS_SCORED], reviews[APPS_SCORED:], DOMAINS["apps"])


def app_themes() -> Themes:
    reviews = markets.app_reviews().dropna(subset="theme").sample(frac=1, random_state=0)
    return Themes(reviews.groupby("theme").head(EACH_THEME), DOMAINS["apps"])


def hindi_sentences() -> Comments:
    sentences = signed(datasets.iitp())
    return Comments(sentences.query("index % 2 == 1"), sentences.query("index % 2 == 0"))


def hindi_complaints() -> Comments:
    signs = {True: "-", False: "+"}
    return Comments(*(_with_sign(markets.hindi_complaints(split), "complaint", signs) for split in ("test", "train")))


def romanised() -> Comments:
    test, train = (_with_sign(markets.daraz(split), "sign") for split in ("test", "train"))
    return Comments(test[accuracy.languages(test["comment"]) == "hi-Latn"], train, overall=True)


def _with_sign(reviews: pd.DataFrame, column: str, signs: dict[Any, str] = accuracy.SIGNS) -> pd.DataFrame:
    return reviews.assign(labels=reviews[column].map(signs).str.split()).dropna(subset="labels")


PUBLIC: dict[str, Callable[[], Check]] = {
    "restaurants": lambda: Market(markets.restaurants(), repeats=3),
    "restaurants, all-good": lambda: Market(markets.restaurants(), repeats=3, least_stars=GOOD),
    "Airbnb": lambda: Market(markets.airbnb(), "stay", markets.AIRBNB_ASPECTS, each=40, published=True),
    "lounges": lambda: Market(markets.lounges(), DOMAINS["lounges"], [*datasets.LABELS["lounges"].values()], 15, 15),
    "hotels": hotels,
    "hotels, all-good": lambda: replace(hotels(), aspects=(), least_stars=GOOD),
    "eBay": ebay,
    "apps": apps,
    "books": lambda: Comments(markets.memd("Books"), domain=DOMAINS["books"]),
    "clothes": lambda: Comments(markets.memd("Clothing"), domain=DOMAINS["clothes"]),
    "phones": lambda: Comments(*(signed(datasets.phones("en", split)) for split in ("dev", "train"))),
    "phones, Hindi": lambda: Comments(*(signed(datasets.phones("hi", split)) for split in ("dev", "train"))),
    "Hindi sentences": hindi_sentences,
    "Hindi complaints": hindi_complaints,
    "romanised": romanised,
    "app themes": app_themes,
    "laptop and restaurant words": lambda: Words(datasets.aste("dev")),
    "hotel words": lambda: Words(datasets.oats("dev")),
    "paid fakes": lambda: Fakes(hotels(), "whole", markets.paid_fakes()),
    "shared sentences": lambda: Fakes(Market(markets.restaurants()), "shared"),
    "a burst": lambda: Fakes(Market(markets.restaurants()), "burst"),
}
WITH_DIMENSIONS = ["apps", "books", "clothes", "phones", "phones, Hindi"]
KINDS = {
    "rankings": ["restaurants", "Airbnb", "eBay"],
    "all-good": ["restaurants, all-good", "Airbnb"],
    "profiles": ["Airbnb", "lounges", "hotels"],
    "complaints": [*WITH_DIMENSIONS, "Hindi sentences", "Hindi complaints", "romanised"],
    "dimensions": WITH_DIMENSIONS,
    "themes": ["app themes"],
    "words": ["laptop and restaurant words", "hotel words"],
    "fakes": ["paid fakes", "shared sentences", "a burst"],
}
USUAL = ["rankings", "all-good", "profiles", "complaints", "dimensions", "themes"]


def public(names: Iterable[str] = USUAL) -> dict[str, Callable[[], Check]]:
    """What makes each of these checks, or kinds of check."""
    return _chosen(names, PUBLIC, KINDS)


def own(file: reading.Source, p: Parameters, names: Iterable[str] = ("rankings",)) -> dict[str, Callable[[], Check]]:
    """The same for a file with stars or, for complaints and dimensions, with labels."""
    makers: dict[str, Callable[[], Check]] = {
        "rankings": lambda: rankings.read_market(file, p),
        "all-good": lambda: replace(rankings.read_market(file, p), least_stars=GOOD),
        "labels": lambda: accuracy.read_sample(file, p),
        "shared sentences": lambda: Fakes(rankings.read_market(file, p), "shared"),
        "a burst": lambda: Fakes(rankings.read_market(file, p), "burst"),
    }
    return _chosen(names, makers, {"complaints": ["labels"], "dimensions": ["labels"], "fakes": KINDS["fakes"][1:]})


def _chosen(names: Iterable[str], makers: dict[str, Any], kinds: dict[str, list[str]]) -> dict[str, Any]:
    wanted = [name for given in names for name in kinds.get(given, [given])]
    if not wanted or set(wanted) - set(makers):
        raise InputError(f"Bad checks={names!r}: choose from {', '.join(map(repr, kinds | makers))}.")
    return {name: makers[name] for name in wanted}
