"""Public reviews that only the tools read, in the shape of `commtrust.evaluation.markets`."""

from pathlib import Path

import pandas as pd

from commtrust.evaluation.datasets import fetch, fields, sources_under
from commtrust.evaluation.markets import reviews_in


def pet_insurers() -> pd.DataFrame:
    """Trustpilot reviews of ten insurers: seller, comment, stars, date, file and row."""
    tables = []
    for file in sources_under("pet-insurers").index:
        table = pd.read_csv(fetch(file))
        date = pd.to_datetime(table["published"], utc=True, format="ISO8601").dt.tz_localize(None)
        tables.append(reviews_in(file, table["text"], seller=Path(file).stem, stars=table["rating"], date=date))
    return pd.concat(tables, ignore_index=True)


def amazon() -> pd.DataFrame:
    """Ni, Li and McAuley's Amazon reviews, with the product as seller."""
    tables = {file: pd.read_json(fetch(file), lines=True) for file in sources_under("amazon").index}
    reviews = [reviews_in(file, t["reviewText"], seller=t["asin"], stars=t["overall"]) for file, t in tables.items()]
    return pd.concat(reviews, ignore_index=True)


def india_shops() -> pd.DataFrame:
    """Amazon.in's reviews, with the product as seller, and Flipkart's, which name no product."""
    files = "india-shops/amazon.csv", "india-shops/flipkart.csv"
    one, other = (pd.read_csv(fetch(file)) for file in files)
    texts = other["Review Paragraph"].str.removesuffix("READ MORE")
    reviews = [
        reviews_in(files[0], one["review"], seller=one["name"], stars=one["rating"]),
        reviews_in(files[1], texts, seller="Flipkart", stars=pd.to_numeric(other["Star Rating"], errors="coerce")),
    ]
    return pd.concat(reviews, ignore_index=True)


def texts_of(file: str) -> pd.Series:
    """A labelled file's lines without their labels, some of which cannot be parsed in Hindi."""
    return pd.Series([text for text, *_ in fields(file)])
