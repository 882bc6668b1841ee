"""The paper's two equations (section 3)."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

PAPER_M = 6.0


def dimension_trust(positive: ArrayLike, negative: ArrayLike, m: ArrayLike = PAPER_M, prior: ArrayLike = 0.5) -> Any:
    """Eq. 3, the m-estimate."""
    return np.add(positive, np.multiply(prior, m)) / np.add(np.add(positive, negative), m)


def overall_trust(trust: ArrayLike, weight: ArrayLike) -> Any:
    """Eq. 1, over the last axis."""
    return (np.asarray(trust) * np.asarray(weight)).sum(axis=-1)
