import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from commtrust import languages
from commtrust.parameters import Parameters
from commtrust.parsing import models, networks, parse
from commtrust.paths import example
from commtrust.preprocessing import split_sentences

TOOLS = Path(__file__).parents[2] / "tools" / "parser"


@pytest.fixture(scope="module", params=["en", "hi"])
def language(request):
    return request.param


@pytest.fixture(scope="module")
def feedback(language):
    comments = pd.read_csv(example(language), dtype=str)["comment"].dropna()[:150]
    table = pd.DataFrame({"row": comments.index, "comment": comments, "status": "used"})
    return split_sentences(table, Parameters.of(language=language))


@pytest.fixture(scope="module")
def sentences(feedback):
    """Simulated feedback, and jumbles of its words, whose best heads are seldom a tree."""
    real = [words.lower().split() for words in feedback["words"]]
    words = [word for sentence in real for word in sentence] + ["?", "😀", "zxqv", "_", "x" * 40] * 10
    draw = random.Random(0)
    return real + [draw.choices(words, k=length) for length in range(1, 61, 2)]


@pytest.fixture(scope="module")
def parser(language):
    return networks.Networks(languages.folder(language) / "parser")


def by_word(parses):
    return pd.DataFrame({name: parses[name].str.split().explode() for name in ("tags", "heads", "relations")})


@pytest.mark.slow
def test_before_rounding_the_parses_are_the_stock_pipelines(language, sentences, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(TOOLS)
    from export_parser import export

    export(TOOLS / "trained" / language, tmp_path)
    stock = models.load(TOOLS / "trained" / language, language, "any", "cpu")
    assert type(stock.args[0]).__name__ == "Pipeline"
    assert networks.Networks(tmp_path)(sentences) == stock(sentences)


@pytest.mark.slow
def test_a_folder_of_stanzas_files_loads_and_rounding_changes_hardly_any_word(language, feedback):
    exact, rounded = (
        parse(feedback, Parameters.of(parser=each, language=language))
        for each in (TOOLS / "trained" / language, "bundled")
    )
    assert (by_word(exact) == by_word(rounded)).all(axis=1).mean() > 0.99


def test_a_parse_does_not_depend_on_its_batch(parser, sentences):
    assert parser(sentences)[::8] == [parser([sentence])[0] for sentence in sentences[::8]]
    assert parser(sentences[::-1]) == parser(sentences)[::-1]


def test_not_one_bit_of_a_score_depends_on_the_batch(parser, sentences, monkeypatch):
    scores, best_trees = [], networks.best_trees
    monkeypatch.setattr(networks, "best_trees", lambda *given: scores.append(given[0]) or best_trees(*given))
    for sentence in sentences[::25]:
        parser([sentence])
        parser([sentences[-1], sentences[-2], sentence])
        size = len(sentence) + 1
        np.testing.assert_array_equal(scores[-2][0], scores[-1][-1, :size, :size])
