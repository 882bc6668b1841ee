"""Extraction and rating, from text, with the bundled parser."""

import pandas as pd
import pytest

import commtrust
from commtrust import analysis, languages, parsing, paths, preprocessing, ratings
from commtrust.expressions import IMPLIED, extract
from commtrust.languages.hi.tokens import normalise


def found_in(*comments, **parameters):
    table = pd.DataFrame({"seller": "a", "comment": comments})
    return commtrust.analyze(table, iterations=20, **parameters).expressions


def pairs(comment, **parameters):
    return set(found_in(comment, **parameters)[["modifier", "head"]].itertuples(index=False, name=None))


def opinions(comment, **parameters):
    rated = found_in(comment, **parameters).query("rating != 0")
    return sorted(rated["dimension"] + rated["rating"].map({1: "+", -1: "-"}))


def test_fig_3_gives_its_four_pairs():
    assert pairs("Super quick shipping. Product was excellent. A great deal. ALL 5 STAR.", method="paper") == {
        ("super", "shipping"),
        ("quick", "shipping"),
        ("excellent", "product"),
        ("great", "deal"),
    }


@pytest.mark.parametrize(
    ("comment", "modifier", "head", "pattern"),
    [
        ("Super quick shipping.", "quick", "shipping", "amod"),
        ("product arrived swiftly!", "swiftly", "arrived", "advmod"),
        ("Product was excellent", "excellent", "product", "nsubj"),
        ("Great CD, arrived quick.", "quick", "arrived", "comp"),
    ],
)
def test_each_pattern_of_table_2(comment, modifier, head, pattern):
    assert [modifier, head, pattern] in found_in(comment, method="paper")[
        ["modifier", "head", "pattern"]
    ].values.tolist()


def test_table_2s_second_example():
    assert ("fast", "shipping") in pairs("Great dealer fast shipping", method="paper")


def test_the_papers_negation_inverts_the_prior_polarity():
    found = found_in("A good seller.", "Not a good seller.", "The item wasn't good.", method="paper")
    assert found[["negated", "rating"]].values.tolist() == [[False, 1], [True, -1], [True, -1]]


def test_the_papers_method_keeps_sentiwordnets_mistakes():
    assert found_in("An expensive item.", method="paper")["rating"].tolist() == [1]
    assert opinions("An expensive item.") == ["price-"]


def test_the_neutral_band_and_the_sense_rule():
    assert found_in("Slow delivery.", method="paper")["rating"].tolist() == [-1]
    assert found_in("Slow delivery.", method="paper", neutral_band=0.2)["rating"].tolist() == [0]
    assert found_in("Slow delivery.", method="paper", senses="first")["rating"].tolist() == [0]


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("bad communication, will not buy from again. super slow ship(ping). item as described.",
         "communication- delivery- item+ seller-"),
        ("quick response", "communication+"),
        ("looks good, nice product, slow delivery though.", "delivery- item+ item+"),
        ("great price and awesome service! thank you!", "price+ seller+"),
        ("product arrived swiftly! great seller.", "delivery+ seller+"),
        ("wrong color was sent, item was damaged, did not even fit phone.", "item- item- item-"),
    ],
)  # fmt: skip
def test_the_comments_of_table_1(comment, expected):
    assert opinions(comment) == expected.split()


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("Great price and packaging.", "packaging+ price+"),
        ("The delivery was slow and unreliable.", "delivery- delivery-"),
        ("It arrived broken.", "item-"),
        ("It arrived quickly.", "delivery+"),
        ("Stopped working after a week.", "item-"),
        ("My parcel never came.", "delivery-"),
        ("Love it!", "item+"),
        ("Item as described", "item+"),
        ("Item not as described", "item-"),
        ("Arrived on time", "delivery+"),
        ("Would buy again", "seller+"),
        ("A+++", "seller+"),
        ("Very fast!", "delivery+"),
        ("super slow shipping", "delivery-"),
        ("no problems fast shipping", "delivery+ seller+"),
        ("The shirt is too small.", "item-"),
        ("Low price.", "price+"),
        ("Low quality.", "item-"),
        ("Long battery life.", "item+"),
        ("It never arrived.", "delivery-"),
        ("Took 3 weeks to arrive", "delivery-"),
        ("Item was not in good condition", "item-"),
        ("I can't recommend this seller enough", "seller+"),
        ("Non working unit", "item-"),
        pytest.param(
            "If the quality is good I will order more",
            "",
            marks=pytest.mark.xfail(reason="A known miss: the model takes 'order more' for praise", strict=True),
        ),
        ("A long wait.", "delivery-"),
        ("Great item but the shipping was slow", "delivery- item+"),
        ("Quicker postage would have been nice.", "delivery-"),
        ("I will return it if it breaks.", ""),
        ("Haven't opened it yet.", ""),
    ],
)
def test_the_extended_method(comment, expected):
    assert opinions(comment) == expected.split()


@pytest.mark.parametrize("comment", ["Couldn't be happier", "No dents or scratches.", "Not only cheap but reliable."])
def test_negators_that_do_not_complain(comment):
    assert set(found_in(comment).query("rating != 0")["rating"]) == {1}


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("डिलीवरी बहुत तेज़ थी।", "delivery+"),
        ("सामान अच्छा नहीं है", "item-"),
        ("पार्सल देर से आया", "delivery-"),
        ("फोन खराब निकला", "item-"),
        ("packing अच्छी थी लेकिन कीमत ज़्यादा है", "packaging+ price-"),
    ],
)
def test_hindi(comment, expected):
    assert opinions(comment, language="hi") == expected.split()


def test_offsets_point_into_the_comment_as_written():
    comment = "Café &amp; bar…  EXCELENT   seller. It didn’t work"
    rated = found_in(comment).query("rating != 0")
    assert [comment[r.modifier_at : r.modifier_end] for r in rated.itertuples()] == ["EXCELENT", "work"]
    praise, complaint = rated.itertuples()
    assert (praise.modifier, comment[praise.head_at : praise.head_end]) == ("excellent", "seller")
    assert comment[complaint.negator_at : complaint.negator_end] == "n’t"
    assert complaint.head == IMPLIED and pd.isna(complaint.head_at)


def test_phrases_read_as_a_person_would_say_them():
    found = found_in("It is too small", "It didn't work", "A+++", "The quality could be better").query("rating != 0")
    assert found["phrase"].tolist() == ["too small", "not work", "A+++", "quality could be better"]


@pytest.mark.parametrize("word", ["when", "how", "where", "why"])
def test_a_wh_word_is_no_adverb_of_table_2(word):
    found = found_in(f"I know {word} it arrived quickly.", method="paper")
    assert found["modifier"].tolist() == ["quickly"]


def test_a_thing_judged_near_in_the_parse_is_the_head():
    assert ("complaint", "battery") in pairs("My biggest complaint is the battery.")


def test_romanised_hindi_gives_pairs_as_written():
    found = found_in("ghatiya quality, kapda achha nhi hai").query("rating != 0")
    assert found[["modifier", "head", "negated", "rating"]].values.tolist() == [
        ["ghatiya", "quality", False, -1],
        ["achha", "kapda", True, -1],
    ]


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "hi"])
def test_hints_spare_work_and_change_no_result(language):
    p = commtrust.Parameters.of()
    comments = analysis.as_comments(pd.read_csv(paths.example(language))["comment"].dropna()[:300])
    parses = parsing.parse(preprocessing.split_sentences(comments, p), p)
    read = parses.assign(**ratings.read(parses, p)).drop(columns="hints", errors="ignore")
    scores = ratings.model.unpack(read).scores
    likely = (scores[["praise", "complaint"]].max(axis=1) >= ratings.model.FAINTEST).groupby(scores["sentence"])
    everything, hinted = extract(read, p), extract(read.assign(hints=[bytes(words.tolist()) for _, words in likely]), p)
    assert len(hinted) < 0.9 * len(everything)
    pd.testing.assert_frame_equal(ratings.rate(hinted, read, {}, p), ratings.rate(everything, read, {}, p))


def test_a_lexicon_can_rate_a_noun_in_which_the_model_finds_nothing(tmp_path):
    (tmp_path / "mine.csv").write_text("modifier,rating\ntuesday,-1\n", encoding="utf-8")
    found = found_in("I opened the parcel on Tuesday", lexicon=tmp_path / "mine.csv")
    assert found.query("rating < 0")["modifier"].tolist() == ["tuesday"]


def test_the_hindi_word_classes_are_in_the_standard_spelling():
    words = " ".join(languages.rules("hi", "grammar")["classes"].values()).split()
    assert [word for word in words if normalise(word) != word] == []
