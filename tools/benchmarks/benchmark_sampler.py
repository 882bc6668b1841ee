"""Time Lexical-LDA beside tomotopy's plain LDA.

Each does 1,000 sweeps on one thread, over the paper's expressions in distinct hotel reviews. Times are CPU time
for one expression in one sweep, the median of three seeds. Ours includes its set-up; tomotopy's leaves that out.
"""

import time
from statistics import median

import pandas as pd
import tomotopy

from commtrust import Parameters, analysis
from commtrust.dimensions.chain import Chain, documents

SWEEPS = 1000


def ours(expressions: pd.DataFrame, K: int, seed: int) -> float:
    started = time.process_time()
    Chain(expressions, expressions["row"].nunique(), K, Parameters.of(iterations=SWEEPS, seed=seed)).fit()
    return time.process_time() - started


def theirs(expressions: pd.DataFrame, K: int, seed: int) -> float:
    model = tomotopy.LDAModel(k=K, alpha=0.1, eta=0.01, seed=seed)
    model.optim_interval = 0
    for heads in expressions["head"].groupby(documents(expressions)).agg(list):
        model.add_doc(heads)
    started = time.process_time()
    model.train(SWEEPS, workers=1)
    return time.process_time() - started


def row(expressions: pd.DataFrame, K: int) -> dict[str, object]:
    own, peer = (median(sampler(expressions, K, seed) for seed in (1, 2, 3)) for sampler in (ours, theirs))
    billions = len(expressions) * SWEEPS / 1e9
    times = {"Our nanoseconds": own / billions, "tomotopy's": peer / billions, "Times as fast": peer / own}
    return {f"{len(expressions):,} expressions": f"K = {K}", **times}


def rows(file: str) -> list[dict[str, object]]:
    reviews = analysis.as_comments(pd.read_csv(file)["comment"])
    found = analysis.rate_comments(reviews, Parameters.of(method="paper", workers=1))
    ours(found.head(10), 2, 0)  # Loads the compiled kernel.
    return [row(found, K) for K in (4, 7, 10, 30)]
