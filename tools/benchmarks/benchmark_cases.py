"""What benchmark.py runs in a fresh process: python benchmark_cases.py CASE ARGUMENT...

A case prints its figures as JSON, and imports only what it needs, because spaCy may live in another environment.
"""

import csv
import json
import sys
import time
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

DISTILBERT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"


def ours(warm_up: str, file: str) -> float:
    from commtrust import analyze

    return once_loaded(lambda name: analyze(name, workers=1), warm_up, file)


def distilbert(warm_up: str, file: str) -> float:
    """One label for each review. Reviews of like length make a batch, so that little is padded."""
    from transformers import pipeline

    classify = pipeline("text-classification", DISTILBERT, device="cpu", batch_size=8)
    return once_loaded(lambda name: classify(sorted(texts(name), key=len), truncation=True), warm_up, file)


def spacy(warm_up: str, file: str) -> float:
    """Tokenising, tagging and parsing only."""
    import spacy

    nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer", "attribute_ruler"])
    return once_loaded(lambda name: list(nlp.pipe(texts(name), batch_size=64)), warm_up, file)


def analyze(file: str, workers: str) -> str:
    """A checksum of the tables."""
    from pandas.util import hash_pandas_object

    from commtrust import analyze

    result = analyze(file, workers=int(workers))
    tables = result.comments, result.expressions, result.profiles, result.ranking
    return sha256(b"".join(hash_pandas_object(table).to_numpy().tobytes() for table in tables)).hexdigest()


def sampler(file: str) -> list[dict[str, object]]:
    import benchmark_sampler

    return benchmark_sampler.rows(file)


def features(file: str, read: str) -> list[dict[str, object]]:
    import benchmark_features

    return benchmark_features.rows(file, int(read))


def once_loaded(read: Callable[[str], object], warm_up: str, file: str) -> float:
    read(warm_up)
    started = time.process_time()
    read(file)
    return time.process_time() - started


def texts(file: str) -> list[str]:
    with Path(file).open(encoding="utf-8", newline="") as lines:
        return [row["comment"] for row in csv.DictReader(lines)]


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
