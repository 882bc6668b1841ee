"""A function in place of a step, and the manual's recipes."""

import pickle
import re
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

import commtrust
from commtrust import InputError, Parameters

COMMENTS = pd.DataFrame(
    [
        ("Alder", "Fast shipping. The lamp is LOVELY!", "2024-01-05"),
        ("Alder", "Great price", "2024-02-05"),
        ("Birch", "Slow delivery. Rude seller.", "2024-03-05"),
        ("Birch", "Good packaging", None),
    ],
    columns=["seller", "comment", "date"],
)
PAGE = Path(__file__).parents[1] / "docs" / "own-steps.md"


def analyze(**steps):
    return commtrust.analyze(COMMENTS, **steps)


def test_rate_reads_each_sentence_as_written_and_decides_the_ranking():
    seen = []
    result = analyze(rate=lambda opinions: seen.append(opinions) or -0.8 * opinions["rating"])
    sentences = dict(zip(seen[0]["modifier"], seen[0]["sentence"], strict=True))
    assert (sentences["lovely"], sentences["slow"]) == ("The lamp is LOVELY!", "Slow delivery.")
    assert result.ranking["seller"].tolist() == ["Birch", "Alder"]
    assert result.expressions.set_index("modifier").loc["slow", ["rating", "warmth"]].tolist() == [1, 0.9]


def test_rate_also_follows_another_extractor():
    found = pd.DataFrame({"row": [2], "modifier": "tardy", "head": None, "rating": 1})
    result = commtrust.from_expressions(COMMENTS, found, rate=lambda opinions: -opinions["sentence"].str.count("Rude"))
    assert result.expressions["rating"].tolist() == [-1]


@pytest.mark.parametrize("shape", [list, np.array, lambda names: names.sort_values(), lambda names: names.array])
@pytest.mark.parametrize("method", ["extended", "paper"])
def test_cluster_gives_the_dimensions_in_any_container(shape, method):
    result = analyze(cluster=lambda opinions: shape(opinions["head"]), method=method)
    assert result.expressions["dimension"].equals(result.expressions["head"])
    assert set(result.profiles["dimension"]) == set(result.expressions["head"])


def test_score_is_given_the_votes_and_gives_the_trust():
    seen = []
    result = analyze(score=lambda votes: seen.append(votes) or pd.Series({"Alder": 0.2, "Birch": 0.7}))
    assert list(seen[0]) == ["row", "seller", "dimension", "positive", "negative", "date"]
    assert set(pd.concat(seen).query("row == 0")["date"]) == {pd.Timestamp("2024-01-05")}
    assert result.ranking[["seller", "trust"]].to_numpy().tolist() == [["Birch", 0.7], ["Alder", 0.2]]


@pytest.mark.parametrize(
    ("step", "returned", "message"),
    [
        ("rate", lambda table: None, "a NoneType: it should return one value for each"),
        ("rate", lambda table: [1], "a list of length 1"),
        ("rate", lambda table: table[["rating"]], "a DataFrame of shape"),
        ("rate", lambda table: np.ones((len(table), 2)), "shape .*, 2"),
        ("rate", lambda table: table["rating"] * 5, "5 for opinion 0: it should be a number from -1 to 1"),
        ("rate", lambda table: table["rating"] > 0, "True for opinion 0"),
        ("rate", lambda table: [{"label": "POSITIVE"}] * len(table), "POSITIVE"),
        ("rate", lambda table: [np.nan] * len(table), "nan for opinion 0"),
        ("cluster", lambda table: [None] * len(table), "None for opinion 0"),
        ("cluster", lambda table: [["a"]] * len(table), "a dimension's name"),
        ("score", lambda table: 0.5, "a float: it should return a Series"),
        ("score", lambda table: table["positive"], "left out the seller '(Alder|Birch)'"),
        ("score", lambda table: table.groupby(["seller", "dimension"])["positive"].sum(), "one number for each seller"),
        ("score", lambda table: pd.Series({"Alder": 1, "Birch": np.nan}), "nan for the seller 'Birch'"),
    ],
)
def test_a_wrong_result_is_refused_by_the_functions_name(step, returned, message):
    def mine(table):
        return returned(table)

    with pytest.raises(InputError, match=f"^{step}=<function mine> returned .*{message}|^score=.*mine.*{message}"):
        analyze(**{step: mine})


@pytest.mark.parametrize(
    ("source", "given", "message"),
    [
        ("", "mine.py", "as in my_steps.py:wilson"),
        ("", "gone.py:f", "a path that exists"),
        ("def g(votes): ...", "mine.py:f", "no function called 'f'"),
        ("f = 3", "mine.py:f", "'f' is not a function"),
        ("\ndef f(:", "mine.py:f", "line 2"),
    ],
)
def test_a_step_that_cannot_be_found_is_named(source, given, message, tmp_path):
    (tmp_path / "mine.py").write_text(source, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        analyze(rate=str(tmp_path / given))


def test_workers_are_not_sent_what_a_function_holds():
    lock = threading.Lock()  # which, like many a model, cannot be pickled
    p = Parameters.of(rate=lambda opinions: lock, K=3)
    assert pickle.loads(pickle.dumps(p)).K == 3 and callable(p.rate)


@pytest.fixture
def recipes(tmp_path, monkeypatch):
    """The page's own lines as a file. A stand-in answers as the two Hugging Face pipelines do."""

    def classify(sentences, truncation, batch_size):
        return [{"label": "NEGATIVE" if "Fast" in text else "POSITIVE", "score": 0.8} for text in sentences]

    def embed(sentence, truncation):
        return [[[len(word), ord(word[0])] for word in sentence.split()]]

    pipelines = {"text-classification": classify, "feature-extraction": embed}
    monkeypatch.setitem(sys.modules, "transformers", SimpleNamespace(pipeline=lambda task, model: pipelines[task]))
    section = PAGE.read_text(encoding="utf-8").partition("## Three recipes")[2].partition("\n## ")[0]
    (file := tmp_path / "my_steps.py").write_text("".join(re.findall(r"```python\n(.*?)```", section, re.S)), "utf-8")
    return file


def test_the_classifier_recipe(recipes):
    warmth = analyze(rate=f"{recipes}:distilbert").expressions.set_index("modifier")["warmth"]
    assert warmth[["fast", "slow"]].tolist() == pytest.approx([0.1, 0.9])


def test_the_kmeans_recipe(recipes):
    assert set(analyze(cluster=f"{recipes}:kmeans").profiles["dimension"]) == set("01234")


def test_the_wilson_recipe(recipes):
    result = analyze(score=f"{recipes}:wilson", votes="expression", graded=False)
    lower = [binomtest(k, 3).proportion_ci(method="wilson").low for k in (3, 1)]
    assert result.ranking["trust"].tolist() == pytest.approx(lower, abs=1e-4)
