import re

import pandas as pd
import pytest

from commtrust.parameters import Parameters
from commtrust.reading import read_comments
from commtrust.reading.texts import MASK, MAYBE_PRIVATE, comment, masked


@pytest.mark.parametrize(
    "secret",
    [
        *["a.b+c@example.co.uk", "ann (at) example.com", "+44 20 7946 0958", "(800) 555-0199", "1-800-555-0199"],
        *["800.555.0199", "07700 900123", "020 7946 0958", "9876543210", "98765 43210", "+91-98765-43210"],
        *["+919876543210", "0300-1234567", "01 23 45 67 89", "९८७६५४३२१०", "+1 (800) 555-0199", "09876543210"],
    ],
)
@pytest.mark.parametrize("around", ["Write to {}, please.", "{}", "Rude.{}.Avoid"])
def test_contact_details_are_masked_at_their_own_length(secret, around):
    around = around.replace(".{}.", ": {} ") if secret[0] == "a" else around
    assert masked(around.format(secret)) == around.format(MASK * len(secret))
    assert re.search(MAYBE_PRIVATE, secret)


@pytest.mark.parametrize(
    "marked",
    [
        *["Not received my order <555-123-4567>", "Wrong item. <9876543210>", "<9876543210>/<9123456789>"],
        *["Ph#<9876543210>", "<555–123–4567>", "<555 – 123 – 4567>", "<98765\xa043210>", "mob<9876543210>pls"],
        *["<9876543210>,<9123456789>", "<9876543210> <9123456789>", "<0044 20 7946 0958>", "<john&#64;gmail.com>"],
        *["<john@mail.123reg.co.uk>", "<john@163.com>", "<JOHN@SHOP.DE>", "<john@gmail.com>.Worst delivery"],
        *["<john @ gmail.com>", "<john at gmail dot com>", "<john&#x40;shop&#46;org>", "<ann@lamp.shop>"],
    ],
)
def test_only_the_contact_details_go(marked):
    assert masked(re.sub("[<>]", "", marked)) == re.sub("<(.*?)>", lambda secret: MASK * len(secret[1]), marked)


def test_a_local_number_is_known_by_the_words_before_it():
    assert masked("Call me on 555-0199") == f"Call me on {MASK * 8}"


@pytest.mark.parametrize(
    "text",
    [
        *["Order 403-1234567-1234567", "12-34567-89012", "order no. 9876543210", "Order #9876543210", "$1,299.99"],
        *["Rs 1500000", "called on 12.06.2024", "2024-06-12 10:30", "01-02-2024", "10/10", "2 @ 4.99", "@shop"],
        *[
            "9400 1000 0000 0000 0000 00",
            "from 2019-2023",
            "sizes 10 12 14 16 18",
            "OD123456789012345",
            "got it@Rs.168.The end",
            "Good product@499.Worst delivery",
            "good product@rs.499.worst delivery",
            "Cheap@Flipkart.It broke",
            "Bought @ amazon.in",
        ],
    ],
)
def test_other_numbers_stay(text):
    assert masked(text) == text


@pytest.mark.parametrize(
    ("title", "joined"),
    [
        ("Not again", "Not again. the lid was cracked on arrival"),
        ("Avoid!", "Avoid! the lid was cracked on arrival"),
        ("One Star", "the lid was cracked on arrival"),
        ("The lid was cra…", "the lid was cracked on arrival"),
        ("... was cracked on ...", "the lid was cracked on arrival"),
    ],
)
def test_a_title_is_a_sentence_unless_it_adds_nothing(title, joined):
    assert comment(title, ["the lid was cracked on arrival"], {}) == joined


def test_which_columns_make_the_comment():
    def comments(table, **parameters):
        return read_comments(pd.DataFrame({"seller": "A"} | table), Parameters.of(**parameters))["comment"].tolist()

    flipkart = {"Review Title": ["Must buy!", "Too loud"], "Review Paragraph": ["SturdyREAD MORE", ""]}
    assert comments(flipkart) == ["Sturdy", "Too loud"]
    assert comments(flipkart, comment_column="Review Paragraph") == ["Sturdy", ""]
    assert comments({"pros": ["Cheap"], "cons": ["Slow"]}, comment_column=["pros", "cons"]) == ["Cheap. Slow"]
    assert comments({"title": "Best kettle", "text": ["Slow", "Bad"]}) == ["Slow", "Bad"]
    assert comments({"title": "Broken radio", "text": ["Quick"], "rating": "positive"}) == ["Quick"]


def test_reading_masks_digits_of_any_script():
    table = pd.DataFrame({"seller": "A", "comment": ["Good", "Ring ९८७६५४३२१०", "Ring (800) 555-0199", "a@b.com"]})
    assert read_comments(table, Parameters.of())["comment"].str.count(MASK).tolist() == [0, 10, 14, 7]
