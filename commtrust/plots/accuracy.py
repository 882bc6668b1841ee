"""Figures of the evaluation."""

import pandas as pd

from commtrust.plots.theme import BLUE, GREY, INK, RED, Figure, figure, label

HEADLINES = ["complaint F1", "dimension F1", "triplet F1", "tau"]


def systems(table: pd.DataFrame, title: str, columns: int = 3) -> Figure:
    """`bootstrap.intervals` by check and system."""
    colours = table["system"].map({"extended": BLUE, "paper": RED}).fillna(GREY)
    return _dots(table.assign(name=table["system"], colour=colours), title, columns)


def gains(table: pd.DataFrame, title: str, columns: int = 3) -> Figure:
    """`benchmark.ablation`. A gain whose interval holds 0 is grey."""
    colours = (1 * (table["lower"] > 0) - (table["upper"] < 0)).map({1: BLUE, 0: GREY, -1: RED})
    return _dots(table.assign(name=table["extension"], colour=colours), title, columns)


def _dots(table: pd.DataFrame, title: str, columns: int) -> Figure:
    table = pd.concat(table[table["figure"] == kind] for kind in HEADLINES)
    panels, names = table.groupby(["figure", "check"], sort=False), pd.Index(table["name"].unique())
    columns = min(columns, panels.ngroups)
    rows = -(-panels.ngroups // columns)
    best = "; ".join(f"{check} {kind}, {one['name'][one['value'].idxmax()]}" for (kind, check), one in panels)
    height = 0.4 + rows * (0.7 + 0.21 * len(names))
    alt = f"Dots with 95% bootstrap intervals. The highest in each panel: {best}."
    fig, axes = figure(title, alt, height, rows, columns, sharex=True, sharey=True, squeeze=False)
    for ax, ((kind, check), panel) in zip(axes.flat, panels, strict=False):
        at = names.get_indexer(panel["name"])
        ax.axvline(0, color=INK, linewidth=0.8)
        ax.hlines(at, panel["lower"], panel["upper"], panel["colour"].tolist())
        ax.scatter(panel["value"], at, 18, panel["colour"].tolist(), zorder=3)
        ax.set(title=label(check), xlabel=kind, ylim=(len(names) - 0.5, -0.5))
        ax.set_yticks(range(len(names)), names)
        ax.tick_params(labelbottom=True)
    for ax in axes.flat[panels.ngroups :]:
        ax.remove()
    return fig
