"""Figures of Lexical-LDA: the sampler at work, and the dimensions that it finds."""

from collections.abc import Mapping, Sequence

import pandas as pd
import seaborn as sns

from commtrust.display import dimension_colours
from commtrust.plots.theme import BLUE, GREY, Figure, figure, log_scale
from commtrust.plots.words import commonest


def convergence(traces: Mapping[int, pd.Series]) -> Figure:
    """`LexicalLDA.trace` for each random seed."""
    ends = "; ".join(f"from {trace.iloc[0]:.2f} to {trace.iloc[-1]:.2f}" for trace in traces.values())
    fig, ax = figure("How well the topics fit the heads, sweep by sweep", f"A line for each seed: {ends}.", 2.8)
    for (seed, trace), style in zip(traces.items(), ["-", "--", ":", "-."], strict=False):
        ax.plot(trace.loc[1:], style, color=BLUE, label=f"seed {seed}")
    log_scale(ax)
    ax.set(xlabel="sweep (log scale)", ylabel="log likelihood per expression")
    ax.legend()
    return fig


def recovery(trials: pd.DataFrame) -> Figure:
    """`clusters.recovery`: the share of heads placed right, by the buyers' laziness and the factor's strength."""
    laziest = trials[trials["lazy"] == trials["lazy"].max()].groupby("strength")["right"].mean()
    alt = "At the laziest, " + " and ".join(f"{share:.0%} at strength {at:g}" for at, share in laziest.items()) + "."
    fig, ax = figure("Heads placed right in simulated markets: the mean and its standard error", alt, 2.6)
    sns.lineplot(trials, x="lazy", y="right", hue="strength", palette=[GREY, BLUE], errorbar="se", marker="o", ax=ax)
    ax.set(xlabel="share of opinions with a lazy modifier", ylabel="share of the heads")
    return fig


def heads(expressions: pd.DataFrame, names: Sequence[str]) -> Figure:
    """The commonest heads of each dimension, or of the twelve largest."""
    largest = expressions["dimension"].value_counts().nlargest(12)
    words = {name: expressions.loc[expressions["dimension"] == name, "head"] for name in names if name in largest}
    which = "each dimension" if expressions["dimension"].nunique() <= 12 else "the twelve largest dimensions"
    return commonest(f"The commonest heads of {which}", words, dimension_colours(names), top=6)
