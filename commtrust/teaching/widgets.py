"""Things to play with in JupyterLab. Each shows a picture, which its controls redraw, and stores nothing."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from commtrust import analysis, trust
from commtrust.display import mark
from commtrust.parameters import Parameters
from commtrust.plots import scores, words
from commtrust.teaching import cases
from commtrust.teaching.controls import live


def explore_comment(text: str, p: Parameters) -> None:
    """Type a comment, and see its parse and its ratings."""

    def view(text: str) -> list[Any]:
        parses = cases.parse([text], p)
        return [words.parse(parses), mark(analysis.rated_expressions(parses, p), cases.typed([text]))]

    live(view, [("comment", text[:500], None)])


def explore_ranking(
    expressions: pd.DataFrame,
    comments: pd.DataFrame,
    p: Parameters,
    weights: Mapping[str, int],
    prior: trust.Prior | None = None,
) -> None:
    """Move m, from the prior's, and a buyer's weights. With every weight at 0, sellers keep their own."""
    start = prior or trust.fit_prior(trust.votes(expressions, p, comments), p)

    def view(m: int, *chosen: int) -> list[Any]:
        ranking, profiles = trust.score(expressions, comments, p, start._replace(m=m))
        if any(chosen):
            ranking = trust.rerank(ranking, profiles, dict(zip(weights, chosen, strict=True)), p)
        whose = "your" if any(chosen) else "its own"
        return [scores.ranking(ranking, f"The ranking with m = {m} and {whose} weights")]

    first = max(round(start.m), 1)
    sliders = [(name, weight, (0, 10)) for name, weight in weights.items()]
    live(view, [("m", first, (1, max(100, 2 * first))), *sliders])
