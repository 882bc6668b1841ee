"""Small cases for the notebook on trust. The made-up ones use the extended method, whatever the run's."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from commtrust import trust
from commtrust.parameters import Parameters
from commtrust.result import Result
from commtrust.teaching import cases, say
from commtrust.trust.prior import own_prior, typical
from commtrust.trust.votes import comment_weights

# How often simulated buyers mention each dimension, and how often an average seller is then praised.
MADE_UP = pd.DataFrame({"mentioned": [0.7, 0.4, 0.1], "praised": [0.8, 0.7, 0.55]}, ["item", "delivery", "price"])


def votes_of(*comments: Mapping[str, float]) -> pd.DataFrame:
    """The vote of each comment, given as its phrases and their warmths."""
    names = [", ".join(f"{phrase} ({warmth})" for phrase, warmth in comment.items()) for comment in comments]
    return pd.DataFrame([trust.vote_of(list(each.values())) for each in comments], names, ["positive", "negative"])


def under(prior: trust.Prior, sellers: Iterable[tuple[float, float]]) -> pd.DataFrame:
    """What a prior makes of sellers with these positive and negative votes."""
    table = pd.DataFrame(sellers, columns=["positive", "negative"])
    positive, negative = table.to_numpy(float).T
    mean, m = own_prior(positive, negative, prior)
    table["trust if typical"] = trust.dimension_trust(positive, negative, prior.m, prior.mean)
    table["chance of being typical"] = typical(positive, negative, prior)
    return table.assign(**{"own μ": mean, "own m": m}, trust=trust.dimension_trust(positive, negative, m, mean))


def made_up_market(sellers: int, size: int, seed: int = 0) -> tuple[pd.DataFrame, pd.DataFrame, pd.Series]:
    """Simulated expressions and comments, and each seller's true chance of praise on each dimension."""
    random, cells = np.random.default_rng(seed), pd.MultiIndex.from_product([range(sellers), MADE_UP.index])
    level = random.normal(0, 0.1, sellers)[:, None] + MADE_UP["praised"].to_numpy()
    truth = pd.Series(random.normal(level, 0.06).clip(0.01, 0.99).ravel(), cells.set_names(["seller", "dimension"]))
    comments = pd.DataFrame({"row": range(sellers * size), "seller": np.repeat(range(sellers), size), "status": "used"})
    said = comments.merge(truth.reset_index(name="chance"))
    said = said[random.random(len(said)) < said["dimension"].map(MADE_UP["mentioned"])]
    rating = np.where(random.random(len(said)) < said["chance"], 1, -1)
    return said.assign(modifier="", head="", rating=rating), comments, truth


def profile_trial(sellers: int, size: int) -> pd.DataFrame:
    """On each dimension of a simulated market, the Kendall's tau of three scores with the truth."""
    expressions, comments, truth = made_up_market(sellers, size)
    ranking, cells = trust.score(expressions, comments, Parameters.of(domain=list(MADE_UP.index)))
    cells = cells.join(ranking.set_index("seller")["trust"].rename("overall"), on="seller").set_index(truth.index.names)
    positive = (cells["observed"] * cells["comments"]).fillna(0)
    naive = trust.dimension_trust(positive, cells["comments"] - positive, prior=cells["observed"].mean())
    scores = pd.DataFrame({"naive": naive, "overall trust": cells["overall"], "borrowing": cells["trust"]})
    return MADE_UP.join(scores.groupby("dimension").apply(pd.DataFrame.corrwith, truth, method="kendall")).round(2)


def leaders_compared(result: Result) -> pd.DataFrame | None:
    """`probability_better` for the first five sellers."""
    if len(result.ranking) < 2 or result.parameters.score:
        say("Your score function gives no intervals." if result.parameters.score else "That needs two sellers.")
        return None
    return result.probability_better(result.ranking["seller"].head().tolist()).round(2)


def effect_of(row: int, result: Result, buyers: Iterable[int]) -> pd.DataFrame | None:
    """The trust of a comment's seller if each of these numbers of buyers had left it, under the run's prior."""
    said = result.expressions[result.expressions["rating"] != 0]
    if row not in said["row"].to_numpy():
        say("No opinion was found in our comment, so its words move no score.")
        return None
    p, prior = cases.vary(result.parameters, half_life=None, score=None), trust.prior_of(result.ranking)
    comments = result.comments.assign(weight=comment_weights(result.comments, result.parameters).array)
    seller = comments.set_index("row").at[row, "seller"]
    comments, said = comments[comments["seller"] == seller], said[said["seller"] == seller]
    comments = comments.assign(weight=comments["weight"].mask(comments["row"] == row, 0))  # Its copies stand in.
    worlds = {n: trust.score(cases.repeat(row, n, said), comments, p, prior)[0] for n in buyers}
    table = pd.concat(worlds, names=["buyers who say it"]).droplevel(1)[["seller", "trust"]]
    return table.assign(
        change=(table["trust"] - table["trust"].iloc[0]).map(
            lambda change: f"{change:+.5f}" if abs(change) >= 1e-5 else "none"
        )
    )


def costliest(seller: str, profiles: pd.DataFrame) -> str:
    """Say which dimension's complaints cost this seller most. With none, it is the one most spoken of."""
    cell = profiles[profiles["seller"] == seller].sort_values(["cost", "comments"], ascending=False).iloc[0]
    if cell["cost"] > 0:
        say(f"Complaints cost {seller} most on {cell['dimension']}: {cell['cost']:.2g} of trust.")
    else:
        say(f"No dimension of {seller} has complaints with a cost, so we take {cell['dimension']}.")
    return cell["dimension"]


def to_fix(seller: str, result: Result) -> pd.DataFrame | None:
    """The seller's five costliest themes, bare verdicts aside."""
    found = result.themes(seller).query("rating < 0 and not verdict").sort_values(["cost", "comments"], ascending=False)
    if found.empty:
        say(f"No buyer gave a reason to complain of {seller}.")
        return None
    return found[["theme", "dimension", "comments", "cost", "example"]].head()


def trend(themes: pd.DataFrame | None, seller: str, result: Result) -> pd.DataFrame | None:
    """The first of these themes in the seller's last six periods."""
    periods = pd.DataFrame() if themes is None else result.theme_history(themes["theme"].iloc[0], seller)
    return periods.tail(6) if len(periods) else None


def caring_about(dimension: str, result: Result) -> dict[str, int]:
    """A buyer's weights: 5 for this dimension and 1 for each other. Empty if dimensions differ between sellers."""
    if not trust.shared_dimensions(result.profiles, result.parameters):
        say("This run discovered each seller's dimensions alone, so the sellers keep their own weights.")
        return {}
    return dict.fromkeys(result.profiles["dimension"].unique(), 1) | {dimension: 5}
