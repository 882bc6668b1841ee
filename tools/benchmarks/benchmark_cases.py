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
from typing import Any

WARM_UP = "Recieved it quickly, thanks."  # Misspelt, so that the spelling index loads too.
figures: dict[str, Any] = {}


def timed(name: str, function: Callable[[], Any]) -> Any:
    started = time.perf_counter()
    result = function()
    figures[name] = time.perf_counter() - started
    return result


def ours(file: str) -> None:
    """From text to rated expressions."""
    import pandas as pd

    from commtrust import analysis, parsing, preprocessing, reading
    from commtrust.parameters import Parameters

    def expressions(source: Any) -> pd.DataFrame:
        sentences = preprocessing.split_sentences(reading.read_comments(source, p), p)
        return analysis.rated_expressions(parsing.parse(sentences, p), p)

    p = Parameters.of(workers=1)
    expressions(pd.DataFrame({"seller": ["a"], "comment": [WARM_UP]}))
    timed("work", lambda: expressions(file))


def spacy(file: str) -> None:
    """Tokenising, tagging and parsing only."""
    import spacy

    with Path(file).open(encoding="utf-8", newline="") as lines:
        texts = [row["comment"] for row in csv.DictReader(lines)]
    nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer", "attribute_ruler"])
    nlp(WARM_UP)
    batch = 8000 * len(texts) // sum(len(text.split()) for text in texts)  # Texts that hold about 8,000 words.
    timed("work", lambda: sum(map(len, nlp.pipe(texts, batch_size=batch))))


def stanza(file: str) -> None:
    """Tagging and parsing only, with our models. It is given our tokens, and each distinct sentence once."""
    import stanza

    from commtrust import parsing, preprocessing, reading
    from commtrust.parameters import Parameters

    p = Parameters.of(workers=1)
    folder = parsing.model_folder(p)
    words = preprocessing.split_sentences(reading.read_comments(file, p), p)["words"].str.lower()
    pipeline = stanza.Pipeline(
        "en",
        str(folder),
        package=None,
        processors=dict.fromkeys(parsing.models.PROCESSORS.split(","), "default"),
        download_method=None,
        allow_unknown_language=True,
        tokenize_pretokenized=True,
        lemma_use_identity=True,
        pos_model_path=str(folder / "tagger.pt"),
        pos_pretrain_path=str(folder / "vectors.pt"),
        depparse_model_path=str(folder / "parser.pt"),
        depparse_pretrain_path=str(folder / "vectors.pt"),
        depparse_resolve_head_constraints=False,
        use_gpu=False,
    )
    pipeline([WARM_UP.split()])
    timed("work", lambda: pipeline([sentence.split(" ") for sentence in words.unique()]))


def analyze(file: str, parameters: str) -> None:
    """The whole pipeline, then what a user does with its result."""
    from pandas.util import hash_pandas_object

    from commtrust import analysis, pages

    result = timed("analyze", lambda: analysis.analyze(file, **json.loads(parameters)))
    timed("report", lambda: pages.write_report(result, "report.html"))
    tables = result.expressions, result.profiles, result.ranking
    figures["tables"] = sha256(b"".join(hash_pandas_object(t).to_numpy().tobytes() for t in tables)).hexdigest()[:8]


def methods(file: str) -> None:
    """A result's methods."""
    from commtrust import analysis

    result = analysis.analyze(file)
    sellers = result.ranking["seller"].head(1000).tolist()
    timed("probability_better", lambda: result.probability_better(sellers))
    timed("rerank", lambda: result.rerank({"delivery": 3, "item": 1}))
    timed("explain", lambda: result.explain(sellers[0])._repr_html_())
    timed("unrated", result.unrated)


def criteria_reputation(file: str, dsr: str) -> None:
    from commtrust import criteria

    criteria.criteria_reputation(file, dsr)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
    print(json.dumps(figures))
