"""Small cases for the notebook on trust. The made-up ones use the extended method, whatever the run's."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from commtrust import trust
from commtrust.parameters import Parameters
from commtrust.preprocessing import repeats
from commtrust.result import Result
from commtrust.teaching import cases, say
from commtrust.trust import stars
from commtrust.trust.prior import own_prior, typical
from commtrust.trust.votes import comment_weights


def votes_of(*comments: Sequence[tuple[str, str, float]]) -> pd.DataFrame:
    """The vote of each comment, given as its expressions' phrases, dimensions and warmths."""
    rows = [(row, *expression) for row, comment in enumerate(comments) for expression in comment]
    said = pd.DataFrame(rows, columns=["row", "modifier", "dimension", "warmth"])
    said = said.assign(head=said["dimension"], rating=np.where(said["warmth"] >= 0.5, 1, -1))
    cast = trust.votes(said, Parameters.of()).groupby("row")[["positive", "negative"]].sum()
    return cast.set_axis([", ".join(f"{phrase} ({warmth})" for phrase, _, warmth in comment) for comment in comments])


def under(prior: trust.Prior, sellers: Iterable[tuple[float, float]]) -> pd.DataFrame:
    """What a prior makes of sellers with these positive and negative votes."""
    table = pd.DataFrame(sellers, columns=["positive", "negative"])
    positive, negative = table.to_numpy(float).T
    mean, m = own_prior(positive, negative, prior)
    table["trust if typical"] = trust.dimension_trust(positive, negative, prior.m, prior.mean)
    table["chance of being typical"] = typical(positive, negative, prior)
    return table.assign(**{"own μ": mean, "own m": m}, trust=trust.dimension_trust(positive, negative, m, mean))


def repeats_among(copies: Mapping[str, int], others: int) -> pd.DataFrame:
    """How many of each text's copies count, in a shop that has `others` more comments, all different."""
    texts = [text for text, count in copies.items() for _ in range(count)] + [f"comment {n}" for n in range(others)]
    weighed = repeats.discount(cases.typed(texts), Parameters.of())
    return weighed.groupby("comment")["weight"].agg(copies="size", counted="sum").loc[list(copies)]


def agreement_in_words(ranking: pd.DataFrame) -> str:
    tau = stars.agreement(ranking)
    if np.isnan(tau):
        return "There is nothing to compare: the file has no ratings, or one of the two rankings ties every seller."
    return f"Kendall's tau between trust and the platform's ratings is {tau:.2f}."


def effect_of(row: int, result: Result, buyers: Iterable[int]) -> pd.DataFrame:
    """The trust of a comment's seller if each of these numbers of buyers had left it, under the run's prior."""
    seller = result.comments.set_index("row").at[row, "seller"]
    comments, expressions = (table[table["seller"] == seller] for table in (result.comments, result.expressions))
    p, prior = cases.vary(result.parameters, half_life=None), trust.prior_of(result.ranking)
    comments = comments.assign(weight=comment_weights(result.comments, result.parameters)[comments["row"]].to_numpy())
    worlds = {n: trust.score(cases.repeat(row, n, expressions), comments, p, prior)[0] for n in buyers}
    table = pd.concat(worlds, names=["buyers who say it"]).droplevel(1)[["seller", "trust"]]
    return table.assign(change=(table["trust"] - table["trust"].iloc[0]).map("{:+.5f}".format))


def caring_about(dimension: str, result: Result) -> dict[str, int]:
    """A buyer's weights: 5 for this dimension and 1 for each other. Empty if dimensions differ between sellers."""
    if not trust.shared_dimensions(result.profiles, result.parameters):
        say("This run discovered each seller's dimensions alone, so the sellers keep their own weights.")
        return {}
    return dict.fromkeys(result.profiles["dimension"].unique(), 1) | {dimension: 5}


def reranked(result: Result, weights: Mapping[str, int]) -> pd.DataFrame:
    """The ranking under these weights, if there are any, with each seller's rank before."""
    mine = result.rerank(weights) if weights else result.ranking
    both = mine.merge(result.ranking[["seller", "rank"]], on="seller", suffixes=("", " before"))
    return both[["rank", "rank before", "seller", "trust", "lower", "upper"]]
