"""Figures of a comparison: the table that `evaluation.compare` returns."""

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes

from commtrust.plots.theme import BLUE, GREY, INK, RED, Figure, figure, label


def dots(table: pd.DataFrame, title: str, columns: int = 3, of: str = "value") -> Figure:
    """A panel for each check and figure, with a dot for each system's value or, `of="lead"`, its lead."""
    if of == "lead":
        table = table.dropna(subset="p")
        table = table.assign(value=table["lead"], lower=table["lead_lower"], upper=table["lead_upper"])
        colours = (1 * (table["lower"] > 0) - (table["upper"] < 0)).map({1: BLUE, 0: GREY, -1: RED})
    else:
        colours = table["p"].isna().map({True: BLUE, False: INK})
    table = pd.concat(rows for _, rows in table.groupby("figure", sort=False))
    panels, names = table.groupby(["figure", "check"], sort=False), pd.Index(table["system"].unique())
    columns = min(columns, panels.ngroups)
    rows = -(-panels.ngroups // columns)
    best = "; ".join(f"{check} {kind}, {one['system'][one['value'].idxmax()]}" for (kind, check), one in panels)
    alt = f"Dots with 95% bootstrap intervals. The highest in each panel: {best}."
    fig, axes = figure(title, alt, 0.4 + rows * (0.7 + 0.21 * len(names)), rows, columns, sharey=True, squeeze=False)
    scales: dict[object, Axes] = {}  # The panels of one figure share a scale.
    for ax, ((kind, check), panel) in zip(axes.flat, panels, strict=False):
        at, colour = names.get_indexer(panel["system"]), colours[panel.index].tolist()
        ax.sharex(scales.setdefault(kind, ax))
        ax.axvline(0, color=INK, linewidth=0.8)
        ax.hlines(at, panel["lower"], panel["upper"], colour)
        ax.scatter(panel["value"], at, 18, colour, zorder=3)
        ax.set(title=label(check, 30), xlabel=kind, ylim=(len(names) - 0.5, -0.5))
        ax.set_yticks(range(len(names)), [label(name, 30) for name in names])
    for ax in axes.flat[panels.ngroups :]:
        ax.remove()
    return fig


def fakes(table: pd.DataFrame) -> Figure:
    """The checks of fakes: a row for praise and one for blame, a column for each check, and a line for each system."""
    table = table.join(table["figure"].str.extract(r"(?P<aim>\w+), (?P<fakes>\d+) fakes")).dropna(subset="aim")
    systems, checks = table["system"].unique(), table["check"].unique()
    colours = dict(zip(systems, sns.color_palette("colorblind", len(systems)), strict=True))
    lines = {}
    least = table.groupby("system")["value"].mean().idxmin()
    alt = f"Lines that rise with the number of fakes. On average {least} moves least."
    title = "How far fake reviews move a seller, with 95% intervals"
    fig, axes = figure(title, alt, 5.2, 2, len(checks), sharex=True, sharey=True, squeeze=False)
    for ax, ((check, aim), panel) in zip(axes.T.flat, table.groupby(["check", "aim"], sort=False), strict=True):
        for system, line in panel.groupby("system", sort=False):
            x = [0, *line["fakes"].astype(int)]
            marker = "osD^v"[list(systems).index(system) % 5]
            (lines[label(system)],) = ax.plot(x, [0, *line["value"]], marker=marker, ms=4, color=colours[system])
            ax.fill_between(x, [0, *line["lower"]], [0, *line["upper"]], color=colours[system], alpha=0.12, linewidth=0)
        moved = "gained, by praise" if aim == "praise" else "lost, by blame"
        ax.set(title=check if aim == "praise" else "", xlabel="fakes", ylabel=f"places {moved}", xticks=x)
        ax.label_outer()
    fig.legend(list(lines.values()), list(lines), loc="outside lower center", ncols=4)
    return fig
