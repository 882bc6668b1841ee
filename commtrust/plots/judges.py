"""Figures of the user study."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.ticker import MaxNLocator

from commtrust.plots.theme import BLUE, GREY, Figure, figure
from commtrust.study import correlate


def against_judges(title: str, studies: Mapping[str, pd.DataFrame]) -> Figure:
    """A row of panels for each table of `study.scores`."""
    alt = "A panel for each method and a dot for each seller. Dots on the diagonal are ranked as the judges rank them."
    fig, axes = figure(title, alt, 0.5 + 1.9 * len(studies), len(studies), 4, sharex=True, sharey=True, squeeze=False)
    for row, (name, scores) in zip(axes, studies.items(), strict=True):
        ranks, edge = scores.rank(ascending=False), len(scores) + 0.7
        for ax, (method, tau) in zip(row, correlate(scores)[["method", "tau"]].to_numpy(), strict=True):
            ax.axline((1, 1), slope=1, color=GREY, linewidth=0.8)
            ax.scatter(ranks[method], ranks["judges"], color=BLUE, s=20, zorder=3)
            ax.set(
                title=f"{method}: " + ("no τ" if pd.isna(tau) else f"τ = {tau:.2f}"), xlim=(0.3, edge), ylim=(0.3, edge)
            )
        row[0].set_ylabel(f"{name}\njudges' rank")
    for axis in (axes[0, 0].xaxis, axes[0, 0].yaxis):
        axis.set_major_locator(MaxNLocator(5, integer=True))
    fig.supxlabel("the method's rank (1 is best)", fontsize="medium")
    return fig
