"""How the ranking moves over a grid of parameters."""

import pandas as pd

from commtrust.plots.theme import Figure, figure, label

SELLERS = 10


def ranks(rankings: pd.DataFrame) -> Figure:
    """A line for each of the first setting's best sellers."""
    settings, sellers = rankings["setting"].unique(), rankings["seller"].unique()[:SELLERS]
    table = rankings.pivot(index="setting", columns="seller", values="rank").loc[settings, sellers]
    moved = (table.nunique() > 1).sum()
    made, axes = figure(
        f"Of the best {len(sellers)} sellers under the first setting, {moved} change rank under another",
        f"A line for each seller joins its ranks under {len(settings)} settings. Lines cross where sellers swap.",
        height=max(2.8, 1 + 0.35 * len(settings)),
    )
    rows = range(len(settings))
    lines = axes.plot(table.to_numpy(), rows, "o-")
    axes.set_yticks(rows, [label(setting, 40) for setting in settings])
    axes.set(xlabel="Rank (1 is best)", ylabel="Setting", xlim=(0.5, table.max().max() + 0.5))
    axes.invert_yaxis()
    axes.xaxis.get_major_locator().set_params(integer=True, nbins=SELLERS + 1, min_n_ticks=1)
    axes.legend(lines, [label(seller) for seller in sellers], loc="upper left", bbox_to_anchor=(1, 1))
    return made
