"""Write the simulated example files in data/: python tools/course/examples.py"""

from random import Random

import pandas as pd

from commtrust.paths import shipped
from commtrust.simulation import marketplace

CRITERIA = {"item": "item", "communication": "communication", "shipping": "delivery", "cost": "price"}


def detailed_ratings(comments: pd.DataFrame, truth: pd.DataFrame, seed: int = 0) -> pd.DataFrame:
    """Detailed Seller Ratings, as kind as real ones: four buyers in five give them, and the unhappy give 2 to 5."""
    random, rows = Random(seed), []
    quality = truth.set_index(["seller", "dimension"])["quality"]
    for seller, size in comments["seller"].value_counts().sort_index().items():
        for criterion, dimension in CRITERIA.items():
            count = sum(random.random() < 0.8 for _ in range(size))
            stars = [5 if random.random() < quality[seller, dimension] else random.randint(2, 5) for _ in range(count)]
            rows.append((seller, criterion, round(sum(stars) / count, 1), count))
    return pd.DataFrame(rows, columns=["seller", "criterion", "stars", "count"])


def example_files() -> dict[str, pd.DataFrame]:
    (english, truth), (hindi, hindi_truth) = marketplace("en"), marketplace("hi")
    dsr = detailed_ratings(hindi, hindi_truth)
    return {"example.csv": english, "example_truth.csv": truth, "example_hi.csv": hindi, "example_hi_dsr.csv": dsr}


if __name__ == "__main__":
    for name, table in example_files().items():
        table.to_csv(shipped("data") / name, index=False, encoding="utf-8", lineterminator="\n")
