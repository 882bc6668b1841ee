"""Figures of the papers' published numbers, and of the criteria reputation system."""

import numpy as np
import pandas as pd

from commtrust.criteria import CRITERIA, Reputation
from commtrust.display import dimension_colours
from commtrust.plots.scores import spread
from commtrust.plots.theme import BLUE, GREY, INK, RED, Figure, figure, label


def baselines(taus: pd.DataFrame) -> Figure:
    """`published.baselines()` as bars."""
    alt = "Bars of Kendall's tau for eBay and Amazon. CommTrust leads clearly on eBay, and narrowly on Amazon."
    fig, axes = figure("How well each ranking agrees with the paper's judges", alt, 2.5, 1, 2, sharex=True)
    for ax, (site, rows) in zip(axes, taus.groupby("site", sort=False), strict=True):
        colours = np.where(rows["ranked by"].str.startswith("CommTrust"), BLUE, GREY)
        ax.bar_label(ax.barh(rows["ranked by"], rows["tau with the judges"], color=colours), fmt="%.2f", padding=3)
        ax.set(title=site, xlabel="Kendall's τ", xlim=(0, 1), ylim=(5.6, -0.6))
        ax.grid(axis="y", visible=False)
    return fig


def weight_sums(sellers: pd.DataFrame) -> Figure:
    """`published.hindi_weights()`: the scores against the sum of the weights, before and after dividing by it."""
    alt = "The printed scores of eight sellers rise with the sum of their weights. The normalised scores are flat."
    fig, ax = figure("The printed score follows the sum of the seller's weights", alt)
    ax.vlines(sellers["weight_sum"], sellers["score"], sellers["normalised"], color=GREY, linewidth=0.6)
    ax.scatter(sellers["weight_sum"], sellers["score"], color=RED, marker="s", label="as printed", zorder=3)
    ax.scatter(sellers["weight_sum"], sellers["normalised"], color=BLUE, label="weights that sum to 1", zorder=3)
    for seller, row in sellers.iterrows():
        ax.annotate(str(seller), (row["weight_sum"], row["score"]), (5, -3), textcoords="offset points")
    ax.set(xlabel="sum of the four weights in Table 2b", ylabel="reputation score")
    fig.legend(loc="outside lower center", ncols=2)
    return fig


def reputation(result: Reputation) -> Figure:
    """Each seller's score, beside the four ratings and the four weights that make it."""
    shown = spread(result.ranking, 15)
    some = "" if len(shown) == len(result.ranking) else f" ({len(shown)} of {len(result.ranking):,} sellers)"
    alt = f"Three panels with a row for each seller. First is {label(shown['seller'].iloc[0])}."
    fig, (scores, ratings, weights) = figure(
        f"Ratings times weights give the reputation score{some}", alt, 1.6 + 0.26 * len(shown), 1, 3, sharey=True
    )
    y, colours = np.arange(len(shown)), dimension_colours(["item", "shipping", "communication", "cost"])
    scores.hlines(y, shown["lower"], shown["upper"], color=GREY, linewidth=2)
    scores.scatter(shown["trust"], y, color=INK, zorder=3)
    scores.set_yticks(y, [f"{row.rank:,}. {label(row.seller)}" for row in shown.itertuples()])
    scores.set(xlabel="score (Eq. 1)", ylim=(len(y) - 0.4, -0.6))

    wide = result.profiles.pivot(index="seller", columns="dimension").loc[shown["seller"]]
    weight = wide["weight"][CRITERIA]
    left = weight.clip(lower=0).cumsum(axis=1).where(weight >= 0, weight.clip(upper=0).cumsum(axis=1)) - weight
    for name, marker in zip(CRITERIA, "osD^", strict=True):
        ratings.scatter(wide["trust"][name], y, color=colours[name], marker=marker, label=name, alpha=0.85)
        weights.barh(y, weight[name], left=left[name], color=colours[name])
    ratings.set(xlabel="rating (Eq. 2)")
    weights.set(xlabel="weight (Eq. 3)")
    fig.legend(loc="outside lower center", ncols=4)
    return fig
