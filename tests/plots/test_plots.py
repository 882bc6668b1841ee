"""Figures show the tables' own numbers, carry alt text, and treat users' text as text."""

import html
import warnings
from base64 import b64decode

import numpy as np
import pandas as pd
import pytest
import seaborn as sns
from matplotlib.colors import to_hex
from matplotlib.ft2font import FT2Font

from commtrust import Parameters, display, trust
from commtrust.plots import scores, theme, topics, words

NAMES = ["item", "delivery", "communication", "price", "packaging", "seller"]


def market(sellers, each=12):
    """So many opinions `each`, of which the later sellers' are more often complaints."""
    random, size = np.random.default_rng(0), each * len(sellers)
    table = pd.DataFrame({"row": range(size), "seller": np.repeat(sellers, each), "modifier": "m", "status": "used"})
    table["dimension"] = table["head"] = random.choice(NAMES, size)
    table["rating"] = np.where(random.random(size) < np.linspace(0, 0.5, size), -1, 1)
    return table, *trust.score(table, table, Parameters())


def test_a_figure_carries_its_alt_text_to_the_notebook():
    fig, _ = theme.figure("A title", 'Of "><script>.')
    bundle, metadata = fig._repr_mimebundle_()
    assert bundle["text/plain"] == metadata["image/png"]["alt"] == 'A title. Of "><script>.'
    assert f'alt="{html.escape(fig.alt)}"' in bundle["text/html"] and "<script>" not in bundle["text/html"]
    assert b64decode(bundle["image/png"]).startswith(b"\x89PNG")


@pytest.mark.parametrize("sellers", [["$x^$"], ["$x^$", "_a", "漢字", "डिलीवरी घर", "w" * 300, *map(str, range(995))]])
def test_one_seller_or_a_thousand_draw_quietly_and_stay_small(sellers, caplog):
    _, ranking, profiles = market(sellers)
    odd = ranking[ranking["seller"].isin(sellers[:5])]
    with warnings.catch_warnings(action="error"):
        figures = [scores.ranking(ranking), scores.strengths(profiles, odd), scores.profiles(profiles, odd.head(3))]
        assert all(len(fig.png()) < 60_000 and fig.get_figheight() < 6 for fig in figures)
    assert not caplog.records
    assert "$x^$" in [tick.get_text() for tick in figures[1].axes[0].get_yticklabels()]


def test_a_long_ranking_shows_both_ends_and_says_that_it_is_a_selection():
    _, ranking, _ = market([f"s{i}" for i in range(100)])
    fig = scores.ranking(ranking)
    intervals, dots = fig.axes[0].collections
    assert dots.get_offsets()[[0, -1], 0].tolist() == ranking["trust"].iloc[[0, -1]].tolist()
    assert intervals.get_segments()[0][:, 0].tolist() == ranking.loc[0, ["lower", "upper"]].tolist()
    assert "15 of 100 sellers" in fig.get_suptitle()


def test_fig_5_has_trust_upwards_weight_downwards_and_the_colours_of_the_heads():
    expressions, ranking, profiles = market(list("abcdef"), 60)
    bars = scores.profiles(profiles, ranking.head(3)).axes[0].patches
    own = profiles[profiles["seller"] == ranking.at[0, "seller"]]
    assert [bar.get_height() for bar in bars[:12]] == pytest.approx([*own["trust"], *-own["weight"]])
    panels = [ax.patches[0] for ax in topics.heads(expressions, NAMES).axes]
    colours = [to_hex(bar.get_facecolor()) for bar in bars[:6] + panels]
    assert colours == 2 * list(display.dimension_colours(NAMES).values())
    assert set(display.PALETTE) == set(sns.color_palette("colorblind").as_hex())


def test_a_dimension_with_no_ratings_is_marked_and_never_blamed():
    _, ranking, profiles = market(["a"], 1)
    fig = scores.profiles(profiles, ranking)
    assert [text.get_text().strip() for text in fig.axes[0].texts] == ["not rated"] * (len(profiles) - 1)
    assert [bar.get_height() > 0 for bar in fig.axes[0].patches[-6:]] == (profiles["comments"] > 0).tolist()
    assert "a on" not in fig.alt
    assert sum("**" in text.get_text() for text in scores.strengths(profiles, ranking).axes[0].texts) == 5


def test_the_grid_puts_each_trust_under_its_own_dimension():
    _, ranking, profiles = market(["b", "a", "c"])
    ax = scores.strengths(profiles, ranking).axes[0]
    cells = profiles.set_index(["seller", "dimension"])["trust"]
    for text in ax.texts:
        x, y = text.get_position()
        cell = ax.get_yticklabels()[y].get_text(), ax.get_xticklabels()[x].get_text()
        assert text.get_text().startswith(f"{cells[cell]:.2f}")
    assert len(ax.texts) == len(profiles)


def test_a_parse_has_arrows_from_the_governor_and_picks_out_table_2():
    parse = {"words": "Item was great .", "tags": "NOUN AUX ADJ PUNCT", "heads": "3 3 0 3"}
    fig = words.parse(pd.DataFrame([parse | {"relations": "nsubj cop root punct", "language": "en", "forms": ""}]))
    at = {text.get_text(): text.get_position()[0] for text in fig.axes[0].texts}
    arrows = {line.get_xdata()[-1]: line.get_color() for line in fig.axes[0].lines}
    assert arrows == {at["item"]: theme.BLUE, at["was"]: theme.GREY}
    assert "(great, item)" in fig.alt


def test_the_bundled_font_shapes_devanagari():
    """Three characters make one conjunct, which is narrower than its two consonants."""
    font = FT2Font(str(display.FONT))
    font.set_size(20, 72)
    widths = []
    for text in ("क्ष", "कष"):
        font.set_text(text)
        widths.append(font.get_width_height()[0])
    assert widths[0] < 0.7 * widths[1]
