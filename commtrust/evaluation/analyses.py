"""Analyse the same comments under many settings, repeating only the steps that a setting changes."""

import warnings
from collections.abc import Callable
from typing import Any

import pandas as pd

from commtrust import dimensions, opinions, preprocessing, reading, trust
from commtrust.opinions import imported
from commtrust.parameters import Parameters, of_step
from commtrust.result import Result

ROLES = ["seller", "comment", "date", "buyer"]


class Analyses:
    """Call it with parameters, for a `Result`. No step ever sees the stars or the labels of `reviews`."""

    def __init__(self, reviews: pd.DataFrame) -> None:
        self.reviews = reviews.filter(ROLES).reset_index(drop=True)
        # A system may say how to read the user's file, but this table is tidy already.
        self.tidy = {f"{role}_column": role if role in self.reviews else None for role in [*ROLES, "rating"]}
        self.latest: dict[int, tuple[list[Any], pd.DataFrame]] = {}

    def __call__(self, parameters: dict[str, Any]) -> Result:
        p = Parameters.of(**parameters | self.tidy | {"sheet": None, "day_first": None, "count_ratings": False})
        comments, rated = self.rated(p)
        with warnings.catch_warnings():  # This warning would quote a data set.
            warnings.filterwarnings("ignore", ".* of the opinions fit no dimension")
            expressions = self._step(3, p, lambda: dimensions.cluster(rated, comments, p))
        ranking, profiles = trust.score(expressions, comments, p)
        return Result(comments, expressions, profiles, ranking, p)

    def rated(self, p: Parameters) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The screened comments, and their rated expressions."""
        comments = self._step(1, p, lambda: preprocessing.screen(reading.read_comments(self.reviews, p), p))
        if p.expressions:
            return comments, imported.rated_expressions(p.expressions, comments, p)
        return comments, self._step(2, p, lambda: opinions.rate_comments(comments, p))

    def _step(self, step: int, p: Parameters, compute: Callable[[], pd.DataFrame]) -> pd.DataFrame:
        given = [getattr(p, name) for number in range(1, step + 1) for name in of_step(number)]
        if step not in self.latest or self.latest[step][0] != given:
            self.latest[step] = given, compute()
        return self.latest[step][1]
