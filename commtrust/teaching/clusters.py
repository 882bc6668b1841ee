"""The demonstrations of notebook 03."""

import inspect
from collections.abc import Callable, Sequence
from itertools import product
from random import Random
from typing import Any

import pandas as pd
from IPython.display import Code
from scipy.special import softmax

from commtrust import ExpressionCorpus, LexicalLDA, dimensions, domains
from commtrust.dimensions import matching
from commtrust.expressions import IMPLIED
from commtrust.parameters import Parameters
from commtrust.plots import topics
from commtrust.plots.theme import Figure
from commtrust.teaching import say

SAMPLE, FEWEST = 2000, 30  # Expressions for a fit.
Words = dict[str, tuple[str, str]]  # A simulated dimension's modifiers and heads, each with spaces between.


def source(*functions: Callable[..., Any]) -> Code:
    """The package's own code, so that what is shown is what is tested."""
    return Code("\n\n".join(map(inspect.getsource, functions)), language="python")


def simulate(words: Words, lazy: float, seed: int = 0) -> ExpressionCorpus:
    """300 comments, each on one to three dimensions. A share `lazy` of the opinions say only "good" or "great"."""
    random, rows = Random(seed), []
    for row in range(300):
        for modifiers, heads in random.sample(list(words.values()), random.randint(1, 3)):
            modifier = random.choice(["good", "great"] if random.random() < lazy else modifiers.split())
            rows.append((row, modifier, random.choice(heads.split()), False))
    return ExpressionCorpus(pd.DataFrame(rows, columns=["row", "modifier", "head", "negated"]))


def recovery(words: Words, lazy: Sequence[float], strengths: Sequence[float], markets: int) -> pd.DataFrame:
    """In each of many simulated markets, the share of heads whose topic is mostly of their true dimension."""
    truth, rows = {head: name for name, (_, heads) in words.items() for head in heads.split()}, []
    for share, seed in product(lazy, range(markets)):
        corpus = simulate(words, share, seed)
        for strength in strengths:
            found = LexicalLDA(corpus, len(words), 50, strength, random_state=seed).head_topics()
            right = pd.crosstab(found, found.index.map(truth)).max(axis=1).sum()
            rows.append((share, strength, right / len(found)))
    return pd.DataFrame(rows, columns=["lazy", "strength", "right"])


def top_heads(models: dict[int, LexicalLDA]) -> pd.DataFrame:
    """For each seed's fit, the commonest heads that the paper's rule gives to each topic. Topics count from 1."""
    columns = {}
    for seed, model in models.items():
        heads = model.head_counts().sum(axis=1).sort_values(ascending=False, kind="stable").index.to_series()
        columns[f"seed {seed}"] = heads.groupby(model.head_topics() + 1).agg(lambda held: ", ".join(held.head(5)))
    return pd.DataFrame(columns).fillna("")


def own_corpus(rated: pd.DataFrame, words: Words) -> ExpressionCorpus:
    """A sample of the expressions with a written head, or very lazy simulated buyers' if there are few."""
    written = rated[rated["head"] != IMPLIED]
    if len(written) >= FEWEST:
        rows = written["row"].unique()[:: 1 + len(written) // SAMPLE]
        return ExpressionCorpus(written[written["row"].isin(rows)].head(SAMPLE))
    say("This data has too few expressions to fit, so here instead is a simulated market of very lazy buyers.")
    return simulate(words, lazy=0.95)


def priors(row: int, rated: pd.DataFrame, comments: pd.DataFrame, p: Parameters) -> pd.DataFrame | None:
    """For one comment's opinions, the probability of each of the domain's dimensions, by matching alone."""
    own, domain = rated[(rated["row"] == row) & (rated["rating"] != 0)], domains.dimension_words(p)
    if own.empty:
        say("No opinion was found in our comment, so there is nothing to match.")
        return None
    log_odds = dimensions.match(own, comments, domain, p)
    probability = softmax(dimensions.SHARPNESS * log_odds, axis=1)
    return pd.DataFrame(probability, own["phrase"].to_numpy(), list(matching.with_other(domain))).round(2)


def heads(expressions: pd.DataFrame, row: int, p: Parameters) -> Figure | None:
    """Each dimension's commonest heads. Where each seller has topics of its own, those of this comment's seller."""
    shown = expressions[(expressions["rating"] != 0) & (expressions["head"] != IMPLIED)]
    if p.K and p.per_seller:
        shown = shown[shown["seller"].isin(expressions.loc[expressions["row"] == row, "seller"])]
    if shown.empty:
        say("No opinion here names a head, so there is nothing to draw.")
        return None
    return topics.heads(shown, list(dict.fromkeys([*domains.dimension_names(p), *sorted(set(shown["dimension"]))])))
