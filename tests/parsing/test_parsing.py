import shutil
import subprocess
import sys

import pandas as pd
import pytest

from commtrust import languages, parsing
from commtrust.computing import cache
from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.preprocessing import split_sentences

P = Parameters.of()
MANY = pd.DataFrame({"words": [f"my {number} parcels came {'very ' * (number % 7)}late" for number in range(200)]})
MANY["language"] = "en"


def arcs(comment, language="en"):
    """Each relation as `relation(head, dependent)`, the paper's notation."""
    p = Parameters.of(language=language)
    comments = pd.DataFrame({"row": [0], "comment": [comment], "status": ["used"]})
    found = set()
    for sentence in parsing.parse(split_sentences(comments, p), p).itertuples():
        words = ["ROOT", *sentence.forms.lower().split()]
        for word, head, relation in zip(words[1:], sentence.heads.split(), sentence.relations.split(), strict=True):
            found.add(f"{relation}({words[int(head)]},{word})")
    return found


@pytest.fixture
def parsed(empty_cache, monkeypatch):
    """The sentences that reach the networks, in small chunks."""
    seen, parse_chunk = [], parsing._parse_chunk

    def record(sentences, **options):
        seen.extend(sentences)
        return parse_chunk(sentences, **options)

    monkeypatch.setattr(parsing, "_parse_chunk", record)
    monkeypatch.setitem(parsing.CHUNK_WORDS, True, 200)
    return seen


@pytest.mark.parametrize(
    "comment, expected",
    {
        # Fig. 3, Table 2 and Table 1 of the paper
        "Super quick shipping. Product was excellent. A great deal. ALL 5 STAR.": (
            "amod(shipping,super) amod(shipping,quick) nsubj(excellent,product) amod(deal,great)"
        ),
        "Great dealer fast shipping": "amod(dealer,great) amod(shipping,fast)",
        "Great CD, arrived quick.": "amod(cd,great) xcomp(arrived,quick)",
        "bad communication, will not buy from again. super slow ship(ping). item as described.": (
            "amod(communication,bad) advmod(buy,not) amod(shipping,slow) nsubj(described,item)"
        ),
        "looks good, nice product, slow delivery though.": "xcomp(looks,good) amod(product,nice) amod(delivery,slow)",
        "product arrived swiftly! great seller.": "advmod(arrived,swiftly) amod(seller,great)",
        "slow postage, didn't have the product asked for, but seller was friendly.": (
            "amod(postage,slow) advmod(have,n't) nsubj(friendly,seller)"
        ),
        "wrong color was sent, item was damaged, did not even fit phone.": "amod(color,wrong) advmod(fit,not)",
        # Run-ons, capitals and shared modifiers
        "FAST SHIPPING GREAT SELLER A+++": "amod(shipping,fast) amod(seller,great) parataxis(shipping,seller)",
        "lamp arrived broken no reply": "xcomp(arrived,broken) det(reply,no)",
        "great price and service": "amod(price,great) conj(price,service)",
        "The duvet was thin and scratchy.": "nsubj(thin,duvet) conj(thin,scratchy)",
    }.items(),
)
def test_english_feedback(comment, expected):
    assert set(expected.split()) <= arcs(comment)


@pytest.mark.parametrize(
    "comment, expected",
    {
        "फोन अच्छा नहीं है।": "nsubj(अच्छा,फोन) advmod(अच्छा,नहीं) cop(अच्छा,है)",
        "सामान देर से आया": "nsubj(आया,सामान) obl(आया,देर)",
        "चार्जर खराब निकला": "nsubj(निकला,चार्जर) xcomp(निकला,खराब)",
        "तेज़ delivery शानदार पैकिंग": "amod(delivery,तेज) amod(पैकिंग,शानदार)",
    }.items(),
)
def test_hindi_feedback(comment, expected):
    assert set(expected.split()) <= arcs(comment, "hi")


@pytest.mark.parametrize(
    "comment, expected",
    {
        "product good nahi hai": "nsubj(good,product) advmod(good,नहीं)",
        "ghatiya quality, paisa barbad": "amod(quality,घटिया) nsubj(बर्बाद,पैसा)",
        "kpra bht achaaa h": "nsubj(अच्छा,कपडा) advmod(अच्छा,बहुत)",
        "Delivery bahut slow thi": "nsubj(slow,delivery)",
        "zip kharab nikli 😡": "nsubj(निकली,zip) xcomp(निकली,खराब) discourse(निकली,😡)",
        "Parcel nhi mila. The seller was rude. पैकिंग bekar है": (
            "advmod(मिला,नहीं) nsubj(rude,seller) det(seller,the) nsubj(बेकार,पैकिंग)"
        ),
    }.items(),
)
def test_romanised_and_mixed_feedback(comment, expected):
    assert set(expected.split()) <= arcs(comment, "auto")


def test_emoji_leave_the_other_words_parse_alone():
    plain = arcs("not a good lamp")
    assert arcs("😀 not 👍 a good lamp ❤️") == plain | {f"discourse(lamp,{emoji})" for emoji in "😀👍❤"}
    assert arcs("👍👍 🙏") == {"root(ROOT,👍)", "discourse(👍,🙏)"}


def test_a_gpu_is_refused_where_it_would_not_be_used():
    with pytest.raises(InputError, match="device='cuda' has no effect"):
        parsing.parse(MANY, Parameters.of(device="cuda"))


@pytest.mark.parametrize("language", ["en", "hi"])
def test_the_bundled_models_are_small_and_have_a_card(language):
    sizes = {path.name: path.stat().st_size for path in (languages.folder(language) / "parser").iterdir()}
    assert "MODEL_CARD.md" in sizes
    assert sum(sizes.values()) <= 8e6


def test_rows_keep_their_order_index_and_columns_and_repeats_are_parsed_once(parsed):
    sentences = pd.DataFrame({"row": [5, 5, 9], "words": ["Fast shipping", "nan", "FAST SHIPPING"]}, index=[7, 3, 3])
    parses = parsing.parse(sentences.assign(language="en"), P)
    pd.testing.assert_frame_equal(parses[["row", "words"]], sentences)
    assert parses["heads"].tolist() == ["2 0", "0", "2 0"]
    assert sorted(parsed) == ["fast shipping", "nan"]


def test_no_sentences(parsed):
    parses = parsing.parse(MANY.iloc[:0], P)
    assert parses.empty and list(parses) == ["words", "language", "forms", "tags", "heads", "relations"]


def test_only_new_sentences_are_parsed(parsed):
    first = parsing.parse(MANY[:120], P)
    pd.testing.assert_frame_equal(parsing.parse(MANY, Parameters.of(K=4, m=10))[:120], first)
    assert sorted(parsed) == sorted(MANY["words"])


@pytest.mark.slow
def test_the_bundled_parser_imports_neither_stanza_nor_torch(empty_cache):
    code = (
        "import sys, pandas; from commtrust import parameters, parsing;"
        "sentences = pandas.DataFrame({'words': ['good box'], 'language': 'en'});"
        "parses = parsing.parse(sentences, parameters.Parameters.of());"
        "print(parses['tags'][0], {'torch', 'stanza'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "ADJ NOUN set()\n"


def test_an_interrupted_parse_resumes_where_it_stopped(parsed, monkeypatch):
    store = cache.store

    def store_and_interrupt(folder, table):
        store(folder, table)
        if len(parsed) > 50:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(cache, "store", store_and_interrupt)
        parsing.parse(MANY, P)
    assert len(parsed) < len(MANY)
    assert parsing.parse(MANY, P).notna().all(axis=None)
    assert sorted(parsed) == sorted(MANY["words"])


def test_a_damaged_entry_alone_is_rebuilt(parsed, empty_cache):
    first = parsing.parse(MANY, P)
    entry = next(empty_cache.rglob("*.parquet"))
    lost = pd.read_parquet(entry)["words"].tolist()
    entry.write_bytes(entry.read_bytes()[:100])
    parsed.clear()
    pd.testing.assert_frame_equal(parsing.parse(MANY, P), first)
    assert sorted(parsed) == sorted(lost)


@pytest.mark.slow
def test_two_runs_at_once_share_the_cache(parsed, tmp_path):
    MANY.to_parquet(tmp_path / "sentences")
    code = (
        "import sys, pandas; from commtrust import parameters, parsing; start = int(sys.argv[1]);"
        "parsing.parse(pandas.read_parquet('sentences')[start : start + 150], parameters.Parameters.of())"
    )
    runs = [subprocess.Popen([sys.executable, "-c", code, start], cwd=tmp_path) for start in ("0", "50")]
    assert [run.wait() for run in runs] == [0, 0]
    assert len(parsing.parse(MANY, P).dropna()) == len(MANY)
    assert parsed == []


@pytest.mark.slow
def test_two_workers_give_the_same_table_as_one(tmp_path, monkeypatch):
    monkeypatch.setitem(parsing.CHUNK_WORDS, True, 200)
    tables = []
    for count in (1, 2):
        monkeypatch.setenv("COMMTRUST_CACHE", str(tmp_path / str(count)))
        tables.append(parsing.parse(MANY, Parameters.of(workers=count)))
    pd.testing.assert_frame_equal(*tables)


def test_a_model_is_known_by_its_content(tmp_path):
    folder = shutil.copytree(parsing.model_folder(P), tmp_path / "my parser")
    mine = Parameters.of(parser=folder)
    assert parsing.model_checksum(mine) == parsing.model_checksum(P)
    parsing.parse(MANY[:1], mine)
    (folder / "arcs.onnx").write_bytes(b"damaged")
    with pytest.raises(InputError, match="Could not load the parser in .*my parser"):
        parsing.parse(MANY[:1], mine)


def test_a_folder_without_models_is_named(tmp_path):
    with pytest.raises(InputError, match="parser=.*resources.json"):
        parsing.parse(MANY, Parameters.of(parser=tmp_path))
