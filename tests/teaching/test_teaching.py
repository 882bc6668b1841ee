"""The notebooks' small cases say what their prose says, their samples are bounded, and their widgets redraw."""

from unittest.mock import Mock

import pandas as pd
import pytest
from IPython.core.formatters import DisplayFormatter

from commtrust import LexicalLDA, Parameters, preprocessing, reading, trust
from commtrust.paths import shipped
from commtrust.plots import scores, words
from commtrust.teaching import cases, clusters, widgets
from commtrust.teaching.exercises import needed_by, statements

pytestmark = pytest.mark.slow
PAPER, EXTENDED = Parameters(method="paper"), Parameters()


def signs(text, p):
    return [rating for rating in cases.rate([text], p)["rating"] if rating]


@pytest.mark.parametrize(
    ("text", "paper", "extended"),
    [
        ("Item as described.", [], [1]),
        ("It never arrived.", [], [-1]),
        ("It stopped working.", [], [-1]),
        ("The lid is thin and flimsy.", [-1], [-1, -1]),
        ("Very fast!", [], [1]),
        ("Expensive postage.", [1], [-1]),
        ("Promptly shipped.", [-1], [1]),
        ("Low price.", [-1], [1]),
        ("Low quality.", [-1], [-1]),
        ("Super slow shipping.", [1, -1], [-1]),
        ("I do not think the seller is honest.", [1], [-1]),
        ("Great price and service", [1], [1, 1]),
    ],
)
def test_the_failures_and_repairs_of_notebook_02(text, paper, extended):
    assert (signs(text, PAPER), signs(text, EXTENDED)) == (paper, extended)


def test_the_example_lexicon_depends_on_the_head():
    p = cases.vary(EXTENDED, lexicon=shipped("data") / "example_lexicon.csv")
    assert [signs(text, p) for text in ("Filthy deck!", "Hard wheels.", "Soft deck.")] == [[1], [1], [-1]]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Fast shiping, didnt expect it!!! Thankx A+++", ["Fast shipping , did n't expect it !", "Thanks AAA"]),
        ("Sooo goood... wasnt late!!! A++", ["So good ...", "was n't late !", "AAA"]),
        ("recieved the KitchenAid and a gorgous ramekin", ["received the KitchenAid and a gorgeous ramekin"]),
        ("the bxo was crushed", ["the bxo was crushed"]),
    ],
)
def test_the_tokens_of_notebook_01(text, sentences):
    assert cases.parse([text], EXTENDED)["words"].tolist() == sentences


def test_the_followed_comment_of_the_example_is_mixed_and_moves_its_seller(example_result):
    result, p = example_result, example_result.parameters
    row = cases.follow(result.comments, p)
    assert {1, -1} <= set(result.expressions.query(f"row == {row}")["rating"])
    comments = result.comments.assign(weight=result.comments["weight"].mask(result.comments["row"] == row, 0))
    rankings = [trust.score(cases.repeat(row, n, result.expressions), comments, p)[0] for n in (0, 1, 100)]
    pd.testing.assert_series_equal(rankings[1]["trust"], result.ranking["trust"])
    without, once, often = (r.set_index("seller").at[result.comments.at[row, "seller"], "trust"] for r in rankings)
    assert without > once > often


@pytest.mark.parametrize("p", [PAPER, EXTENDED])
def test_the_followed_comment_has_an_opinion_if_any_has(p):
    texts = [f"I ordered it on day {n} of May but it is for my sister in law" for n in range(10, 30)] + ["Rude seller"]
    assert (
        cases.follow(
            preprocessing.screen(reading.read_comments(pd.DataFrame({"seller": "shop", "comment": texts}), p), p), p
        )
        == 20
    )


def test_a_parse_that_is_cut_short_says_so():
    titles = [words.parse(cases.parse(["Good box. " * n], PAPER)).get_suptitle() for n in (6, 9)]
    assert "first" not in titles[0] and "first 8 of 9" in titles[1]


def test_the_samplers_sample_is_bounded_and_evenly_spaced():
    rated = pd.DataFrame({"row": range(50_000), "modifier": "fast", "head": "shipping", "negated": False})
    sample = clusters.own_corpus(rated, {}).expressions
    assert clusters.SAMPLE / 2 < len(sample) <= clusters.SAMPLE and sample["row"].max() > 49_000


def test_notebook_03_finds_the_simulated_dimensions_and_its_factor_helps_lazy_buyers(capsys):
    names = {}
    exec("\n".join(needed_by("trials", statements(shipped("notebooks") / "03_lexical_lda.ipynb"))), names)
    found = LexicalLDA(clusters.simulate(names["words"], lazy=0.3), 4, 100).head_topics()
    assert sorted(map(sorted, found.groupby(found).groups.values())) == sorted(
        sorted(heads.split()) for _, heads in names["words"].values()
    )
    right = names["trials"].groupby(["lazy", "strength"])["right"].mean().unstack()
    assert right.iloc[0].min() > 0.95 > right.iloc[-1].max() and right.iloc[-1].is_monotonic_increasing
    assert len(clusters.own_corpus(cases.rate(["the"], PAPER), names["words"]).expressions) > 300
    assert "simulated" in capsys.readouterr().out


@pytest.fixture
def screen(monkeypatch):
    """Stands in for Jupyter's display."""
    monkeypatch.delenv("COMMTRUST_BATCH", raising=False)
    monkeypatch.setattr(widgets, "get_ipython", lambda: Mock(display_formatter=DisplayFormatter()))
    monkeypatch.setattr(widgets, "display", shown := Mock())
    return shown


def test_a_batch_run_keeps_the_picture_and_no_controls(screen, monkeypatch):
    monkeypatch.setenv("COMMTRUST_BATCH", "1")
    widgets.explore_comment("Slow shipping", EXTENDED)
    assert [type(call.args[0]).__name__ for call in screen.call_args_list] == ["Figure", "Marked"]


def test_typing_a_comment_redraws_its_ratings(screen):
    pytest.importorskip("ipywidgets")
    widgets.explore_comment("Slow shipping", EXTENDED)
    box, picture = screen.call_args.args[0].children
    for text in ("A rude seller", ""):
        box.value = text
        assert ("rude" in picture.outputs[1]["data"]["text/html"]) == bool(text)


def test_the_sliders_rerank_and_all_at_zero_restore_the_sellers_own_weights(screen, example_result):
    pytest.importorskip("ipywidgets")
    market = cases.small_market(example_result, scores.spread(example_result.ranking, 10))
    widgets.explore_ranking(*market, EXTENDED, {"packaging": 5}, prior := trust.prior_of(example_result.ranking))
    m, packaging, picture = screen.call_args.args[0].children
    assert m.value == round(prior.m) and "last is Butterfingers" in picture.outputs[0]["data"]["text/plain"]
    m.value, packaging.value = 20, 0
    alt = picture.outputs[0]["data"]["text/plain"]
    assert "m = 20 and its own weights" in alt and "last is Grumpy" in alt


def test_the_sliders_sample_keeps_its_ranks_in_the_whole_market(screen, example_result, monkeypatch):
    monkeypatch.setenv("COMMTRUST_BATCH", "1")
    few = example_result.ranking.iloc[[0, 4, 9]]
    widgets.explore_ranking(*cases.small_market(example_result, few), EXTENDED, {}, trust.prior_of(few))
    labels = screen.call_args.args[0].axes[0].get_yticklabels()
    assert [label.get_text().split(".")[0] for label in labels] == ["1", "5", "10"]
