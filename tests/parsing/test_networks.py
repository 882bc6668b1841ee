import pickle
import random

import pandas as pd
import pytest
import stanza

from commtrust import languages
from commtrust.parameters import Parameters
from commtrust.parsing import networks, weights
from commtrust.paths import example
from commtrust.preprocessing import split_sentences


@pytest.fixture(scope="module", params=["en", "hi"])
def language(request):
    return request.param


@pytest.fixture(scope="module")
def sentences(language):
    """Simulated feedback, and jumbles of its words, whose best heads are seldom a tree."""
    comments = pd.read_csv(example(language), dtype=str)["comment"].dropna()[:150]
    table = pd.DataFrame({"row": comments.index, "comment": comments, "status": "used"})
    real = [words.lower().split() for words in split_sentences(table, Parameters.of(language=language))["words"]]
    words = [word for sentence in real for word in sentence] + ["?", "😀", "zxqv", "_", "x" * 40] * 10
    draw = random.Random(0)
    return real + [draw.choices(words, k=length) for length in range(1, 61, 2)]


@pytest.fixture(scope="module")
def parser(language):
    return networks.Networks(languages.folder(language) / "parser")


def test_the_parses_are_the_stock_pipelines(language, parser, sentences):
    folder = languages.folder(language) / "parser"
    pipeline = stanza.Pipeline(
        language,
        str(folder),
        package=None,
        processors=dict.fromkeys(["tokenize", "pos", "lemma", "depparse"], "default"),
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
    stock = [
        tuple([getattr(word, field) for word in sentence.words] for field in ("upos", "head", "deprel"))
        for sentence in pipeline(sentences).sentences
    ]
    assert parser(sentences) == stock


def test_a_model_file_cannot_run_code(tmp_path):
    (tmp_path / "model.pt").write_bytes(pickle.dumps(print))
    with pytest.raises(pickle.UnpicklingError, match="builtins.print"):
        weights.read(tmp_path / "model.pt")


def test_a_parse_does_not_depend_on_its_batch(parser, sentences):
    assert parser(sentences)[::8] == [parser([sentence])[0] for sentence in sentences[::8]]
    assert parser(sentences[::-1]) == parser(sentences)[::-1]
