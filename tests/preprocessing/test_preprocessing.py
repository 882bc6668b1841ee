import random

import pandas as pd
import pytest

from commtrust.languages.hi.tokens import normalise
from commtrust.parameters import Parameters
from commtrust.preprocessing import split_sentences
from commtrust.preprocessing.sentences import MAX_TOKENS


def split(*comments, **parameters):
    table = pd.DataFrame({"row": range(len(comments)), "comment": comments, "status": "used"})
    return split_sentences(table, Parameters.of(**parameters))


def words(comment, **parameters):
    return " | ".join(split(comment, **parameters)["words"])


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("Fast shipping.Good item", "Fast shipping . | Good item"),
        ("Nice Item-Fast ship(ping)", "Nice Item - Fast shipping"),
        ("A+++ A1 AAA+++ a+a+ A + + + A＋＋seller", "AAA AAA AAA AAA AAA AAA seller"),
        ("A good item, size A 1", "A good item , size A 1"),
        ("Thankx, sooo goooood, tooo slow", "Thanks , so good , too slow"),
        ("dont don't don’t do n't don 't don&#39;t", " ".join(["do n't"] * 6)),
        ("CAN'T, won't, cannot, it's", "CA N'T , wo n't , can not , it 's"),
        ("the front is wanton", "the front is wanton"),
        ("5/5, 10/10 for $4.99 ******", "5/5 , 10/10 for $ 4.99 *****"),
        ("See https://example.com/a?b=1. Ask a@example.com", "See https://example.com/a?b=1 . | Ask a@example.com"),
        ("Mr. Lee re-sent it, e.g. by e-mail", "Mr. Lee resent it , e.g. by email"),
        ("Wow!!!?! Late.... 👍🏽👍🏽 :(", "Wow ? | Late ... 👍 | :("),
        ('It was "fine." Thanks', 'It was " fine . " | Thanks'),
        ("Tea &amp; cake<br/>Cheap<br />Fresh\r\nHot", "Tea & cake | Cheap | Fresh | Hot"),
        ("it was not\r\ngood\n\nsorry", "it was not good | sorry"),
        ("😀Good ❤️ value™ ⭐⭐", "😀 Good ❤ value ⭐⭐"),
        ("Late. 😡 😡🤦‍♂️\n👍 Cheap 🇮🇳", "Late . 😡 🤦 | 👍 Cheap"),
        ("👍👍", "👍"),
        ("wasn t, DIDN T, can t, won t", "was n't , DID N'T , ca n't , wo n't"),
        ("I won t shirts, nice n t", "I won t shirts , nice n t"),
        ("तेज़ delivery, पैकिंग ठीक नही", "तेज delivery , पैकिंग ठीक नहीं"),
        ("price | quality", "price | quality"),
        ("saman bohot kharab nikla, paise wapas karein", "saman bohot kharab nikla , paise wapas karein"),
        ("NOT\nGOOD", "NOT GOOD"),
        ("<b>caf&eacute;</b>&nbsp;&lt;3", "café < 3"),
        ("<br/> \u200b", ""),
    ],
)
def test_tokens_and_sentences(comment, expected):
    assert words(comment) == expected


def test_slips_are_corrected_in_the_case_they_were_written():
    assert words("Recieved EXCELENT peice, dissapointed by shiping") == (
        "Received EXCELLENT piece , disappointed by shipping"
    )
    assert words("recieved", spelling=False) == "recieved"


@pytest.mark.parametrize("word", ["Stihl", "Funko", "Lenovo", "shimano", "KitchenAid", "mooli", "compostable"])
def test_brands_and_rare_words_are_left_alone(word):
    assert words(f"good {word}") == f"good {word}"


def test_offsets_cover_the_words_as_written():
    comment = "Tea &amp; cake.<br/>Didn&#39;t recieve A+++"
    table = split(comment).explode(["starts", "ends"])
    written = [comment[start:end] for start, end in zip(table["starts"], table["ends"], strict=True)]
    assert written == ["Tea", "&amp;", "cake", ".", "Did", "n&#39;t", "recieve", "A+++"]


def test_only_used_comments_are_split_and_keep_their_rows():
    comments = pd.DataFrame({"row": [4, 7], "comment": ["Fast.", "Slow. Bad."], "status": ["automatic", "used"]})
    assert split_sentences(comments, Parameters.of())["row"].tolist() == [7, 7]
    assert list(split_sentences(comments[:1], Parameters.of())) == ["row", "words", "starts", "ends", "language"]


def test_a_long_sentence_is_cut_where_a_clause_begins():
    first, second = split("nice " * 40 + ", but " + "slow " * 40)["words"]
    assert first.endswith("nice ,") and second.startswith("but slow")


@pytest.mark.parametrize("unit", ["a", "!", "word ", "a-", " +", "&amp;", "⭐", "1.", "क्"])
def test_the_longest_comments_give_short_sentences(unit):
    sentences = split(unit * (100_000 // len(unit)))
    assert sentences["starts"].map(len).between(1, MAX_TOKENS).all()
    assert sentences["words"].str.len().max() < 500


@pytest.mark.parametrize(
    "spellings",
    ["तेज़ तेज तेज\u093c ते\u095b", "हिंदी हिन्दी", "महंगा महँगा मंहगा", "नहीं नही नहीँ", "गई गयी", "10 १०", "अच्छा अच्\u200dछा"],
)
def test_hindi_spellings_of_a_word_agree(spellings):
    assert len({normalise(word) for word in spellings.split()}) == 1


def test_hindi_sentences_end_at_a_danda_and_keep_english_words():
    assert words("पैकिंग goodहै।२ दिन लगे| Thankx", language="hi") == "पैकिंग good है । | 2 दिन लगे । | Thanks"


def test_each_sentence_has_its_own_language():
    comment = "Kapda acha nhi hai. But the seller was polite. डिलीवरी fast थी। The zip was bakwas."
    assert split(comment)["language"].tolist() == ["hi", "en", "hi", "en"]
    assert split("Size thik nahi. Quality b low hay. Colour is good")["language"].tolist() == ["hi", "hi", "en"]
    assert set(split(comment, language="en")["language"]) == {"en"}


def test_spelling_is_left_alone_in_a_hindi_comment_and_a_hindi_word():
    assert words("shiping bahut dheere thi. Recieved") == "shiping bahut dheere thi . | Recieved"
    assert words("I recieved it and it is behtar") == "I received it and it is behtar"


@pytest.mark.slow
def test_workers_split_as_one_process_does(monkeypatch):
    comments = ["Fast. Good", "acha hai", "👍", "Late"]
    whole = split(*comments)
    monkeypatch.setattr("commtrust.preprocessing.CHUNK_COMMENTS", 3)
    pd.testing.assert_frame_equal(split(*comments, workers=2), whole)


PIECES = [
    *("good", "Item", "didn", "'t", "n’t", "A", "+", "1", "4.99", "www.", "e-", "<br/>", "<br", "/", ">", "…"),
    *("&amp;", "&#39;", "&#0;", "&#10;", "&bogus;", "👍", "🏽", "é", "अच्छा", "\u093c", "।", "|", "İ", "ß", "ſ"),
    *" .!?,'\"()-\n\r\t\0\xa0\u200d\u2028\ufe0f\u0301",
    *"     ",
]


@pytest.mark.parametrize("language", ["en", "hi"])
def test_offsets_are_ordered_and_lose_no_word_in_random_text(language):
    rng = random.Random(0)
    comments = ["".join(rng.choices(PIECES, k=rng.randrange(40))) for _ in range(1500)]
    sentences = split(*comments, language=language, spelling=False)
    covered = [set() for _ in comments]
    for row, text, starts, ends, _ in sentences.itertuples(index=False):
        assert text.split() == text.split(" ") and len(text.split()) == len(starts) == len(ends)
        assert list(starts) == sorted(starts)
        for word, start, end in zip(text.split(), starts, ends, strict=True):
            assert 0 <= start < end <= len(comments[row])
            assert word != "good" or comments[row][start:end].strip("\u200d") == "good"
            covered[row].update(range(start, end))
    for comment, positions in zip(comments, covered, strict=True):
        assert {at for at, letter in enumerate(comment) if letter in "Idअ4"} <= positions
    alone = split(comments[7], language=language, spelling=False)
    assert alone["words"].tolist() == sentences.loc[sentences["row"] == 7, "words"].tolist()
