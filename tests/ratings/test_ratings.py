"""Ratings from text, with the bundled model. The sentences are simulated."""

import random

import numpy as np
import pandas as pd
import pytest

import commtrust
from commtrust import analysis, parsing, preprocessing, ratings
from commtrust.errors import InputError
from commtrust.paths import example
from commtrust.ratings import model


def found_in(*comments, **parameters):
    table = pd.DataFrame({"seller": "a", "comment": comments})
    return commtrust.analyze(table, iterations=20, **parameters).expressions


def signs(comment, **parameters):
    return set(found_in(comment, **parameters)["rating"]) - {0}


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("Great item, terrible support.", {1, -1}),
        ("Good item. Late delivery.", {1, -1}),
        ("1 out of 5 stars", {-1}),
        ("10/10", {1}),
        ("the seller wasn t helpful", {-1}),
        ("Delivery 👎👎", {-1}),
        ("Delivery 👍", {1}),
        ("Nothing in the parcel :(", {-1}),
        ("They charged my card twice.", {-1}),
        ("Used item sold as new.", {-1}),
        ("Seller asked me to pay outside eBay.", {-1}),
        ("Kindly send the correct size next time.", {-1}),
        ("Would be great if it worked", {-1}),
        ("It saves needless waste", {1}),
        ("I can't believe how quick the postage was", {1}),
        ("I highly recommend avoiding them", {-1}),
        ("The staff were helpful but the manager was not", {1, -1}),
        ("I hope the next one is not broken.", {-1}),
        ("Our sales have skyrocketed.", {1}),
        ("The fees have skyrocketed.", {-1}),
        ("Good product@499.Worst delivery", {1, -1}),
        ("It is not boring", {1}),
        ("They denied my claim", {-1}),
        ("product good nahi hai", {-1}),
        ("value for money nahi hai", {-1}),
        ("ghatiya quality, paisa barbad", {-1}),
        *[(f"product {good} {no} hai", {-1}) for good, no in [("achha", "nahi"), ("acha", "nhi"), ("accha", "nai")]],
    ],
)
def test_each_kind_of_wording(comment, expected):
    assert signs(comment) == expected


@pytest.mark.parametrize(
    "comment",
    [
        "He knocked at 7.45pm sharp.",
        "I can't help thinking about my old school.",
        "My old insurer denied every claim, so I switched",
        "Our cat got very sick in March.",
        "Sent by second class post.",
    ],
)
def test_narrative_and_other_peoples_faults_are_no_complaint(comment):
    assert -1 not in signs(comment)


def test_a_sentence_of_praise_changes_nothing_in_a_complaint():
    complaint = "The zip is a bit stiff."
    found = found_in(complaint, f"{complaint} Wonderful seller!", f"Lovely jacket. {complaint}").query("rating < 0")
    assert found["row"].tolist() == [0, 1, 2]
    assert found["warmth"].nunique() == 1


def test_warmth_is_graded():
    ladder = ["It never arrived.", "A bit slow.", "It is ok.", "Absolutely fantastic!"]
    warmth = found_in(*ladder).query("rating != 0")["warmth"].tolist()
    assert 0 <= warmth[0] < warmth[1] <= 0.5 <= warmth[2] < warmth[3] <= 1
    assert found_in(*ladder, graded=False).query("rating != 0")["warmth"].tolist() == [0, 0, 1, 1]


def test_a_sentence_reads_the_same_in_any_company():
    sentences = pd.read_csv(example())["comment"].dropna().str.lower().str.split().str.join(" ").drop_duplicates()
    sentences = random.Random(0).sample(sentences[sentences.str.len().between(1, 150)].tolist(), 120)
    together = model.run(sentences)
    assert all(model.run([sentences[i]]).iloc[0].equals(together.iloc[i]) for i in range(0, 120, 7))


def test_the_longest_sentence_of_the_longest_words_fits():
    words = model.unpack(model.run([" ".join(["zqxjzqxjzqxjzqxj"] * 60)]))
    assert len(words.scores) == 60


def test_a_reading_is_cached(empty_cache, monkeypatch):
    first = found_in("Quick delivery, rude seller.")
    monkeypatch.setattr(model, "run", None)
    assert found_in("Quick delivery, rude seller.").equals(first)


def test_the_papers_method_never_uses_the_model(empty_cache, monkeypatch):
    for name in ("run", "lexis"):
        monkeypatch.setattr(model, name, None)
    assert found_in("A good seller.", "सामान अच्छा है", "saman achha hai", method="paper")["rating"].tolist() == [1, 1, 1]


def test_clustering_changes_no_rating(example_result):
    p, comments = example_result.parameters, example_result.comments
    rated = analysis.rated_expressions(parsing.parse(preprocessing.split_sentences(comments, p), p), p, comments)
    assert rated[["rating", "warmth"]].equals(example_result.expressions[["rating", "warmth"]])
    lengths = np.linalg.norm(ratings.vectors(rated.query("rating != 0 and pattern != 'conjunct'")), axis=1)
    assert lengths == pytest.approx(1, abs=1e-5)


def test_the_reason_for_a_negated_praise_is_its_negator():
    reasons = ratings.reasons("Thanks. The lid is not good", "good")
    assert reasons.index.tolist() == ["(nothing)", "The", "lid", "is", "not"]
    assert reasons["complaint"].iloc[0] > 0.9 and reasons["change"].idxmax() == "not"
    assert ratings.reasons("Thanks. The lid is not good", np.int64(23)).equals(reasons)
    with pytest.raises(InputError, match="no word"):
        ratings.reasons("The lid is good", "bad")


def test_a_negator_does_not_reach_past_how():
    found = found_in("I can't believe how quick the postage was").query("rating != 0")
    assert found[["phrase", "negated", "rating"]].values.tolist() == [["quick postage", False, 1]]


def test_reasons_takes_a_whole_word():
    assert ratings.reasons("Slow post but a low price", "low").index.tolist()[1] == "Slow"


@pytest.mark.parametrize(
    ("seller", "comment", "complains"),
    [
        ("Cheap Junk", "Cheap junk.", True),
        ("Cheap Junk", "CHEAP JUNK", True),
        ("Cheap Junk", "They sent me cheap junk.", True),
        ("Cheap Junk", "I bought a lamp from cheap junk.", False),
        ("Rotten Fruit", "Rotten fruit in my box.", True),
        ("Rotten Fruit", "My Rotten Fruit box came on Monday.", False),
        ("RottenFruit", "rotten fruit is based in Leeds", False),
        ("Imperfect Foods", "I ordered Imperfect in May.", False),
        ("Slow Fashion", "Slow delivery", True),
    ],
)
def test_a_shops_name_is_no_complaint_where_it_is_used_as_a_name(seller, comment, complains):
    found = commtrust.analyze(pd.DataFrame({"seller": [seller], "comment": comment}), iterations=1).expressions
    assert (found["rating"] < 0).any() == complains


@pytest.mark.parametrize("method", ["paper", "extended"])
def test_a_users_lexicon_overrides_by_head_and_is_negated(tmp_path, method):
    lexicon = tmp_path / "lexicon.csv"
    lexicon.write_text("modifier,head,rating\nBlue,,1\nblue,screens,-1\ngreat,,0\n", encoding="utf-8")
    found = found_in(
        "A blue lid.", "A blue screen.", "The lid is not blue.", "Great lid.", lexicon=lexicon, method=method
    )
    assert found["rating"].tolist() == [1, -1, -1, 0]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [("blue,5", "should be 1, 0 or -1"), ("sky blue,1", "one word"), ("blue,1\nblue,-1", "contradicts")],
)
def test_a_bad_lexicon_is_named(tmp_path, rows, cause):
    lexicon = tmp_path / "lexicon.csv"
    lexicon.write_text(f"modifier,rating\n{rows}\n", encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        found_in("A blue lid.", lexicon=lexicon)
