"""Give each expression a dimension with Lexical-LDA (section 4.2).

The paper fits K nameless topics to each seller. The extended method fits all sellers at once, and gives Eq. 5 a prior:
how well each expression matches a domain's named dimensions, or K discovered ones.
"""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import softmax

from commtrust import domains, own_steps
from commtrust.dimensions import discovery, examples, matching, meanings
from commtrust.dimensions.chain import Chain
from commtrust.parameters import Parameters

SHARPNESS = 2  # The prior is squared, or Eq. 5's counts, which run to thousands, would drown it.
CERTAIN = 0.8  # From this prior probability up, the sampler leaves an expression in place.
CHUNK = 50_000  # Expressions matched at once, which bounds the memory.
RARE_OTHER = 0.005  # So few opinions are not worth a dimension in every profile, and go to the nearest.
MUCH_OTHER = 0.2  # The user is told of more than this share.
COLUMNS = (
    "row seller modifier head modifier_at head_at negated rating dimension "
    "phrase pattern warmth modifier_end head_end negator_at negator_end"
)


def cluster(rated: pd.DataFrame, comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """The finished expressions: each with its seller and its dimension."""
    used = comments[comments["status"] == "used"]
    rated = rated.assign(seller=used.set_index("row")["seller"].reindex(rated["row"]).array)
    if rated.empty:
        dimension: Any = []
    elif p.cluster:
        dimension = own_steps.cluster(rated, comments, p)
    elif "dimension" in rated and rated["dimension"].notna().any():
        dimension = fill_blank_dimensions(rated, used, p)
    elif not p.K:
        dimension = assign_to_domain(rated, used, domains.dimension_words(p), p)
    elif p.per_seller or p.polarity != "learned":
        dimension = number_by_topic(rated, used, p)
    else:
        dimension = assign_to_discovered(rated, used, p)
    expressions = rated.assign(dimension=pd.array(dimension, "str"))[COLUMNS.split()].assign(method=p.method)
    if not p.cluster and (problem := warning_of_other(expressions)):
        warnings.warn(problem, stacklevel=1)
    return expressions


def number_by_topic(rated: pd.DataFrame, used: pd.DataFrame, p: Parameters) -> np.ndarray:
    """The paper's step: Eq. 5 alone. Fitted seller by seller, each head goes to its most frequent topic."""
    chain = fit(rated, used["seller"].value_counts().to_dict() if p.per_seller else len(used), p)
    topics = chain.topics_by_head() if p.per_seller else chain.expression_topics()
    return np.array(domains.dimension_names(p))[topics]


def assign_to_domain(rated: pd.DataFrame, used: pd.DataFrame, domain: domains.Words, p: Parameters) -> np.ndarray:
    """The domain's dimensions, and "other"."""
    log_odds = match(rated, used, domain, p)
    is_opinion, is_other = (rated["rating"] != 0).to_numpy(), log_odds.argmax(axis=1) == log_odds.shape[1] - 1
    if (is_opinion & is_other).sum() <= RARE_OTHER * is_opinion.sum() and domains.OTHER not in domain:
        log_odds[:, -1] = -np.inf
    topics = sample_topics(rated, log_odds, len(used), p)
    return np.array(list(matching.with_other(domain)))[topics]


def assign_to_discovered(rated: pd.DataFrame, used: pd.DataFrame, p: Parameters) -> np.ndarray:
    """K dimensions found among the expressions' vectors, and named by their words."""
    centres = discovery.centres(rated, p.K or 1, p.seed)
    cosines = np.vstack([meanings.of_expressions(chunk) @ centres.T for chunk in _chunks(rated)], dtype=float)
    topics = sample_topics(rated, cosines / matching.TEMPERATURE, len(used), p)
    return np.array(discovery.names(rated, topics, centres))[topics]


def fill_blank_dimensions(rated: pd.DataFrame, used: pd.DataFrame, p: Parameters) -> pd.Series:
    """Another extractor's dimensions. What it left blank is matched to them, and to the domain if that was meant."""
    given = rated["dimension"]
    if given.notna().all():
        return given
    domain, own = domains.dimension_words(p), discovery.domain(rated[given.notna()])
    is_meant = p.domain != Parameters.of().domain or set(own) <= {*domain, domains.OTHER}
    domain = domain | {name: words for name, words in own.items() if name not in domain} if is_meant else own
    return given.fillna(pd.Series(assign_to_domain(rated, used, domain, p), rated.index))


def match(rated: pd.DataFrame, comments: pd.DataFrame, domain: domains.Words, p: Parameters) -> np.ndarray:
    """Each expression's log odds for each dimension, and lastly for "other", before the sampler."""
    matcher, chunks = matching.Matcher(domain), _chunks(rated)
    clues = [matcher.clues(chunk, comments) for chunk in chunks]
    matcher.move_centres(chunks, clues)
    odds = [matcher.log_odds(meanings.of_expressions(chunk), own) for chunk, own in zip(chunks, clues, strict=True)]
    if p.examples:
        corrections = examples.corrections(matcher, domain, p)
        odds = [own + examples.features(chunk) @ corrections for chunk, own in zip(chunks, odds, strict=True)]
    return np.vstack(odds)


def sample_topics(rated: pd.DataFrame, log_odds: np.ndarray, comments: int, p: Parameters) -> np.ndarray:
    """Each opinion's topic, from Eq. 5 with these log odds as its prior. A neutral expression takes its best match."""
    topics, is_opinion = log_odds.argmax(axis=1), (rated["rating"] != 0).to_numpy()
    topics[is_opinion] = fit(rated[is_opinion], comments, p, prior_of(log_odds[is_opinion])).expression_topics()
    return topics


def prior_of(log_odds: np.ndarray) -> np.ndarray:
    """For each expression, a factor on Eq. 5 for each dimension."""
    probability = softmax(SHARPNESS * log_odds, axis=1)
    best = probability.max(axis=1, keepdims=True)
    # Eq. 5 divides by a dimension's size, which would send every rare head to the smallest. This undoes that.
    sized = probability * (probability.sum(axis=0).round(2) + 1)
    sized = np.where(probability < best / 100, 0, sized / sized.max(axis=1, keepdims=True))
    return np.where(best >= CERTAIN, probability == best, sized.round(4))


def fit(rated: pd.DataFrame, comments: int | dict, p: Parameters, prior: np.ndarray | None = None) -> Chain:
    """What `LexicalLDA` runs, without gensim, which is slow to import. `comments` by seller fits each seller alone."""
    K = (p.K or 1) if prior is None else prior.shape[1]
    return Chain(rated, comments, K, p, prior).fit()


def sampler_settings(p: Parameters) -> dict[str, Any]:
    """The parameters as `LexicalLDA` names them."""
    return p.model_dump(include={"iterations", "cannot_link", "alpha", "beta"}) | {"random_state": p.seed}


def check(p: Parameters) -> None:
    """Find a fault in the user's domain or examples now, and not after the parsing."""
    domains.dimension_words(p)
    if p.examples and not p.K:
        examples.given(p)


def warning_of_other(expressions: pd.DataFrame) -> str | None:
    """A sentence for the user, if many opinions fit none of the dimensions."""
    opinions = expressions[expressions["rating"] != 0]
    other = opinions[opinions["dimension"] == domains.OTHER]
    if len(other) <= max(MUCH_OTHER * len(opinions), 2):
        return None
    commonest = ", ".join(map(repr, other["phrase"].value_counts().index[:3]))
    return (
        f"{len(other) / len(opinions):.0%} of the opinions fit no dimension and are filed under 'other', "
        f"such as {commonest}. Add a dimension for them, or set K to discover some."
    )


def _chunks(rated: pd.DataFrame) -> list[pd.DataFrame]:
    return [rated.iloc[at : at + CHUNK] for at in range(0, len(rated), CHUNK)]
