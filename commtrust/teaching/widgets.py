"""Things to play with in JupyterLab. Each shows an ordinary output, which its controls redraw, and stores nothing."""

import os
from collections.abc import Callable, Mapping, Sequence
from importlib.util import find_spec
from typing import Any

import pandas as pd
from IPython.display import display

from commtrust import analysis, trust
from commtrust.display import mark
from commtrust.parameters import Parameters
from commtrust.plots import scores, words
from commtrust.teaching import cases


def explore_comment(text: str, p: Parameters) -> None:
    """Type a comment, and see its parse and its ratings."""

    def view(text: str) -> list[Any]:
        parses = cases.parse([text], p)
        return [words.parse(parses, p.language), mark(analysis.rated_expressions(parses, p), cases.typed([text]))]

    _live(view, [("comment", text[:500], None)])


def explore_ranking(
    expressions: pd.DataFrame, comments: pd.DataFrame, p: Parameters, weights: Mapping[str, int]
) -> None:
    """Move m and a buyer's weights, and see the ranking. With every weight at 0, sellers keep their own."""

    def view(m: int, *chosen: int) -> list[Any]:
        ranking, profiles = trust.score(expressions, comments, cases.vary(p, m=m))
        if any(chosen):
            ranking = trust.rerank(ranking, profiles, dict(zip(weights, chosen, strict=True)), p)
        return [scores.ranking(ranking, f"The ranking with m = {m} and {'your' if any(chosen) else 'its own'} weights")]

    _live(view, [("m", 6, (1, 100)), *((name, weight, (0, 10)) for name, weight in weights.items())])


def _live(view: Callable[..., list[Any]], inputs: Sequence[tuple[str, Any, tuple[int, int] | None]]) -> None:
    """`inputs` are `view`'s arguments: a label, a first value, and a slider's ends or None for text."""
    outputs = [display(shown, display_id=True) for shown in view(*(value for _, value, _ in inputs))]
    if os.environ.get("COMMTRUST_BATCH") or not find_spec("ipywidgets"):
        return
    from ipywidgets import IntSlider, Text, VBox

    def redraw(_: object) -> None:
        for output, shown in zip(outputs, view(*(control.value for control in controls)), strict=True):
            output.update(shown)

    look = {"continuous_update": False, "style": {"description_width": "9em"}, "layout": {"width": "90%"}}
    controls = [
        IntSlider(value, *ends, description=name, **look) if ends else Text(value, description=name, **look)
        for name, value, ends in inputs
    ]
    for control in controls:
        control.observe(redraw, "value")
    display(VBox(controls))
