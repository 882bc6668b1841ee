"""How far a figure could move by chance: each is also computed on resamples of its comments, or of its sellers."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

RESAMPLES = 1000
# A column for each figure. Row 0 is the data as they are, and each other row a resample.
Figures: TypeAlias = pd.DataFrame


def resamples(size: int) -> np.ndarray:
    """How often each resample holds each case. They are the same for every system, so differences are paired."""
    drawn = np.random.default_rng(0).multinomial(size, np.ones(size) / size, RESAMPLES)
    return np.vstack([np.ones(size), drawn])


def ratios(parts: Mapping[str, tuple[Any, Any]], size: int) -> Figures:
    """Each figure is one count over another, both summed over the comments. It is missing where that is 0 / 0."""
    held = resamples(size)
    sums = {name: [pd.Series(held @ np.asarray(counts)) for counts in pair] for name, pair in parts.items()}
    return pd.DataFrame({name: above / below for name, (above, below) in sums.items()})


def taus(scores: pd.Series, truth: pd.Series) -> Figures:
    """Kendall's tau-b of the sellers in `truth`. A resample only changes how often each pair of them counts."""
    held = resamples(len(truth))

    def order(values: pd.Series) -> np.ndarray:
        """For each pair: 1 if the first is higher, -1 if the second is, and 0 for a tie."""
        return np.sign(np.subtract.outer(values.to_numpy(), values.to_numpy()))

    def total(pairs: np.ndarray) -> pd.Series:
        return pd.Series((held @ pairs * held).sum(axis=1))

    ours, true = order(scores[truth.index]), order(truth)
    return pd.DataFrame({"tau": total(ours * true) / np.sqrt(total(ours**2) * total(true**2))})


def intervals(results: Mapping[Any, Figures], *names: str) -> pd.DataFrame:
    """Each figure's value and 95% percentile interval. `names` are for the parts of the keys."""
    drawn = pd.concat(results, axis=1, names=[*names, "figure"])
    table = pd.DataFrame(
        {"value": drawn.iloc[0], "lower": drawn[1:].quantile(0.025), "upper": drawn[1:].quantile(0.975)}
    )
    return table.dropna(subset="value").reset_index()
