"""Learn from hotel guests' stars how warm each praise is, and how mild each complaint.

    python tools/ratings/learn_warmth.py

Run it after `learn_lexicon.py en`. The shipped table has seen all hundred hotels, so this also writes
five more for the evaluation, each learned without a fifth of them.
"""

from pathlib import Path

import numpy as np
import pandas as pd
from learn_lexicon import feature_names, fit, known_words, save
from scipy import sparse
from scipy.special import expit

from commtrust import analysis, domains, parsing, preprocessing, ratings, trust
from commtrust.evaluation import datasets
from commtrust.evaluation.experiments import FOLDS, hotel_folds
from commtrust.expressions.context import design_matrix
from commtrust.parameters import Parameters

KINDS = ("modifier=", "negated=", "head=", "before=", "after=", "near=", "mood=", "contrast")
HOTEL_WEIGHT = 3  # A guest's own stars are noisy, so the target adds the other guests' mean, three times over.
GOOD_WEIGHT = 6  # Telling good from very good is the hard case, so four- and five-star reviews count more.
STARS_PER_SHARE = 3.0  # The target's standard deviations, from a wholly negative vote to a wholly positive one.
SMALLEST_WEIGHT = 0.1


def learn(rated: pd.DataFrame, reviews: pd.DataFrame, knowledge: pd.DataFrame) -> pd.DataFrame:
    """Least squares between each review's graded vote and its target. `rated` has a `vote` for each expression."""
    features = feature_names(rated["context"], list("modifier=" + knowledge.index), least=5)
    features = features[features.str.startswith(KINDS)]
    held = design_matrix(rated["context"], features)
    praise, (review, rows) = (rated["rating"] > 0).to_numpy(), pd.factorize(rated["row"])
    side, each = (~praise).astype(int), np.arange(len(rated))
    shares = sparse.csr_array((rated["vote"], (review, each)))
    forgiven = np.where(praise, 1, (shares @ praise)[review])
    target = reviews.loc[rows, "target"].to_numpy()
    weight = np.where(reviews.loc[rows, "stars"] >= 4, GOOD_WEIGHT, 1)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        grade = expit((held @ weights)[each, side])
        error = STARS_PER_SHARE * (shares @ (forgiven * (praise + grade) / 2)) - target
        error -= np.average(error, weights=weight)
        slope = np.zeros((len(rated), 2))
        slope[each, side] = (shares.T @ (weight * error)) * STARS_PER_SHARE * forgiven * grade * (1 - grade)
        return weight @ error**2, held.T @ slope

    return pd.DataFrame(fit(loss, features, 2, knowledge, ["modifier"], "warmth"), features, ratings.SIGNS)


def with_target(reviews: pd.DataFrame) -> pd.DataFrame:
    hotel = reviews.groupby("seller")["stars"]
    target = reviews["stars"] + HOTEL_WEIGHT * (hotel.transform("sum") - reviews["stars"]) / (
        hotel.transform("size") - 1
    )
    return reviews.assign(target=target / target.std(), fold=hotel_folds(reviews["seller"]))


def main() -> None:
    p = Parameters.of(domain="hotel")
    reviews = with_target(datasets.hotel_reviews().dropna(subset="stars"))
    comments = reviews[~reviews["stub"]].assign(row=lambda table: table.index, status="used")
    rated = analysis.rated_expressions(parsing.parse(preprocessing.split_sentences(comments, p), p), p)
    rated = trust.votes(rated.assign(dimension=""), p)
    knowledge, fold = known_words(rated, "en"), rated["row"].map(reviews["fold"])

    save(learn(rated, reviews, knowledge), domains.learned(p, "warmth"), SMALLEST_WEIGHT)
    held_out = [learn(rated[fold != k], reviews, knowledge).add_suffix(f" {k}") for k in range(FOLDS)]
    save(
        pd.concat(held_out, axis=1).fillna(0), Path(datasets.__file__).with_name("warmth_folds.tsv.gz"), SMALLEST_WEIGHT
    )


if __name__ == "__main__":
    main()
