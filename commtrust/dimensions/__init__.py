"""Give each expression a dimension with Lexical-LDA: named ones from seed words, or K discovered ones."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import softmax

from commtrust import domains, languages
from commtrust.expressions.context import design_matrix, read_weights
from commtrust.parameters import Parameters

# Log odds that a seed word adds to its dimension. A modifier outweighs a head: "expensive item" is about price.
SEED_WEIGHTS = {"modifier": 7.0, "head": 5.0, "near": 1.5}
CATCH_ALL = 0.5  # Log odds for the first dimension, which leans to take what no seed claims.
CERTAIN = 0.9  # From this prior probability up, an expression is a seed and the sampler leaves it in place.
COLUMNS = (
    "row seller modifier head modifier_at head_at negated rating dimension "
    "phrase pattern warmth modifier_end head_end negator_at negator_end"
)


def seed_weights(p: Parameters) -> pd.DataFrame:
    """Features by dimensions, from the domain's seed words alone."""
    seeds, stem = domains.seed_words(p), languages.module("hi", "grammar").stem
    normalise = languages.module("hi" if p.language == "hi" else "en", "tokens").normalise
    weights = {}
    for name, words in seeds.items():
        keys = [[normalise(word).lower() for word in seed.split()] for seed in words]
        stems = ["_".join(key) if len(key) > 1 else stem(key[0]) for key in keys]
        weights[name] = {f"{role}={key}": weight for key in stems for role, weight in SEED_WEIGHTS.items()}
    return pd.DataFrame(weights).fillna(0).sort_index()


def seed_prior(rated: pd.DataFrame, p: Parameters) -> np.ndarray:
    """For each expression, a factor on Eq. 5 for each named dimension.

    A built-in domain also has weights learned from labelled comments, which start from its seed words.
    """
    learned = domains.learned(p, "dimensions")
    weights = read_weights(learned) if learned.exists() else seed_weights(p)
    odds = design_matrix(rated["context"], weights.index) @ weights.to_numpy()
    odds[:, 0] += 0 if learned.exists() else CATCH_ALL
    prior = softmax(odds, axis=1)
    best = prior.max(axis=1, keepdims=True)
    # Eq. 5 divides by a dimension's size, which would send every rare head to the smallest. This undoes that.
    sized = prior * prior.round(3).sum(axis=0).round(3)
    return np.where(best >= CERTAIN, prior == best, (sized / sized.sum(axis=1, keepdims=True)).round(2) + 1e-4)


def cluster(rated: pd.DataFrame, comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """The finished expressions: each with its seller and its dimension."""
    names = np.array(domains.dimension_names(p))
    used = comments[comments["status"] == "used"]
    rated = rated.assign(seller=used.set_index("row")["seller"].reindex(rated["row"]).array)
    from commtrust.dimensions.lexical_lda import ExpressionCorpus, LexicalLDA

    if p.K and p.per_seller:
        corpus = ExpressionCorpus(rated, used["seller"].value_counts())
        topics = LexicalLDA(corpus, **sampler_settings(p)).topics_by_head()
    else:
        prior = None if p.K or rated.empty else seed_prior(rated, p)
        topics = LexicalLDA(ExpressionCorpus(rated, len(used)), prior=prior, **sampler_settings(p)).expression_topics()
    rated = rated.assign(
        dimension=pd.array(names[topics], "str"), warmth=rated.get("warmth", 1.0 * (rated["rating"] > 0))
    )
    return rated[COLUMNS.split()].assign(method=p.method)


def sampler_settings(p: Parameters) -> dict[str, Any]:
    """The parameters as `LexicalLDA` names them."""
    shared = p.model_dump(include={"iterations", "cannot_link", "alpha", "beta"})
    return shared | {"num_topics": len(domains.dimension_names(p)), "random_state": p.seed}
