"""Judges for notebook 05 when the reader has none: the paper's own, and simulated ones for the example."""

from itertools import combinations

import numpy as np
import pandas as pd

from commtrust import simulation, study
from commtrust.errors import InputError
from commtrust.evaluation.published import table
from commtrust.result import Result


def published(site: str, K: int = 7) -> pd.DataFrame:
    """The paper's study of "eBay" or "Amazon", from its Tables 3 to 7, in the form of `study.scores`."""
    weighted, unweighted = (table(f"commtrust_{n}").set_index(["site", "seller"]).loc[site] for n in (6, 7))
    number, rating, volume = (3, "positive_percent", "feedback_score") if site == "eBay" else (4, "stars", "comments")
    platform = table(f"commtrust_{number}").set_index("seller")
    columns = {
        "judges": -weighted["comment_rank"],
        "commtrust": weighted[f"K{K}"],
        "unweighted": unweighted[f"K{K}"],
        "ratings": platform[rating],
        "volume": platform[volume],
    }
    return pd.DataFrame(columns)


def simulated(result: Result, judges: int = 5, noise: float = 0.04) -> pd.DataFrame:
    """Simulated judges, who read nothing: they see each seller's true quality through normal `noise`."""
    if not study.is_example(result):
        raise InputError("Judges can be simulated only for the example marketplace, whose true quality is known.")
    p = result.parameters
    truth = pd.concat(simulation.marketplace(language)[1] for language in ("en", "hi"))
    quality = (truth["quality"] * truth["weight"]).groupby(truth["seller"]).sum()
    random, sellers, rows = np.random.default_rng(p.seed), sorted(study.Survey.of(result.comments, p).codes), []
    for judge in range(1, judges + 1):
        for pair in combinations(sellers, 2):
            left, right = random.permutation(pair).tolist()
            seen = random.normal([quality[left], quality[right]], noise)
            rows.append((f"simulated judge {judge}", left, right, left if seen[0] > seen[1] else right))
    return pd.DataFrame(rows, columns=study.COLUMNS)
