"""Figures of the CommTrust paper's experiments, rerun on public data."""

import pandas as pd
import seaborn as sns

from commtrust.plots.theme import BLUE, GREY, INK, RED, Figure, figure, log_scale

COLOURS = {"paper": RED, "extended": BLUE, "gensim LdaModel": INK, "one cluster": GREY}
MARKERS = {"paper": "s", "extended": "o"}


def cannot_link(means: pd.DataFrame) -> Figure:
    """The paper's Fig. 6, from `clustering.means`: a row of panels for each measure, and a column for each corpus."""
    title = "Clustering quality against the cannot-link strength, with 95% intervals over random seeds"
    best = means.groupby("model")["mean"].mean().idxmax()
    panels = means.groupby(["measure", "corpus"], sort=False)
    alt = f"A line for each model, from strength 0 to 1. The highest on average is {best}."
    fig, axes = figure(title, alt, 4.8, 2, panels.ngroups // 2, sharex=True, sharey="row", squeeze=False)
    for ax, ((measure, corpus), panel) in zip(axes.T.flat, panels, strict=True):
        for model, line in panel.groupby("model", sort=False):
            if model in MARKERS:
                style = {"color": COLOURS[model], "marker": MARKERS[model], "capsize": 2, "label": model}
                ax.errorbar(line["strength"], line["mean"], line["margin"], **style)
            else:
                dashes = ":" if model == "one cluster" else "--"
                ax.axhline(line["mean"].mean(), color=COLOURS[model], linestyle=dashes, label=model)
        ax.set(title=corpus, ylabel=measure, xlabel="cannot-link strength (0 is standard LDA)")
        ax.label_outer()
    fig.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return fig


def sensitivity(taus: pd.DataFrame) -> Figure:
    """`experiments.sensitivity`: what m does to the hotels' ranking."""
    least = taus["tau with the preset"].min()
    alt = f"Two panels with a line for each preset. The lowest tau with a preset's own ranking is {least:.2f}."
    fig, axes = figure("How the hotels' ranking depends on the pseudo-count m", alt, 2.8, 1, 2)
    panels = {"tau with stars": "τ with other guests' stars", "tau with the preset": "τ with the default m"}
    for ax, (column, meaning) in zip(axes, panels.items(), strict=True):
        ax.axvspan(6, 20, color=GREY, alpha=0.2, linewidth=0, label="the paper's stable range")
        for method, line in taus.groupby("method", sort=False):
            ax.plot(line["m"], line[column], color=COLOURS[method], marker=MARKERS[method], label=method)
        log_scale(ax)
        ax.set(xlabel="m", ylabel=meaning, ylim=(min(0, taus[column].min()), 1.05))
    axes[1].legend(loc="lower left")
    return fig


def aspects(taus: pd.DataFrame) -> Figure:
    """`experiments.aspect_taus`."""
    title = "Kendall's τ of each dimension's trust with other guests' stars for each aspect"
    fig, ax = figure(title, f"A grid. The mean on the diagonal is {taus.to_numpy().diagonal().mean():.2f}.", 3)
    sns.heatmap(taus, annot=True, fmt=".2f", cmap="vlag_r", vmin=-0.7, vmax=0.7, cbar=False, ax=ax)
    ax.set(xlabel="stars for", ylabel="trust on")
    ax.tick_params(axis="y", rotation=0)
    return fig
