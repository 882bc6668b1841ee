import pandas as pd

from commtrust.computing import batches, cache
from commtrust.parameters import Parameters


def encoded(sentences, seen):
    def model(chunk):
        seen.append(chunk)
        return pd.DataFrame({"code": [text.encode() for text in chunk]})

    options = {"columns": ["code"], "description": "", "chunk_words": 4, "words_per_second": 1e6}
    return batches.each_once(
        model, sentences, Parameters.of(), cache_folder=cache.folder() / "parses" / "codes", **options
    )


def test_each_sentence_is_worked_on_once_and_its_bytes_come_back_in_order(empty_cache):
    sentences, seen = pd.Series(["a b c", "d", "a b c", "e f"], index=[9, 2, 2, 0]), []
    assert encoded(sentences[:2], seen)["code"].tolist() == [b"a b c", b"d"]
    table = encoded(sentences, seen)
    assert list(table["code"].items()) == [(9, b"a b c"), (2, b"d"), (2, b"a b c"), (0, b"e f")]
    assert seen == [["a b c"], ["d"], ["e f"]]


def test_no_sentences_give_the_columns(empty_cache):
    assert list(encoded(pd.Series([], dtype="str"), [])) == ["code"]
