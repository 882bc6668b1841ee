"""A simulated marketplace of ten all-good sellers whose true quality is known.

It is for teaching and demonstration, and is never evidence of accuracy: the phrases are ours.
"""

import re
from datetime import date, timedelta
from random import Random
from statistics import fmean
from typing import Any

import pandas as pd
import yaml

from commtrust import languages

MENTIONS = {"item": 0.30, "delivery": 0.26, "communication": 0.09, "price": 0.10, "packaging": 0.08, "seller": 0.17}
# Each seller's comments, and its quality at first on the dimensions above: the chance that a mention is praise.
SELLERS = [
    (760, (0.95, 0.92, 0.90, 0.96, 0.92, 0.95)),  # The largest, and very slow for a year.
    (540, (0.96, 0.96, 0.94, 0.92, 0.95, 0.98)),
    (430, (0.94, 0.93, 0.86, 0.98, 0.80, 0.90)),  # Cheap, and its goods turn faulty.
    (350, (0.94, 0.93, 0.55, 0.92, 0.92, 0.92)),  # Does not answer.
    (290, (0.99, 0.99, 0.99, 0.96, 0.98, 0.99)),  # The best.
    (230, (0.88, 0.92, 0.92, 0.93, 0.48, 0.94)),  # Packs badly.
    (170, (0.98, 0.96, 0.97, 0.62, 0.97, 0.97)),  # Good but dear.
    (130, (0.74, 0.70, 0.66, 0.85, 0.74, 0.82)),  # The worst.
    (75, (0.84, 0.80, 0.85, 0.88, 0.84, 0.90)),
    (25, (0.98, 0.97, 0.98, 0.97, 0.97, 0.99)),  # Excellent, but new.
]
DAYS = [date(2023, 1, 1) + timedelta(days) for days in range(731)]
# By a seller's place in the list above: from this day on, this dimension has this quality.
CHANGES = {
    0: [(date(2023, 7, 1), "delivery", 0.3), (date(2024, 7, 1), "delivery", 0.92)],  # It recovers.
    2: [(date(2024, 4, 1), "item", 0.35)],  # It declines.
}


def marketplace(language: str = "en", seed: int = 0) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The comments (seller, comment, rating, date), and the truth (seller, dimension, mean quality, weight)."""
    phrases, random = _phrases(language), Random(seed)
    comments, truth = [], []
    for place, (seller, (size, _)) in enumerate(zip(phrases["sellers"], SELLERS, strict=True)):
        quality = {day: _quality(place, day) for day in DAYS}
        for dimension, weight in MENTIONS.items():
            truth.append((seller, dimension, round(fmean(quality[day][dimension] for day in DAYS), 2), weight))
        for day in sorted(random.choices(DAYS, k=size)):
            comment, complaints = _comment(phrases, quality[day], random)
            # The all-good problem: nearly everyone who complains still leaves a positive rating.
            rating = random.choice(["neutral", "negative"]) if random.random() < 0.02 * complaints**2 else "positive"
            comments.append((seller, comment, rating, str(day)))
    return (
        pd.DataFrame(sorted(comments, key=lambda row: row[-1]), columns=["seller", "comment", "rating", "date"]),
        pd.DataFrame(truth, columns=["seller", "dimension", "quality", "weight"]),
    )


def true_changes(language: str = "en") -> pd.DataFrame:
    """The changes that were built in: seller, dimension, date, and the quality before and after."""
    sellers = _phrases(language)["sellers"]
    rows = [
        (sellers[place], dimension, pd.Timestamp(day), _quality(place, day - timedelta(1))[dimension], after)
        for place, changes in CHANGES.items()
        for day, dimension, after in changes
    ]
    return pd.DataFrame(rows, columns=["seller", "dimension", "date", "before", "after"])


def _phrases(language: str) -> dict[str, Any]:
    return yaml.safe_load((languages.folder(language) / "simulation.yaml").read_text(encoding="utf-8"))


def _quality(place: int, day: date) -> dict[str, float]:
    at_first = dict(zip(MENTIONS, SELLERS[place][1], strict=True))
    return at_first | {dimension: quality for since, dimension, quality in CHANGES.get(place, []) if since <= day}


def _comment(phrases: dict[str, Any], quality: dict[str, float], random: Random) -> tuple[str, int]:
    """One comment, and the number of complaints in it."""
    if forms := phrases.get("forms"):  # A Hindi marketplace is written in two scripts and in English.
        phrases = phrases | random.choices(forms, [form["share"] for form in forms])[0]
    bought = {name: random.choice(words) for name, words in phrases["slots"].items() if name.startswith("thing")}

    def say(options: list[str]) -> str:
        slots = {name: random.choice(words) for name, words in phrases["slots"].items()} | bought
        text = random.choice(options).format(**slots)
        return re.sub(r"\((.*?)\)", lambda choices: random.choice(choices[1].split("|")), text)

    kind = random.choices(["opinion", "bare", "automatic", "as buyer"], [87, 6, 3, 4])[0]
    if kind != "opinion":
        return say(phrases[kind]), 0
    mentioned = dict.fromkeys(random.choices(list(MENTIONS), list(MENTIONS.values()), k=random.randint(1, 4)))
    pleased = {dimension: random.random() < quality[dimension] for dimension in mentioned}
    text, joins = say(phrases["opening"]) if random.random() < 0.06 else "", random.choice(phrases["joins"])
    for i, (dimension, happy) in enumerate(pleased.items()):
        turns = i and happy != list(pleased.values())[i - 1] and random.random() < 0.6
        text += say(phrases["contrast"] if turns else joins) if i else ""
        text += say(phrases["praise" if happy else "complaint"][dimension])
    text += say(phrases["ending"])

    for word, misspelt in phrases["misspellings"].items():
        text = text.replace(word, misspelt) if random.random() < 0.06 else text
    sentences = re.sub(r"(?:^|[.!] )[a-z]", lambda start: start[0].upper(), text)
    return random.choices([sentences, text.lower(), text.upper()], [80, 17, 3])[0], list(pleased.values()).count(False)
