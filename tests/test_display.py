"""Marked comments: the right characters, complaints first, and nothing of the user's taken for markup."""

import pandas as pd

from commtrust import display

COMMENTS = pd.DataFrame({"row": [0, 1], "comment": ["very fast", "<b>slow</b> $post$"]})
COLUMNS = ["row", "phrase", "rating", "modifier_at", "modifier_end", "head_at", "head_end"]
FOUND = pd.DataFrame([(0, "fast", 1, 5, 9, None, None), (1, "slow <post>", -1, 3, 7, 13, 17)], columns=COLUMNS)
FOUND = FOUND.astype({"head_at": "Int64", "head_end": "Int64"})


def test_complaints_come_first_with_their_words_marked():
    assert display.mark(FOUND, COMMENTS)["marked"].tolist() == ["<b>[slow]</b> $[post]$", "very [fast]"]


def test_a_negator_is_marked_with_its_expression():
    found = FOUND.head(1).assign(negator_at=0, negator_end=4)
    assert display.mark(found, COMMENTS.assign(comment="isnt fast"))["marked"].tolist() == ["[isnt] [fast]"]


def test_html_is_escaped_and_hidden_from_mathjax():
    shown = display.mark(FOUND, COMMENTS)._repr_html_()
    assert "<b>" not in shown and "<post>" not in shown and "&lt;b&gt;<mark" in shown and "mathjax_ignore" in shown


def test_a_selection_of_rows_stays_marked_and_one_of_columns_is_a_plain_table():
    marked = display.mark(FOUND, COMMENTS)
    assert marked.head(1)._repr_html_().count("<mark") == 2
    assert "&lt;b&gt;slow" in marked[["row", "comment"]]._repr_html_()
    assert "No expression" in marked.head(0)._repr_html_()


def test_a_scrapers_html_is_shown_as_the_text_it_stands_for():
    marked = display.mark(
        FOUND.head(1), COMMENTS.assign(comment="very fast<br/><br />Q&amp;A &lt;i&gt; didn&amp;#39;t R&D")
    )
    assert marked["marked"].tolist() == ["very [fast] Q&A <i> didn't R&D"]
    assert "<i>" not in marked._repr_html_()


def test_hindi_is_marked_with_its_language():
    assert "lang='hi-Latn'" in display.mark(FOUND, COMMENTS.assign(language="hi-Latn"))._repr_html_()


def test_overlapping_spans_lose_and_repeat_no_text():
    pieces = list(display.pieces("as described", [(3, 12, 1), (0, 12, 1), (0, 12, 1)]))
    assert "".join(piece for piece, _ in pieces) == "as described"


def test_the_font_is_embedded_only_for_devanagari():
    assert display.font_face("fast") == ""
    assert "data:font/ttf;base64," in display.font_face("तेज़")
