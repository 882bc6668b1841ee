import numpy as np
import pandas as pd
import pytest
from scipy.stats import kendalltau

import commtrust
from commtrust import simulation
from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.paths import example, shipped

TABLES = ["ranking", "profiles", "expressions"]


@pytest.fixture(scope="module")
def market():
    return simulation.marketplace()[0].sample(700, random_state=0).reset_index(drop=True)


@pytest.fixture(scope="module")
def result(market):
    return commtrust.analyze(market)


def same(first, second):
    return all(
        getattr(first, name).drop(columns="method").equals(getattr(second, name).drop(columns="method"))
        for name in TABLES
    )


@pytest.mark.parametrize("method", ["extended", "paper"])
def test_the_same_seed_gives_the_same_tables_and_row_order_changes_nothing(market, method):
    first = commtrust.analyze(market, method=method)
    assert same(first, commtrust.analyze(market, method=method))
    shuffled = commtrust.analyze(market.sample(frac=1, random_state=1), method=method)
    pd.testing.assert_frame_equal(first.ranking, shuffled.ranking)
    pd.testing.assert_frame_equal(first.profiles, shuffled.profiles)
    assert all(set(getattr(first, name)["method"]) == {method} for name in TABLES)


def test_chunks_and_workers_change_nothing(market, result, monkeypatch):
    monkeypatch.setattr("commtrust.opinions.CHUNK_SENTENCES", 100)
    assert same(result, commtrust.analyze(market, workers=2))


def test_the_simulated_markets_true_order_is_mostly_recovered():
    comments, truth = simulation.marketplace()
    trust = commtrust.analyze(comments).ranking.set_index("seller")["trust"]
    true = truth.groupby("seller")["quality"].mean()
    assert kendalltau(trust, true[trust.index]).statistic > 0.55


@pytest.mark.parametrize(
    ("base", "change"),
    [
        *(({}, {name: value}) for name, value in [
            ("method", "paper"), ("skip_non_opinions", False), ("spelling", False), ("patterns", "amod,verb"),
            ("negation", "relation"), ("polarity", "sentiwordnet"), ("domain", "hotel"), ("K", 3),
            ("votes", "expression"), ("prior", "neutral"), ("m", 50), ("level", 0.5), ("min_support", 0.1),
        ]),
        *(({"method": "paper"}, {name: value}) for name, value in [
            ("per_seller", False), ("cannot_link", 1), ("alpha", 1), ("beta", 1), ("iterations", 3), ("seed", 1),
        ]),
        ({"domain": "hotel"}, {"graded": False}),
    ],
    ids=str,
)  # fmt: skip
def test_each_parameter_has_an_effect(market, base, change):
    base = {"iterations": 30} | base
    assert not same(commtrust.analyze(market, **base), commtrust.analyze(market, **base | change))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"cannot_lnk": 1}, "Did you mean 'cannot_link'"),
        ({"k": 4}, "Did you mean 'K'"),
        ({"m": 0}, "m=0"),
        ({"method": "best"}, "method='best'"),
        ({"domain": "shoes"}, "hotel or marketplace"),
        ({"patterns": "amod,nope"}, "patterns="),
        ({"K": True}, "K=True"),
    ],
)
def test_a_bad_parameter_is_one_line_that_names_it(given, message):
    with pytest.raises(InputError, match=message) as error:
        Parameters.of(**given)
    assert "\n" not in str(error.value)


@pytest.mark.parametrize("method", ["extended", "paper"])
@pytest.mark.parametrize("comment", ["the", "...", "Great seller"])
def test_one_seller_with_one_comment(method, comment):
    found = commtrust.analyze(pd.DataFrame({"seller": ["a"], "comment": [comment]}), method=method)
    assert found.ranking["evidence"].tolist() == [comment == "Great seller"]
    assert found.profiles["weight"].sum() == pytest.approx(1)


def test_a_users_domain_names_dimensions_and_the_sampler_places_other_heads(tmp_path):
    domain = tmp_path / "café.yaml"
    domain.write_text("en:\n  food: [cake, soup]\n  no: [waiter, staff]\n", encoding="utf-8")
    seeded = ["Delicious cake.", "Tasty soup.", "Rude waiter.", "Friendly staff."] * 20
    comments = pd.DataFrame(
        {"seller": "a", "comment": seeded + ["Delicious pie.", "Friendly barista.", "Rude barista."]}
    )
    found = commtrust.analyze(comments, domain=domain).expressions.groupby("head")["dimension"].agg(set)
    assert found[["pie", "barista"]].tolist() == [{"food"}, {"no"}]


@pytest.mark.parametrize("text", ["", "food", "en:", "en: [", "food: [[cake]]"])
def test_a_bad_domain_is_named(tmp_path, text):
    (tmp_path / "mine.yaml").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match="mine.yaml"):
        commtrust.analyze(pd.DataFrame({"seller": ["a"], "comment": ["Good"]}), domain=tmp_path / "mine.yaml")


def test_a_complaint_about_a_rare_head_counts():
    comments = pd.DataFrame({"seller": "a", "comment": ["Great item"] * 2000 + ["Terrible flange"]})
    assert commtrust.analyze(comments, graded=False).profiles["negative"].sum() == 1


def test_faint_praise_counts_for_less_in_a_hotel():
    said = {"faint": "The room was adequate.", "warm": "The room was wonderful."}
    comments = [(hotel, text) for hotel, praise in said.items() for text in [praise] * 9 + ["The staff were rude."]]
    ranking = commtrust.analyze(pd.DataFrame(comments, columns=["seller", "comment"]), domain="hotel").ranking
    assert ranking["seller"].tolist() == ["warm", "faint"] and ranking["rank"].tolist() == [1, 2]


def test_explain_marks_the_words_behind_a_score():
    comments = pd.DataFrame(
        {"seller": "007", "comment": ["Lovely lamp", "Nice lamp, but slow delivery", "Not as described"]}
    )
    found = commtrust.analyze(comments)
    assert found.explain("007", "delivery")["marked"].tolist() == ["Nice lamp, but [slow] [delivery]"]
    assert found.explain("007", "item", -1)["marked"].tolist() == ["[Not] [as described]"]
    with pytest.raises(InputError, match="'7'"):
        found.explain("7")


def test_pair_probabilities_follow_the_ranking(result):
    matrix = result.probability_better().to_numpy()
    assert np.allclose(matrix + matrix.T, 1) and matrix[0, -1] > 0.9


def test_unrated_lists_the_commonest_neutral_modifiers():
    comments = pd.DataFrame(
        {"seller": "a", "comment": ["I got the purple one", "A purple lid", "A second lid", "Great lid"]}
    )
    assert commtrust.analyze(comments).unrated()[["modifier", "count"]].values.tolist() == [
        ["purple", 2],
        ["second", 1],
    ]


def test_the_summary_accounts_for_every_row(market, result):
    summary = result.summary()
    assert summary["rows"] == len(market) == summary[result.comments["status"].unique()].sum()


@pytest.mark.slow
def test_a_rerun_neither_splits_nor_extracts_again_and_gives_the_same_tables(empty_cache, monkeypatch):
    comments, lexicon = pd.read_csv(example()).head(600), shipped("data") / "example_lexicon.csv"
    first = commtrust.analyze(comments, lexicon=lexicon)
    with monkeypatch.context() as patch:
        patch.setattr("commtrust.preprocessing.split_sentences", lambda *_: pytest.fail("split again"))
        extract, extracted = commtrust.expressions.extract, []
        patch.setattr(
            "commtrust.expressions.extract", lambda read, p: extracted.extend(read["row"]) or extract(read, p)
        )
        commtrust.analyze(comments, K=3)
        assert not extracted
        pd.testing.assert_frame_equal(commtrust.analyze(comments, lexicon=lexicon).expressions, first.expressions)
        # Only the comments that hold a word of the lexicon are done again, and they are too few to cache.
        assert comments["comment"][extracted].str.contains("|".join(pd.read_csv(lexicon)["modifier"]), case=False).all()
    assert set(commtrust.analyze(comments, patterns="amod").expressions["pattern"]) == {"amod"}
    edited = comments.assign(comment=["Awful teapot", *comments["comment"][1:]])
    assert commtrust.analyze(edited).expressions["head"][0] == "teapot"
