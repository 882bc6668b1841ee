"""Things to play with in JupyterLab. Each shows a picture, which its controls redraw, and stores nothing.

The kernel holds all of their state, so they still work after the browser reloads.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import pandas as pd
from IPython import get_ipython
from IPython.display import display

from commtrust import analysis, trust
from commtrust.display import mark
from commtrust.parameters import Parameters
from commtrust.plots import scores, theme, words
from commtrust.teaching import cases

Input = tuple[str, Any, tuple[int, int] | None]  # A label, a first value, and a slider's ends or None for text.


def live(view: Callable[..., list[Any]], inputs: Sequence[Input]) -> None:
    """Show what `view` returns for the inputs' values. A notebook that papermill executes gets the first view alone."""
    if os.environ.get("COMMTRUST_BATCH") or get_ipython() is None:
        for shown in view(*(value for _, value, _ in inputs)):
            display(shown)
        return
    from ipywidgets import IntSlider, Output, Text, VBox

    look = {"continuous_update": False, "style": {"description_width": "9em"}, "layout": {"width": "90%"}}
    controls = [
        IntSlider(value, *ends, description=name, **look) if ends else Text(value, description=name, **look)
        for name, value, ends in inputs
    ]
    screen = Output()

    def redraw(_: object = None) -> None:
        try:
            screen.outputs = tuple(_as_output(shown) for shown in view(*(control.value for control in controls)))
        except Exception as error:  # Jupyter would only log it, and leave the old view looking current.
            screen.outputs = ({"output_type": "stream", "name": "stderr", "text": f"{type(error).__name__}: {error}"},)

    for control in controls:
        control.observe(redraw, "value")
    redraw()
    display(VBox([*controls, screen]))


def _as_output(shown: Any) -> dict[str, Any]:
    if isinstance(shown, theme.Figure):
        shown.keep = None  # Play is no part of the run.
    data, metadata = get_ipython().display_formatter.format(shown)
    return {"output_type": "display_data", "data": data, "metadata": metadata}


def explore_comment(text: str, p: Parameters) -> None:
    """Type a comment, and see its parse and its ratings."""

    def view(text: str) -> list[Any]:
        parses = cases.parse([text], p)
        return [words.parse(parses), mark(analysis.rated_expressions(parses, p), cases.typed([text]))]

    live(view, [("comment", text, None)])


def explore_ranking(
    expressions: pd.DataFrame, comments: pd.DataFrame, p: Parameters, weights: Mapping[str, int], prior: trust.Prior
) -> None:
    """Move m, from the prior's, and a buyer's weights. With every weight at 0, sellers keep their own.

    The tables are `cases.small_market`'s. Its sellers are a sample, so each keeps its rank in the whole market.
    """
    ranks = comments.groupby("seller")["rank"].first()

    def view(m: int, *chosen: int) -> list[Any]:
        ranking, profiles = trust.score(expressions, comments, p, prior._replace(m=m))
        if any(chosen):
            ranking = trust.rerank(ranking, profiles, dict(zip(weights, chosen, strict=True)), p)
        title = f"The order with m = {m} and {'your' if any(chosen) else 'its own'} weights, numbered as in the run"
        return [scores.ranking(ranking.assign(rank=ranking["seller"].map(ranks)), title)]

    first = max(round(prior.m), 1)
    sliders = [(name, weight, (0, 10)) for name, weight in weights.items()]
    live(view, [("m", first, (1, max(100, 2 * first))), *sliders])
