import pandas as pd
import pytest

from commtrust.errors import InputError
from commtrust.languages.hi import romanised
from commtrust.parameters import Parameters
from commtrust.preprocessing.language import identify

EXAMPLES = {
    "en": """Top | Super | ok | A+++ | 👍 | Mint | gud prodct | Excelent | Perfect transaction | iPhone SE
        | Nikon D750 | The paneer tikka was cold | The zip was bakwas | Nice ¯\\_(ツ)_/¯
        | Fake eau de parfum | Stale salsa verde | Fake La Mer | DOA | Item DOA | SNAD | A plus
        | Moldy salsa verde | Odorless eau de parfum | Flavorless chile verde""",
    "hi": "सामान अच्छा है। | delivery बहुत late थी | बेकार | पैकिंग thik nahi",
    "hi-Latn": """product good nahi hai | value for money nahi hai | ghatiya quality, paisa barbad | mast product
        | bht achi h | zbrdst cheez | kaam nhi krta | Quality achi nai | bakwas | ye to kamal ha | zabrdust kpraa hy""",
    "other": """Llegó roto y tarde | la tela es mala | Excelente | Não recebi o produto | o tecido e ruim | Muito bom
        | Hat nicht funktioniert | Alles super, gerne wieder | Je ne recommande pas | Tutto perfetto grazie
        | Barang sesuai pesanan | mantap gan fast respon | Ürün çok güzel | Maganda ang quality salamat
        | Hàng đẹp giao nhanh | khub valo product dhonnobad | product romba nalla iruku | खूप छान मोबाईल आहे
        | सामान धेरै राम्रो छ | بہت اچھی چیز ہے | Посылка пришла быстро | 包装很好
        | Pas bon | Pas content | Muy mal | ngwaahia ezigbo mmanụ nnukwu""",
}
ENGLISH, HINDI, SPANISH = "The lamp works well", "saman acha hai", "Muy mala calidad"


def identified(comments, language="auto"):
    table = pd.DataFrame({"comment": comments, "status": "used"})
    return identify(table, Parameters.of(language=language))


@pytest.mark.parametrize("language", EXAMPLES)
def test_short_comments_are_given_their_language(language):
    comments = [comment.strip() for comment in EXAMPLES[language].split("|")]
    found = identified(comments + [ENGLISH] * 9)[: len(comments)]
    assert found.loc[found["language"] != language, "comment"].tolist() == []


@pytest.mark.parametrize(
    ("language", "comments", "used"),
    [
        ("auto", [ENGLISH, HINDI, SPANISH, SPANISH, SPANISH], [True, True, False, False, False]),
        ("en", [ENGLISH, HINDI, "A+++"], [True, False, True]),
        ("hi", [ENGLISH, HINDI, "A+++", "अच्छा है"], [False, True, True, True]),
    ],
)
def test_what_the_chosen_language_leaves_out(language, comments, used):
    assert identified(comments, language)["status"].tolist() == ["used" if kept else "other language" for kept in used]


@pytest.mark.parametrize(("language", "comment"), [("auto", SPANISH), ("en", HINDI), ("hi", ENGLISH)])
def test_a_file_in_another_language_stops(language, comment):
    with pytest.raises(InputError, match="1 of 1 comments are not in"):
        identified([comment], language)


def test_another_extractor_may_read_any_language():
    found = identify(pd.DataFrame({"comment": [SPANISH], "status": "used"}), Parameters.of(expressions=__file__))
    assert found[["status", "language"]].to_numpy().tolist() == [["used", "other"]]


def test_a_row_that_is_not_used_has_no_language():
    found = identify(pd.DataFrame({"comment": [""], "status": "empty"}), Parameters.of())
    assert found["status"].tolist() == ["empty"] and found["language"].isna().all()


@pytest.mark.parametrize(
    ("word", "spellings"),
    {
        "नहीं": "nahi nhi nai NAHIN ni nahiii nhi",
        "अच्छा": "achha acha accha Achaaa axha",
        "जबरदस्त": "zabardast jabardast zbrdst zaberdast zabrdust",
        "घटिया": "ghatiya ghatia ghtiya",
        "सुविधा": "suvidha suwidha",
        "quality": "quality quailty",
    }.items(),
)
def test_the_spellings_of_a_word_have_one_form(word, spellings):
    assert set(map(romanised.form, spellings.split())) == {word}


@pytest.mark.parametrize(
    ("sentence", "forms"),
    {
        "is price me kam nahi karta": "इस price में काम नहीं करता",
        "price kam hai but quality is bad": "price कम है but quality is bad",
        "2 din bad band ho gaya": "2 दिन बाद बंद हो गया",
    }.items(),
)
def test_neighbours_choose_between_readings(sentence, forms):
    assert romanised.forms(sentence.split()) == forms.split()
