"""How the ranking moves over a grid of parameters."""

import pandas as pd
import seaborn as sns

from commtrust.plots.theme import Figure, figure, label

SELLERS = 10


def ranks(rankings: pd.DataFrame) -> Figure:
    """A line for each of the first setting's best sellers."""
    settings, sellers = rankings["setting"].unique(), rankings["seller"].unique()[:SELLERS]
    table = rankings.pivot(index="setting", columns="seller", values="rank").loc[settings, sellers]
    moved = (table.nunique() > 1).sum()
    made, axes = figure(
        f"Of the first setting's best {len(sellers)} sellers, {moved} change rank",
        f"A line for each seller joins its ranks under {len(settings)} settings. Lines cross where sellers swap.",
        height=4,
    )
    colours = sns.color_palette(n_colors=SELLERS)
    lines = [axes.plot(table[seller].to_numpy(), "o-", color=colours[i])[0] for i, seller in enumerate(sellers)]
    axes.set_xticks(range(len(settings)), ["\n".join(map(label, setting.split(", "))) for setting in settings])
    axes.set(xlabel="Setting", ylabel="Rank (1 is best)", ylim=(table.max().max() + 0.5, 0.5))
    axes.yaxis.get_major_locator().set_params(integer=True, nbins=SELLERS + 1, min_n_ticks=1)
    axes.legend(lines, [label(seller) for seller in sellers], loc="upper left", bbox_to_anchor=(1, 1))
    return made
