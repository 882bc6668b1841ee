"""Themes, with the bundled model. The comments are simulated."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml

import commtrust
from commtrust import themes
from commtrust.themes import clustering

SAID = {
    "rise": [
        "The price went up again.",
        "They doubled my premium at renewal.",
        "My rates increase every single year.",
        "Huge price hike this spring.",
    ],
    "rude": ["The staff were rude.", "An unfriendly cashier sneered at my mother.", "Rude and dismissive manager."],
    "late": ["Delivery was very late.", "It took five weeks to arrive.", "Slow delivery."],
    "verdict": ["Terrible.", "Very disappointed.", "Avoid.", "NOT going back."],
    "fast": ["Fast delivery.", "It arrived the next morning, very quick."],
}


@pytest.fixture(scope="module")
def comments():
    rows = [(seller, kind, text) for seller in ("Acme", "Bolt") for kind, texts in SAID.items() for text in texts]
    table = pd.DataFrame(rows, columns=["seller", "kind", "comment"])
    table = table[(table["seller"] == "Acme") | (table["kind"] != "rude")].reset_index(drop=True)
    return table.assign(date=np.where(table["kind"] == "rise", "2025-06-01", "2024-06-01"))


def analyze(comments, **parameters):
    return commtrust.analyze(comments.drop(columns="kind", errors="ignore"), iterations=10, **parameters)


@pytest.fixture(scope="module")
def result(comments):
    return analyze(comments)


def by_kind(result, comments):
    said = result.found_themes.said
    return said.groupby(comments["kind"][said["row"]].array)["theme"].agg(set).to_dict()


def test_one_complaint_in_different_words_is_one_theme_and_others_stay_apart(result, comments):
    found = by_kind(result, comments)
    assert [len(names) for names in found.values()] == [1] * 5
    assert len(set.union(*found.values())) == 5


def test_a_name_is_a_buyers_phrase_that_has_its_sign_when_read_alone(result, comments):
    named = result.themes().query("not verdict")
    written = " ".join([*comments["comment"], *result.expressions["phrase"]]).lower()
    assert all(name in written and " " in name for name in named["theme"])
    alone = analyze(pd.DataFrame({"seller": "a", "comment": named["theme"]})).expressions
    assert np.sign(alone.groupby("row")["rating"].sum()).tolist() == named["rating"].tolist()


def test_a_theme_has_one_name_everywhere_and_the_sellers_own_example(result, comments):
    assert set(result.themes("Bolt")["theme"]) < set(result.themes("Acme")["theme"]) == set(result.themes()["theme"])
    assert all(comments["comment"].str.contains(example, regex=False).any() for example in result.themes()["example"])


def test_bare_verdicts_are_gathered_apart_and_come_last(result):
    last = result.themes().iloc[-1]
    assert (last["theme"], last["comments"], last["verdict"]) == (themes.VERDICTS[-1], 8, True)


def test_costs_add_up_to_what_complaints_take(result):
    cast = commtrust.trust.votes(result.expressions, result.parameters, result.comments)
    lost = commtrust.trust.costs(cast, result.profiles).groupby(cast["seller"]).sum()
    for seller in lost.index:
        found = result.themes(seller)
        assert found["cost"].sum() == pytest.approx(lost[seller])
        assert ((found["cost"] > 0) == (found["rating"] < 0)).all()
    assert result.themes()["cost"].sum() == pytest.approx(lost.mean())


def test_a_verdicts_cost_goes_to_the_reason_beside_it():
    found = analyze(pd.DataFrame({"seller": "a", "comment": ["Terrible. Avoid. The staff were rude."]})).themes()
    assert (found["cost"] > 0).tolist() == [True, False]


def test_a_theme_is_followed_through_time(result, comments):
    (rise,) = by_kind(result, comments)["rise"]
    history = result.theme_history(rise, "Acme", "year")
    assert list(history) == ["period", "comments", "share", "lower", "upper"]
    assert history[["comments", "share"]].to_numpy().tolist() == [[0, 0], [4, 1]]
    assert 0 < history["upper"][0] < 0.2 and 0.5 < history["lower"][1] < 1
    assert analyze(comments.drop(columns="date")).theme_history(rise).empty
    with pytest.raises(commtrust.InputError, match="No theme"):
        result.theme_history("nothing")


def test_a_users_theme_takes_the_whole_of_its_kind_and_the_rest_keep_theirs(result, comments):
    found = by_kind(analyze(comments, themes={"premium rises": ["rates went up", "price doubled"]}), comments)
    assert found == by_kind(result, comments) | {"rise": {"premium rises"}}


def test_a_bare_verdict_joins_only_a_users_theme_of_verdicts(comments):
    found = by_kind(analyze(comments, themes={"staff": ["terrible staff", "the staff were rude"]}), comments)
    assert found["verdict"] == {themes.VERDICTS[-1]}
    assert "gone" in by_kind(analyze(comments, themes={"gone": ["not going back"]}), comments)["verdict"]


def test_the_file_of_themes_can_be_edited_and_passed_back(result, comments, tmp_path):
    before, path = by_kind(result, comments), tmp_path / "themes.yaml"
    path.write_text(result.found_themes.to_yaml(), encoding="utf-8")
    assert by_kind(analyze(comments, themes=path), comments) == before

    written = yaml.safe_load(path.read_bytes())
    written["no"] = [phrase for name in before["rude"] | before["late"] for phrase in written.pop(name)]
    path.write_text(yaml.safe_dump(written), encoding="utf-8")
    assert by_kind(analyze(comments, themes=path), comments) == before | {"rude": {"no"}, "late": {"no"}}


@pytest.mark.parametrize("text", ["- a list", "late: {a: b}", "late: [unclosed"])
def test_a_bad_file_of_themes_is_named(comments, tmp_path, text):
    (tmp_path / "mine.yaml").write_text(text, encoding="utf-8")
    with pytest.raises(commtrust.InputError, match="mine.yaml"):
        analyze(comments, themes=tmp_path / "mine.yaml").themes()


def test_a_scrapers_markup_is_no_part_of_a_name_or_an_example():
    found = analyze(pd.DataFrame({"seller": "a", "comment": ["The staff weren&#39;t polite"]})).themes()
    assert found["example"].tolist() == ["The staff weren't polite"] and "&" not in found["theme"][0]


def test_hindi_in_either_script_shares_its_themes():
    said = ["डिलीवरी बहुत देर से हुई", "delivery bahut late hui", "कीमत बहुत ज्यादा है", "bahut mehnga hai"]
    found = analyze(pd.DataFrame({"seller": "a", "comment": said})).found_themes.said
    assert pd.factorize(found.groupby("row")["theme"].first())[0].tolist() == [0, 0, 1, 1]


def test_the_order_of_rows_changes_nothing(result, comments):
    columns = ["theme", "comments", "example"]
    assert analyze(comments.iloc[::-1]).themes()[columns].equals(result.themes()[columns])


def test_opinions_beyond_the_sample_join_its_themes(monkeypatch):
    monkeypatch.setattr(clustering, "SAMPLE", 60)
    truth = np.arange(3000) % 5
    vectors = np.eye(16)[truth] + np.random.default_rng(0).normal(0, 0.05, (3000, 16))
    assert pd.factorize(clustering.groups(vectors.astype(np.float32)))[0].tolist() == truth.tolist()


def test_with_no_opinion_there_is_no_theme():
    result = analyze(pd.DataFrame({"seller": "a", "comment": ["It is a blue box."]}))
    assert result.themes().empty and result.expression_themes.isna().all(axis=None)


def test_another_extractors_paraphrases_have_themes():
    table = pd.DataFrame({"seller": "a", "comment": ["Weeks in the post", "Came after Christmas"]})
    given = pd.DataFrame({"row": [0, 1], "modifier": ["slow", "late"], "head": "delivery", "rating": -1})
    assert commtrust.from_expressions(table, given).themes()["comments"].tolist() == [2]


def test_a_run_of_format_1_has_themes_for_each_seller():
    result = commtrust.load(Path(__file__).parents[1] / "stored" / "format_1")
    for seller, own in result.expressions.query("rating != 0").groupby("seller"):
        assert set(result.themes(seller)["phrases"].sum()) == set(own["phrase"])
    with pytest.raises(commtrust.InputError, match="No seller"):
        result.themes("nobody")
