"""Give each expression a dimension with Lexical-LDA (section 4.2): a domain's named ones, or K discovered ones."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import softmax

from commtrust import domains
from commtrust.dimensions import matching
from commtrust.parameters import Parameters

CERTAIN = 0.9  # From this prior probability up, the sampler leaves an expression in place.
COLUMNS = (
    "row seller modifier head modifier_at head_at negated rating dimension "
    "phrase pattern warmth modifier_end head_end negator_at negator_end"
)


def cluster(rated: pd.DataFrame, comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """The finished expressions: each with its seller and its dimension."""
    from commtrust.dimensions.lexical_lda import ExpressionCorpus, LexicalLDA  # gensim is slow to import.

    names = np.array(domains.dimension_names(p))
    used = comments[comments["status"] == "used"]
    rated = rated.assign(seller=used.set_index("row")["seller"].reindex(rated["row"]).array)
    if p.K and p.per_seller:
        corpus = ExpressionCorpus(rated, used["seller"].value_counts())
        topics = LexicalLDA(corpus, **sampler_settings(p)).topics_by_head()
    else:
        prior = None if p.K or rated.empty else prior_of(matching.log_odds(rated, domains.dimension_words(p)))
        topics = LexicalLDA(ExpressionCorpus(rated, len(used)), prior=prior, **sampler_settings(p)).expression_topics()
    return rated.assign(dimension=pd.array(names[topics], "str"))[COLUMNS.split()].assign(method=p.method)


def prior_of(log_odds: np.ndarray) -> np.ndarray:
    """For each expression, a factor on Eq. 5 for each dimension."""
    prior = softmax(log_odds, axis=1)
    best = prior.max(axis=1, keepdims=True)
    # Eq. 5 divides by a dimension's size, which would send every rare head to the smallest. This undoes that.
    sized = prior * prior.round(3).sum(axis=0).round(3)
    return np.where(best >= CERTAIN, prior == best, (sized / sized.sum(axis=1, keepdims=True)).round(2) + 1e-4)


def sampler_settings(p: Parameters) -> dict[str, Any]:
    """The parameters as `LexicalLDA` names them."""
    shared = p.model_dump(include={"iterations", "cannot_link", "alpha", "beta"})
    return shared | {"num_topics": len(domains.dimension_names(p)), "random_state": p.seed}
