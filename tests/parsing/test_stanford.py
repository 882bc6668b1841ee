"""Stanford's kind of model, as a tiny one with vectors and a lemmatizer, in a folder and on a server on loopback."""

import json
from functools import partial
from hashlib import md5
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module
from threading import Thread

import pandas as pd
import pytest

from commtrust import parsing
from commtrust.errors import InputError
from commtrust.parameters import Parameters

pytestmark = pytest.mark.slow  # Stanza is imported by the fixtures, so that `make quick` does not wait for it.

# Only its capital tells the name from the noun.
TREES = [
    [("Bills", "Bill", "PROPN", 2, "nsubj"), ("came", "come", "VERB", 0, "root")],
    [("bills", "bill", "NOUN", 2, "nsubj"), ("came", "come", "VERB", 0, "root")],
    [("do", "do", "AUX", 3, "aux"), ("n't", "not", "PART", 3, "advmod"), ("buy", "buy", "VERB", 0, "root")],
]
SENTENCES = pd.DataFrame({"words": [" ".join(word[0] for word in tree) for tree in TREES]})
EXPECTED = SENTENCES.assign(
    forms=SENTENCES["words"],
    tags=["PROPN VERB", "NOUN VERB", "AUX PART VERB"],
    heads=["2 0", "2 0", "3 3 0"],
    relations=["nsubj root", "nsubj root", "aux advmod root"],
)
TINY = (
    "--hidden_dim 16 --num_layers 1 --char_hidden_dim 16 --char_emb_dim 8 --deep_biaff_hidden_dim 16 "
    "--transformed_dim 16 --dropout 0 --word_dropout 0 --optim adam --lr 0.02 --max_steps 60 --eval_interval 60"
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Trained by Stanza's own commands, and laid out as `stanza.download` leaves it."""
    import torch
    from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab
    from stanza.resources.common import DEFAULT_RESOURCES_VERSION

    folder = tmp_path_factory.mktemp("stanza models")
    treebank, vectors = folder / "tiny.conllu", folder / "en" / "pretrain" / "tiny.pt"
    row = "{0}\t{1}\t{2}\t{3}\t{3}\tA=B\t{4}\t{5}\t_\t_\n"
    blocks = ["".join(row.format(at, *word) for at, word in enumerate(tree, 1)) + "\n" for tree in TREES]
    treebank.write_text("".join(blocks * 4), encoding="utf-8")
    vocab = PretrainedWordVocab(["bills", "came", "do", "n't", "buy"], lower=True)
    Pretrain(vocab=vocab, emb=torch.eye(len(vocab))).save(str(vectors))
    for processor, command, options in [
        ("pos", "tagger", [*TINY.split(), "--wordvec_pretrain_file", vectors]),
        ("depparse", "parser", [*TINY.split(), "--wordvec_pretrain_file", vectors, "--no_checkpoint"]),
        ("lemma", "lemmatizer", ["--dict_only"]),
    ]:
        options += ["--train_file", treebank, "--eval_file", treebank, "--shorthand", "en_tiny", "--cpu"]
        options += ["--save_dir", folder / "en" / processor, "--save_name", "tiny.pt"]
        import_module(f"stanza.models.{command}").main(list(map(str, options)))
    (folder / "en" / "tokenize").mkdir()
    (folder / "en" / "tokenize" / "tiny.pt").write_bytes(b"never read: the words are given")

    models = {path.parent.name: {"tiny": {"md5": md5(path.read_bytes()).hexdigest()}} for path in folder.glob("en/*/*")}
    for processor in "pos", "depparse":
        models[processor]["tiny"]["dependencies"] = [{"model": "pretrain", "package": "tiny"}]
    models["packages"] = {"default": dict.fromkeys(parsing.models.PROCESSORS.split(","), "tiny")}
    for name in "resources.json", f"resources_{DEFAULT_RESOURCES_VERSION}.json":
        (folder / name).write_text(json.dumps({"en": models}), encoding="utf-8")
    return folder


@pytest.fixture
def server(folder, empty_cache, monkeypatch):
    """Stands in for Stanford's. It refuses the paths in `.broken` and lists the rest in `.served`."""
    import stanza

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            if self.path.startswith(tuple(server.broken)):
                return self.send_error(503)
            server.served.append(self.path)
            return super().do_GET()

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.broken, server.served = [], []
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        download = partial(stanza.download, resources_url=url, model_url=url + "/{lang}/{filename}")
        monkeypatch.setattr(stanza, "download", download)
        yield server
        server.shutdown()


def test_a_folder_gets_the_original_case_its_vectors_and_its_lemmas(folder, empty_cache):
    p = Parameters.of(parser=folder)
    pd.testing.assert_frame_equal(parsing.parse(SENTENCES, p), EXPECTED)
    (pipeline,) = parsing.models.load(folder, "en", parsing.models.checksum(folder, "en"), "cpu").args
    assert str(pipeline.device) == "cpu"
    assert [word.lemma for word in pipeline([["bills", "came"]]).iter_words()] == ["bill", "come"]
    assert all(pipeline.processors[name].pretrain.emb.any() for name in ("pos", "depparse"))


def test_a_folder_without_the_language_is_named(folder):
    with pytest.raises(InputError, match="hi/"):
        parsing.parse(SENTENCES, Parameters.of(parser=folder, language="hi"))


def test_stanfords_models_are_downloaded_once_with_all_they_need(server):
    p = Parameters.of(parser="stanford")
    pd.testing.assert_frame_equal(parsing.parse(SENTENCES, p), EXPECTED)
    assert {"/en/pretrain/tiny.pt", "/en/lemma/tiny.pt"} <= set(server.served)
    server.served.clear()
    assert parsing.parse(pd.DataFrame({"words": ["buy"]}), p)["heads"].tolist() == ["0"]
    assert server.served == []


@pytest.mark.parametrize("broken", ["/resources_", "/en/depparse/tiny.pt"])
def test_a_failed_download_is_one_line_and_can_be_tried_again(server, broken):
    p = Parameters.of(parser="stanford")
    server.broken.append(broken)
    with pytest.raises(InputError, match=r"^Could not download Stanford's models.*'bundled'.*$"):
        parsing.parse(SENTENCES, p)
    server.broken.clear()
    pd.testing.assert_frame_equal(parsing.parse(SENTENCES, p), EXPECTED)
