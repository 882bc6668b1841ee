"""The demonstrations of notebook 03."""

import inspect
from collections.abc import Callable
from typing import Any

import pandas as pd
from IPython.display import Code
from scipy.special import softmax

from commtrust import dimensions, domains
from commtrust.dimensions import matching
from commtrust.parameters import Parameters
from commtrust.runs import Run
from commtrust.teaching import say
from commtrust.teaching.cases import SAMPLE


def source(*functions: Callable[..., Any]) -> Code:
    """The package's own code, so that what is shown is what is tested."""
    return Code("\n\n".join(map(inspect.getsource, functions)), language="python")


def priors(row: int, rated: pd.DataFrame, comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """For one comment's opinions, the probability of each of the domain's dimensions, by matching alone."""
    own, domain = _opinions(rated[rated["row"] == row]), domains.dimension_words(p)
    log_odds = dimensions.match(own, comments, domain, p)
    probability = softmax(dimensions.SHARPNESS * log_odds, axis=1)
    return pd.DataFrame(probability, own["phrase"].to_numpy(), list(matching.with_other(domain))).round(2)


def moves(rated: pd.DataFrame, comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """Each opinion of a sample of comments, with its dimension as the sampler and the cannot-link factor are added."""
    opinions, domain = _opinions(rated), domains.dimension_words(p)
    rows = opinions["row"].unique()[:: 1 + len(opinions) // SAMPLE]
    sample = opinions[opinions["row"].isin(rows)]
    log_odds = dimensions.match(sample, comments, domain, p)
    settings: dict[str, float] = {"iterations": min(p.iterations, 200)}
    variants = {
        "with the sampler": settings | {"cannot_link": 0.0},
        "with the cannot-link factor": settings,
        "with another random seed": settings | {"seed": p.seed ^ 1},
    }
    topics = {"matching alone": log_odds.argmax(axis=1)}
    for name, changes in variants.items():
        topics[name] = dimensions.sample_topics(sample, log_odds, len(rows), p.model_copy(update=changes))
    names = dict(enumerate(matching.with_other(domain)))
    return pd.DataFrame(topics, sample["phrase"].to_numpy()).map(names.get)


def count_moves(moved: pd.DataFrame) -> pd.DataFrame:
    """How many opinions each column of `moves` files differently from the column before it."""
    changed = (moved != moved.shift(axis=1)).iloc[:, 1:]
    return pd.DataFrame({"opinions": len(moved), "moved": changed.sum()})


def describe(run: Run, rated: pd.DataFrame, expressions: pd.DataFrame, row: int) -> tuple[pd.DataFrame, list[str]]:
    """Say where this run's dimensions came from. Gives the opinions to draw, and their dimensions in order."""
    p, shown = run.parameters, _opinions(expressions)
    if p.cluster:
        say("These dimensions came from your own function.")
    elif "dimension" in rated and rated["dimension"].notna().any():
        say("These dimensions came with your table of expressions.")
    elif not p.K:
        say("This run used the domain above" + (", corrected by your examples." if p.examples else "."))
    elif p.per_seller:
        shown = shown[shown["seller"].isin(expressions.loc[expressions["row"] == row, "seller"])]
        say(f"This run used no domain. Each seller has {p.K} topics of its own, and these are our comment's seller's.")
    elif p.polarity != "learned":
        say(f"This run used no domain, and fitted {p.K} topics to all sellers by Eq. 5 alone.")
    else:
        say("This run used no domain: it discovered these dimensions. They are in domain.yaml, in the run's folder.")
    found = set(shown["dimension"])
    known = [name for name in domains.dimension_names(p) if name in found]
    return shown, known + sorted(found - set(known)) or domains.dimension_names(p)


def _opinions(rated: pd.DataFrame) -> pd.DataFrame:
    return rated[rated["rating"] != 0]
