"""The CommTrust paper's two measures of how far rankings agree (sections 5.2 and 5.3)."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike


class Correlation(NamedTuple):
    tau: float
    p_value: float


def kendall(first: ArrayLike, second: ArrayLike) -> Correlation:
    """Kendall's tau-b of two rankings, or of two lists of scores, matched by position. NaN if either is constant.

    The two-sided p-value is exact, as in the paper, for up to 33 sellers with no ties, and asymptotic otherwise.
    """
    from scipy.stats import kendalltau

    if np.size(first) < 2:
        return Correlation(np.nan, np.nan)
    return Correlation(*map(float, kendalltau(first, second)))


def rank_diff(first: ArrayLike, second: ArrayLike) -> float:
    """How many places a seller moves, on average. Takes ranks or scores; ties share their mean rank.

    The printed formula lacks the absolute value, without which it is always 0.
    """
    one, other = (pd.Series(np.asarray(order)).rank() for order in (first, second))
    return float((one - other).abs().mean())
