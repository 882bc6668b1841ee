"""Figures of trust over time. Each is None where there are no dates to draw."""

from typing import Any

import pandas as pd
from matplotlib import dates

from commtrust.plots.theme import BLUE, INK, RED, Figure, figure, label
from commtrust.time.history import OVERALL, PERIODS

PANELS = 6


def sellers(history: pd.DataFrame, names: list[str], changes: pd.DataFrame) -> Figure | None:
    """These sellers' overall trust, with any of their `changes`."""
    return _panels("Overall trust", {name: (name, OVERALL) for name in names}, history, changes)


def dimensions(history: pd.DataFrame, names: list[str], changes: pd.DataFrame) -> Figure | None:
    """The first of these sellers, on the dimensions that changed and then on those most spoken of."""
    if not names:
        return None
    own = history[(history["seller"] == names[0]) & (history["dimension"] != OVERALL)]
    spoken = own.groupby("dimension")["comments"].sum().sort_values(ascending=False, kind="stable").index
    changed = spoken.isin(changes.loc[changes["seller"] == names[0], "dimension"])
    panels = {dimension: (names[0], dimension) for dimension in [*spoken[changed], *spoken[~changed]]}
    return _panels(f"{label(names[0])}: each dimension", panels, history, changes)


def _panels(
    subject: str, panels: dict[str, tuple[str, str]], history: pd.DataFrame, changes: pd.DataFrame
) -> Figure | None:
    """A small plot for each (seller, dimension), all on the same axes."""
    panels = dict(list(panels.items())[:PANELS])
    if history.empty or not panels:
        return None
    period, columns = history.attrs["period"], min(len(panels), 3)
    rows = -(-len(panels) // columns)
    title = f"{subject} by {period}, with intervals and any clear changes"
    alt = f"Trust against time for {', '.join(map(label, panels))}."
    fig, axes = figure(title, alt, 0.9 + 1.7 * rows, rows, columns, sharex=True, sharey=True, squeeze=False)
    for ax, (name, (seller, dimension)) in zip(axes.flat, panels.items(), strict=False):
        own = history[(history["seller"] == seller) & (history["dimension"] == dimension)]
        ends = own["period"].dt.to_period(PERIODS[period]).dt.end_time
        middle = own["period"] + (ends - own["period"]) / 2
        ax.vlines(middle, own["lower"], own["upper"], color=BLUE, linewidth=2, alpha=0.35)
        ax.plot(middle, own["trust"], "o-", color=BLUE, markersize=3, linewidth=0.8)
        _steps(ax, changes[(changes["seller"] == seller) & (changes["dimension"] == dimension)])
        ax.set_title(label(name))
    for ax in axes.flat[len(panels) :]:
        ax.set_visible(False)
    for ax in axes.flat[len(panels) - columns : len(panels)]:
        ax.tick_params(labelbottom=True)
    locator = dates.AutoDateLocator(minticks=2, maxticks=5)
    axes[0, 0].xaxis.set(major_locator=locator, major_formatter=dates.ConciseDateFormatter(locator))
    fig.supylabel("trust", size="medium")
    fig.supxlabel("date (black: trust on each side of a change; red: a fall; ×: a blip)", size="medium")
    return fig


def _steps(ax: Any, changes: pd.DataFrame) -> None:
    for change in changes.itertuples():
        before, after, days = change.before, change.after, [change.since, change.date, change.date, change.until]
        if change.lasting:
            ax.plot(days, [before, before, after, after], color=INK)
        else:
            ax.plot(days[2:], [after, after], "x-", color=INK)
        if change.lasting and after < before:
            ax.plot([change.date, change.date], [before, after], color=RED, linewidth=2, zorder=3)
