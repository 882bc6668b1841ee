"""Figures of trust: Eq. 3, rankings with their intervals, and profiles."""

import numpy as np
import pandas as pd
import seaborn as sns
from scipy.stats import beta

from commtrust.display import dimension_colours
from commtrust.plots.theme import BLUE, GREY, INK, RED, Figure, figure, label
from commtrust.trust import PAPER_M, dimension_trust

MOSTLY = 0.75  # A score that borrows more than this is marked.


def spread(ranking: pd.DataFrame, most: int) -> pd.DataFrame:
    """The whole ranking if it is short, or else evenly spaced sellers from the first to the last with evidence."""
    pool = ranking[ranking["evidence"]] if len(ranking) > most and ranking["evidence"].any() else ranking
    return pool.iloc[np.linspace(0, len(pool) - 1, min(most, len(pool))).round().astype(int)]


def m_estimate() -> Figure:
    """The paper's Fig. 1."""
    alt = "Four curves rise from 0.5 towards 0.8 as ratings accumulate, more slowly for larger m."
    fig, ax = figure("Eq. 3 when 80% of the ratings are positive (the paper's Fig. 1)", alt, 2.9)
    n = np.arange(301)
    for m, colour in zip((2, 6, 10, 20), sns.color_palette("crest", 4), strict=True):
        ax.plot(n, dimension_trust(0.8 * n, 0.2 * n, m), color=colour, label=f"m = {m}")
    ax.axhline(0.8, color=GREY, linestyle="--", label="the observed share")
    ax.set(xlabel="ratings, n", ylabel="dimension trust")
    ax.legend(loc="lower right")
    return fig


def posteriors(*counts: tuple[int, int]) -> Figure:
    """The Beta posterior behind Eq. 3 for each (positive, negative), with its central 90% shaded."""
    fig, ax = figure(
        "What we believe about a seller, with the central 90% shaded", "Curves that narrow as ratings grow.", 2.7
    )
    x = np.linspace(0, 1, 500)
    for (positive, negative), colour in zip(counts, sns.color_palette("crest", len(counts)), strict=True):
        belief = beta(positive + PAPER_M / 2, negative + PAPER_M / 2)
        ax.plot(x, belief.pdf(x), color=colour, label=f"{positive} positive, {negative} negative")
        ax.fill_between(x, belief.pdf(x), where=abs(belief.cdf(x) - 0.5) < 0.45, color=colour, alpha=0.3, linewidth=0)
    ax.set(xlabel="true share of positive ratings", ylabel="density")
    ax.legend()
    return fig


def ranking(
    table: pd.DataFrame, title: str = "The ranking", platform: pd.Series | None = None, scale: str | None = None
) -> Figure:
    """Trust with its interval. Given the platform's ratings and their `scale`, those stand beside it."""
    shown = spread(table, 15)
    title += "" if len(shown) == len(table) else f" ({len(shown)} of {len(table):,} sellers, evenly spaced)"
    names = [f"{label(seller.seller)} at {seller.trust:.2f}" for seller in shown.iloc[[0, -1]].itertuples()]
    alt = f"A dot and an interval for each seller. First is {names[0]}, and last is {names[1]}."
    fig, axes = figure(title, alt, 1.1 + 0.25 * len(shown), 1, 2 if scale else 1, sharey=True, squeeze=False)
    ax, y, colours = axes[0, -1], np.arange(len(shown)), np.where(shown["evidence"], BLUE, GREY)
    ax.hlines(y, shown["lower"], shown["upper"], colors=colours, linewidth=2, alpha=0.55)
    ax.scatter(shown["trust"], y, color=colours, zorder=3)
    places = np.where(shown["evidence"], shown["rank"].map("{:,}.".format), "(no evidence)")
    ax.set_yticks(y, [f"{place} {label(name)}" for place, name in zip(places, shown["seller"], strict=True)])
    measure = "trust, with its credible interval" if shown["lower"].notna().any() else "your score"
    ax.set(ylim=(len(y) - 0.4, -0.6), xlabel=measure)
    if "complaints" in shown:
        beside = ax.secondary_yaxis("right")
        beside.set_yticks(y, [f"{share:.0%} complain" if share >= 0 else "" for share in shown["complaints"]])
        beside.tick_params(length=0)
    if scale and platform is not None:
        given = platform.reindex(shown["seller"])
        axes[0, 0].scatter(given, y, color=INK, marker="s", clip_on=False)
        lowest = np.fmin(0.9, given.min() - 0.02)
        limits, meaning = (
            ((1, 5.05), "mean stars") if scale == "stars" else ((lowest, 1.01), "share of positive ratings")
        )
        axes[0, 0].set(title="What buyers clicked", xlabel=meaning, xlim=limits)
        ax.set(title="What buyers wrote")
    return fig


def profiles(table: pd.DataFrame, sellers: pd.DataFrame) -> Figure:
    """The paper's Fig. 5 for these rows of a ranking: trust upwards, weight downwards."""
    colours, chosen = dimension_colours(table["dimension"].unique()), _cells(table, sellers)
    costliest = chosen[chosen["cost"] > 0].sort_values("cost").drop_duplicates("seller", keep="last")
    worst = "; ".join(f"{label(cell.seller)} on {cell.dimension}" for cell in costliest.itertuples())
    alt = f"Bars by dimension. Costliest complaints: {worst}." if worst else "Bars by dimension."
    title = "Profiles: trust upwards (the pale part is borrowed), and weight downwards"
    fig, axes = figure(title, alt, 3.9, 1, len(sellers), sharey=True, squeeze=False)
    for ax, seller in zip(axes.flat, sellers.itertuples(), strict=True):
        own = chosen[chosen["seller"] == seller.seller]
        x, trust, paint = np.arange(len(own)), own["trust"], [colours[name] for name in own["dimension"]]
        ax.bar(x, trust, color=paint, alpha=0.3, yerr=[trust - own["lower"], own["upper"] - trust])
        ax.bar(x, -own["weight"], color=paint, alpha=0.6)
        ax.bar(x, trust * (1 - own["borrowed"]), color=paint)
        for at in np.flatnonzero(own["comments"] == 0):
            ax.text(at, 0, " not rated", rotation=90, ha="center", va="bottom", color=INK, size="small")
        ax.set_xticks(range(len(own)), own["dimension"].map(label), rotation=45, ha="right", rotation_mode="anchor")
        ax.set_xlim(-0.6, len(own) - 0.4)
        ax.set_title(f"{label(seller.seller)}\nrank {seller.rank:,}, trust {seller.trust:.3f}")
        ax.yaxis.set_major_formatter(lambda value, _: f"{abs(round(value, 2)):g}")
        ax.grid(False, axis="x")
    axes[0, 0].set_ylabel("← weight          trust →          ")
    return fig


def strengths(table: pd.DataFrame, sellers: pd.DataFrame) -> Figure:
    """Trust on each dimension for these rows of a ranking. A cell that no buyer rated has no colour."""
    cells = _cells(table, sellers)
    mark = np.select([cells["comments"] == 0, cells["borrowed"] > MOSTLY], ["**", "*"], "")
    digits = cells[["trust", "lower", "upper"]].map("{:.2f}".format, na_action="ignore").astype("str")
    text = (
        digits["trust"]
        + pd.Series(mark, cells.index, "str")
        + ("\n" + digits["lower"] + "–" + digits["upper"]).fillna("")
    )
    wide = cells.assign(text=text, shade=cells["trust"].where(cells["comments"] > 0)).set_index(["seller", "dimension"])
    shade, text = (wide[name].unstack(sort=False).loc[sellers["seller"]] for name in ("shade", "text"))
    alt = "A grid of sellers by dimensions, in which darker cells are weaker."
    fig, ax = figure("Trust on each dimension, above its credible interval", alt, 1.5 + 0.33 * len(shade))
    colours, best = sns.light_palette(RED, reverse=True, as_cmap=True), table["trust"].max()
    ax.imshow(shade, aspect="auto", cmap=colours, vmin=best - 0.45, vmax=best)
    for y, x in np.argwhere(text.notna()):
        ax.text(x, y, text.iat[y, x], ha="center", va="center", size=7.5, color="black", in_layout=False)
    ax.set_xticks(range(shade.shape[1]), map(label, shade.columns), rotation=25, ha="right", rotation_mode="anchor")
    ax.set_yticks(range(len(shade)), map(label, shade.index))
    ax.grid(False)
    ax.set(xlabel="dimension (darker: weaker; * mostly borrowed; ** not rated, all borrowed)", ylabel="seller")
    return fig


def _cells(table: pd.DataFrame, sellers: pd.DataFrame) -> pd.DataFrame:
    """These sellers' profiles, on at most the ten dimensions that weigh most."""
    chosen = table[table["seller"].isin(sellers["seller"])]
    return chosen[chosen["dimension"].isin(chosen.groupby("dimension")["weight"].sum().nlargest(10).index)]
