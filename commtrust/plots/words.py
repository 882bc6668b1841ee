"""Figures of the text: how much there is, how it parses, and what it says most often."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.ticker import MaxNLocator

from commtrust.expressions import table_2
from commtrust.expressions.trees import Tree
from commtrust.plots.theme import BLUE, GREY, INK, RED, Figure, figure, label, log_scale

LINE = 112  # Characters across a parse.
SENTENCES = 8  # The most that one figure draws.


def sizes(comments: pd.DataFrame, sentences: pd.DataFrame) -> Figure:
    """Histograms of comments per seller and tokens per sentence."""
    each, length = comments.loc[comments["status"] == "used", "seller"].value_counts(), sentences["starts"].map(len)
    alt = f"Two histograms. Medians: comments per seller {each.median():g}, tokens per sentence {length.median():g}."
    fig, (left, right) = figure("How much each seller has to be judged on, and how long sentences are", alt, 2.6, 1, 2)
    left.hist(each, np.geomspace(0.9, max(each.max() * 1.1, 10), 25), color=BLUE)
    sns.histplot(x=length.to_numpy(int), discrete=True, color=BLUE, alpha=1, ax=right)
    log_scale(left)
    left.set(xlabel="comments used (log scale)", ylabel="sellers")
    right.set(xlabel="tokens", ylabel="sentences")
    for axis in (left.yaxis, right.xaxis, right.yaxis):
        axis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1))
    return fig


def parse(parses: pd.DataFrame) -> Figure:
    """The first few sentences as in Fig. 3, with an arrow from each word's governor to it."""
    shown = parses.head(SENTENCES)
    trees = [Tree(s.words, s.tags, s.heads, s.relations, s.language, s.forms) for s in shown.itertuples()]
    listed = ", ".join(f"({t.written[pair.first]}, {t.written[pair.head or 0]})" for t in trees for pair in table_2(t))
    alt = f"Words with their tags, joined by labelled arrows. Table 2's pairs: {listed or 'none'}."
    cut = f" (the first {len(shown)} of {len(parses)} sentences)" if len(shown) < len(parses) else ""
    fig, ax = figure(f"Typed dependencies, with Table 2's relations in blue{cut}", alt)
    widths = [_widths(tree) for tree in trees]
    line = max([LINE, *map(sum, widths)])  # A long sentence is drawn smaller.
    x, y, top = 0.0, 0.0, 0.8
    for tree, width in zip(trees, widths, strict=True):
        arcs = _arcs(tree, len(width))
        height = max(arcs.values(), default=0)
        if x and (y or x + width.sum() > line):
            x, y = 0, y - 2.6 - height
        _sentence(ax, tree, arcs, x + width.cumsum() - width / 2, y, LINE / line)
        x, top = x + width.sum(), max(top, y + height + 0.8)
    ax.set(xlim=(0, line), ylim=(y - 1.9, top))
    ax.set_axis_off()
    fig.set_figheight(0.4 + 0.21 * (top - y + 1.9))
    return fig


def _widths(tree: Tree) -> np.ndarray:
    """The room for each word and its tag, for as many words as stay legible."""
    letters = np.array([len(label(word, 16)) for word in tree.written])
    widths = np.maximum(1.15 * letters + 1.5, np.where(np.array(tree.tags) == "PUNCT", 0, 7.5))
    return widths[widths.cumsum() <= 1.45 * LINE]


def _arcs(tree: Tree, size: int) -> dict[int, int]:
    """For each dependent but punctuation, how high its arrow must rise to clear the shorter ones beneath it."""
    spans = {i: sorted((i, head)) for i, head in enumerate(tree.heads[:size]) if 0 <= head < size}
    levels: dict[int, int] = {}
    for i, (start, end) in sorted(spans.items(), key=lambda item: item[1][1] - item[1][0]):
        if tree.relations[i] != "punct":
            levels[i] = 1 + max((levels[j] for j in levels if spans[j][0] < end and start < spans[j][1]), default=0)
    return levels


def _sentence(ax: Any, tree: Tree, arcs: dict[int, int], xs: np.ndarray, y: float, zoom: float) -> None:
    for i, x in enumerate(xs):
        cut = " …" if i == len(xs) - 1 < len(tree.words) - 1 else ""
        ax.text(x, y - 0.8, label(tree.written[i], 16) + cut, ha="center", size=9.5 * zoom)
        ax.text(x, y - 1.55, tree.tags[i].removeprefix("PUNCT"), ha="center", size=7 * zoom, color="#666666")
    pairs = [{pair.first, pair.head} for pair in table_2(tree)]
    look = {"ha": "center", "va": "center", "size": 7 * zoom, "bbox": {"color": "white", "pad": 0.4}}
    for i, level in arcs.items():
        head = tree.heads[i]
        start, colour = xs[head] + np.sign(i - head) / level, BLUE if {i, head} in pairs else GREY
        ax.plot([start, start, xs[i], xs[i]], [y, y + level, y + level, y + 0.1], "-v", color=colour, markevery=[3])
        ax.text((start + xs[i]) / 2, y + level, tree.relations[i], color=BLUE if colour == BLUE else INK, **look)


def commonest(title: str, words: Mapping[str, pd.Series], colours: Mapping[str, str], top: int) -> Figure:
    """A panel of bars for each named group of words."""
    counts = {name: group.value_counts().head(top) for name, group in words.items()}
    alt = "; ".join(f"{name}: {', '.join(map(label, held.index[:3])) or 'none'}" for name, held in counts.items())
    rows = -(-len(counts) // 3)
    height, columns = 0.6 + rows * (0.55 + 0.17 * top), min(len(counts), 3)
    fig, axes = figure(title, f"Bar charts. {alt}.", height, rows, columns, squeeze=False)
    for ax in axes.flat[len(counts) :]:
        ax.remove()
    for ax, (name, held) in zip(axes.flat, counts.items(), strict=False):
        ax.bar_label(ax.barh(range(len(held)), held, color=colours[name]), fmt="{:,.0f}", padding=2, size=7.5)
        ax.set_yticks(range(len(held)), [label(word, 20) for word in held.index])
        ax.set(ylim=(top - 0.4, -0.6), xlim=(0, 1.3 * max(held, default=1)), xticks=[])
        ax.set_title(f"{label(name, 16)} ({len(words[name]):,})")
        ax.spines["bottom"].set_visible(False)
        ax.grid(False)
    fig.supxlabel("expressions (each panel has its own scale, and its total in brackets)", size=9)
    return fig


def opinions(rated: pd.DataFrame) -> Figure:
    """The commonest praise and complaints."""
    phrases = {name: rated.loc[rated["rating"] == sign, "phrase"] for name, sign in (("praise", 1), ("complaints", -1))}
    return commonest("The commonest praise and complaints", phrases, {"praise": BLUE, "complaints": RED}, top=12)
