"""How far a figure could move by chance: each is also computed on resamples of its comments, or of its sellers."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from scipy import stats

RESAMPLES = 1000
# A column for each figure. Row 0 is the data as they are, and each other row a resample.
Figures: TypeAlias = pd.DataFrame


def resamples(size: int, seed: int = 0) -> np.ndarray:
    """How often each resample holds each case. They are the same for every system, so differences are paired."""
    drawn = np.random.default_rng(seed).multinomial(size, np.ones(size) / size, RESAMPLES)
    return np.vstack([np.ones(size), drawn])


def ratios(parts: Mapping[str, tuple[Any, Any]], size: int) -> Figures:
    """Each figure is one count over another, both summed over the cases. It is missing where that is 0 / 0."""
    held = resamples(size)
    sums = {name: [pd.Series(held @ np.asarray(counts)) for counts in pair] for name, pair in parts.items()}
    return pd.DataFrame({name: above / below for name, (above, below) in sums.items()})


def over_pairs(pairs: np.ndarray) -> pd.Series:
    """The sum of a table of case against case. A resample only changes how often each pair counts."""
    held = resamples(len(pairs))
    return pd.Series((held @ pairs * held).sum(axis=1))


def taus(scores: pd.Series, truth: pd.Series) -> pd.Series:
    """Kendall's tau-b of the sellers that have a `truth`. One with no score is last, and equal scores get 0."""
    places = scores.reindex(truth.index).rank(na_option="top").where(truth.notna())
    ours, true = (np.nan_to_num(np.sign(np.subtract.outer(x, x))) for x in (places.to_numpy(), truth.to_numpy()))
    return (over_pairs(ours * true) / np.sqrt(over_pairs(ours**2) * over_pairs(true**2))).fillna(0)


def table(results: Mapping[str, Mapping[str, Figures]], cases: Mapping[str, int], choices: float = 1) -> pd.DataFrame:
    """By check and system: each figure and its `lead` over the first system's, with 95% intervals.

    `cases` is how many each check resamples. If the first system was picked for its figures, `choices` says how many
    times more comparisons that was.
    """
    rows = []
    for check, systems in results.items():
        first = next(iter(systems.values()))
        for figure in dict.fromkeys(name for found in systems.values() for name in found):
            for system, found in systems.items():
                if figure in found and pd.notna(found[figure][0]):
                    lead = found[figure] - first.get(figure, np.nan)
                    p = np.nan if found is first else _p_value(lead, cases[check])
                    rows.append((check, figure, system, *_interval(found[figure]), *_interval(lead), p))
    columns = ["check", "figure", "system", "value", "lower", "upper", "lead", "lead_lower", "lead_upper", "p"]
    made = pd.DataFrame(rows, columns=columns)
    return made.assign(p=holm(made["p"] * choices))


def holm(p_values: pd.Series) -> pd.Series:
    """Holm's correction: the smallest of n is multiplied by n, the next by n - 1, and none overtakes another."""
    ordered = p_values.dropna().sort_values()
    return (ordered * np.arange(len(ordered), 0, -1)).cummax().clip(upper=1).reindex(p_values.index)


def _interval(drawn: pd.Series) -> tuple[float, ...]:
    return drawn[0], *drawn[1:].quantile([0.025, 0.975])


def _p_value(lead: pd.Series, cases: int) -> float:
    """A two-sided t-test on the resamples' spread, since counting 1,000 of them could not survive the correction."""
    t = abs(lead[0]) / max(lead[1:].std(), 1e-12)
    all_one_way = 0.5 ** (cases - 1)  # A few cases prove no more than this, however well they agree.
    return float(np.maximum(2 * stats.t.sf(t, max(cases - 1, 1)), all_one_way))
