"""Time Lexical-LDA beside tomotopy and MALLET: python tools/benchmarks/benchmark_sampler.py

Each does 1,000 sweeps on one thread, and the peers run plain LDA. Times are CPU seconds, the median of three seeds.
Ours includes building the counts and the cannot-link lists; the peers' leave out loading the corpus.
"""

import os
import re
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import tomotopy

from commtrust.dimensions.chain import Chain, documents
from commtrust.evaluation import datasets
from commtrust.evaluation.experiments import Rated, split_hotels

LEAST_EXPRESSIONS = 100_000
Timing = tuple[float, float]  # Seconds, and the last log likelihood per expression.


def corpora() -> dict[str, pd.DataFrame]:
    """The paper's expressions. There are enough distinct hotel reviews, but the eBay comments must be repeated."""
    ebay = Rated.of(datasets.ebay_comments(), "paper").expressions
    copies = [ebay.assign(row=ebay["row"] + 10**6 * i) for i in range(LEAST_EXPRESSIONS // len(ebay) + 1)]
    hotels = Rated.of(split_hotels(datasets.hotel_reviews(), each=55)[0], "paper").expressions
    return {f"eBay, {len(copies)} times over": pd.concat(copies, ignore_index=True), "hotels, distinct": hotels}


def ours(expressions: pd.DataFrame, K: int, seed: int, strength: float) -> Timing:
    started = time.process_time()
    chain = Chain(expressions, K, cannot_link=strength, random_state=seed).fit()
    return time.process_time() - started, chain.log_likelihood() / len(expressions)


def with_tomotopy(bags: pd.Series, K: int, seed: int) -> Timing:
    model = tomotopy.LDAModel(k=K, alpha=0.1, eta=0.01, seed=seed)
    model.optim_interval = 0
    for heads in bags:
        model.add_doc(heads)
    started = time.process_time()
    model.train(1000, workers=1)
    return time.process_time() - started, model.ll_per_word


def mallet(command: str, folder: str) -> tuple[float, str]:
    started = sum(os.times()[2:4])
    log = subprocess.run(["mallet", *command.split()], cwd=folder, capture_output=True, text=True, check=True).stderr
    return sum(os.times()[2:4]) - started, log


def with_mallet(folder: str, K: int, seed: int) -> Timing:
    train = f"train-topics --input bags --num-topics {K} --alpha {0.1 * K} --beta 0.01 --random-seed {seed}"
    seconds, log = mallet(f"{train} --show-topics-interval 0 --num-iterations 1000", folder)
    return seconds - mallet(f"{train} --num-iterations 0", folder)[0], float(re.findall(r"LL/token: (\S+)", log)[-1])


def compare(expressions: pd.DataFrame) -> pd.DataFrame:
    words = pd.Series(expressions["head"].factorize()[0]).map("w{}".format)
    bags, timings = words.groupby(documents(expressions)).agg(list), {}
    with TemporaryDirectory() as folder:
        lines = (f"{i} x {' '.join(heads)}\n" for i, heads in enumerate(bags))
        Path(folder, "text").write_text("".join(lines), encoding="utf-8")
        mallet("import-file --input text --output bags --keep-sequence --token-regex w[0-9]+", folder)
        for K in (4, 7, 10, 30):
            for seed in (1, 2, 3):
                timings[K, "ours", seed] = ours(expressions, K, seed, 0.5)
                timings[K, "ours at 0", seed] = ours(expressions, K, seed, 0)
                timings[K, "tomotopy", seed] = with_tomotopy(bags, K, seed)
                timings[K, "MALLET", seed] = with_mallet(folder, K, seed)
    table = pd.DataFrame(timings, ["seconds", "likelihood"]).T.groupby(level=[0, 1]).median().unstack()
    table["speed", "ratio"] = table["seconds"][["tomotopy", "MALLET"]].min(axis=1) / table["seconds", "ours"]
    return table


if __name__ == "__main__":
    for name, expressions in corpora().items():
        ours(expressions.head(10), 2, 0, 0)  # Loads the compiled kernel.
        print(f"{name}: {len(expressions):,} expressions\n{compare(expressions).round(3).to_string()}", flush=True)
