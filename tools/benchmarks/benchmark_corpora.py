"""The benchmark's comments. Within a corpus no two are the same, since repeated text would flatter the cache."""

from functools import cache

import numpy as np
import pandas as pd

from commtrust.criteria import CRITERIA
from commtrust.evaluation import datasets

LARGE = 200_000


def ebay() -> pd.DataFrame:
    return datasets.ebay_comments().drop_duplicates("comment")[["seller", "comment"]]


@cache
def hotels() -> pd.DataFrame:
    """Whole reviews, in a random order."""
    return datasets.hotel_reviews().query("not stub")[["seller", "comment"]].sample(frac=1, random_state=0)


@cache
def short_texts(language: str) -> pd.Series:
    """No public set has 200,000 feedback comments, so these are made from the clauses of real reviews."""
    if language == "en":
        texts = pd.concat([ebay()["comment"], _clauses(hotels()["comment"], 3, 15)])
    else:  # There are far fewer Hindi clauses, so a comment joins two at random.
        clauses = _clauses(pd.concat([datasets.phones("hi").texts, datasets.iitp().texts])["comment"], 2, 7)
        first, second = np.random.default_rng(0).choice(clauses.str.rstrip(".!?,;। "), (2, 2 * LARGE))
        texts = pd.Series(first) + ", " + pd.Series(second)
    return texts[~texts.str.lower().duplicated()].sample(LARGE, random_state=0)


def market(comments: int, sellers: int, language: str = "en") -> pd.DataFrame:
    """Short texts, dealt in turn to made-up sellers."""
    return dealt(short_texts(language).head(comments).tolist(), sellers)


def dealt(texts: list[str], sellers: int) -> pd.DataFrame:
    return pd.DataFrame({"seller": [f"seller {i % sellers}" for i in range(len(texts))], "comment": texts})


def simulated_dsr(comments: pd.DataFrame) -> pd.DataFrame:
    cells = pd.MultiIndex.from_product([comments["seller"].unique(), CRITERIA], names=["seller", "criterion"])
    random = np.random.default_rng(0)
    stars, count = random.uniform(4, 5, len(cells)).round(1), random.integers(1, 500, len(cells))
    return cells.to_frame(index=False).assign(stars=stars, count=count)


def unpunctuated(characters: int, comments: int = 10) -> pd.DataFrame:
    text = " ".join(hotels()["comment"].head(2000).str.replace(r"[^A-Za-z]+", " ", regex=True))
    return dealt([text[i * characters : (i + 1) * characters] for i in range(comments)], comments)


def one_character(characters: int) -> pd.DataFrame:
    """A comment for each of several characters, after as many ordinary ones, so that the file is mostly English."""
    texts = [character * characters for character in "aA1+.!'<&*😀क"]
    return dealt(short_texts("en").head(len(texts)).tolist() + texts, 2)


def _clauses(texts: pd.Series, fewest_words: int, most_words: int) -> pd.Series:
    clauses = texts.str.split(r"(?<=[.!?,;।])\s+").explode().str.strip()
    return clauses[(clauses.str.count(" ") + 1).between(fewest_words, most_words)].drop_duplicates()
