import pandas as pd
import pytest

from commtrust.parameters import Parameters
from commtrust.preprocessing import screen
from commtrust.reading import read_comments


def statuses(comments, **parameters):
    p = Parameters.of(**parameters)
    return screen(read_comments(pd.DataFrame({"seller": "A", "comment": comments}), p), p)["status"].tolist()


@pytest.mark.parametrize(
    ("comment", "status"),
    [
        ("Order delivered on time with no issues", "automatic"),
        (" ORDER DELIVERED ON TIME WITH NO ISSUES. ", "automatic"),
        ("Order delivered on time with no issues, but the lid was cracked", "used"),
        ("great buyer, fast payment", "as buyer"),
        ("Paid straight away, a TERRIFIC CUSTOMER", "as buyer"),
        ("Many thanks for your recent order from our little shop", "as buyer"),
        ("Reply by lampshop (Jan-02-20 10:00): We are sorry", "seller's reply"),
        ("Buyer beware! A fake.", "used"),
        ("Great customer service", "used"),
        ("I made a prompt payment and waited a month", "used"),
        ("Despite fast payment it took weeks", "used"),
        ("Quick payment process and a sturdy box", "used"),
        ("They treat you like a valued customer", "used"),
        ("Quick payment taken, item is junk", "used"),
        ("fast pay, no item", "used"),
        ("Thank you for your business, liar", "used"),
        ("Instant payment and it doesn't work", "used"),
        ("Good buyer, no problems", "as buyer"),
        ("Paid quickly, got an empty box", "used"),
        ("Prompt payment, then silence for 3 weeks", "used"),
        ("Paid right away and he ghosted me", "used"),
        ("Fast payment, mouldy cheese", "used"),
        ("Fast payment, smooth transaction. Thanks! A+++", "as buyer"),
        ("Spotless studio. We would come back anytime.", "used"),
        ("The host canceled this reservation 9 days before arrival. This is an automated posting.", "automatic"),
        ("This reservation was canceled by the host 9 days ahead. An automated posting.", "automatic"),
        ("The host canceled this reservation and never said why.", "used"),
        ("One happy buyer here", "used"),
        ("You lost a good customer", "used"),
        ("No way to keep a loyal, valued customer waiting", "used"),
        ("Say goodbye to this customer", "used"),
        ("Enjoy your stolen money", "used"),
        ("Enjoy your purchase!", "as buyer"),
        ("Great buyer! Greetings from the Lamp Shop", "as buyer"),
    ],
)
def test_what_is_not_a_buyers_opinion(comment, status):
    assert statuses([comment]) == [status]
    assert statuses([comment], method="paper") == ["used"]


def test_hindi_feedback_for_a_buyer():
    comments = ["बढ़िया खरीदार, तुरंत भुगतान", "बढ़िया खरीदारी रही", "अच्छा ग्राहक सेवा विभाग"]
    assert statuses(comments, language="hi") == ["as buyer", "used", "used"]


def test_a_mixed_file_is_screened_in_each_language():
    comments = [
        "Great buyer, thanks",
        "शानदार खरीदार",
        "तुरंत भुगतान किया, खाली डिब्बा मिला",
        "Die Lampe war leider kaputt.",
    ]
    assert statuses(comments, language="auto") == ["as buyer", "as buyer", "used", "other language"]


def test_a_review_with_stars_may_praise_a_payment():
    p = Parameters.of()
    comments = read_comments(pd.DataFrame({"seller": "Insurer", "comment": ["Fast payment!"], "rating": 5}), p)
    assert screen(comments, p)["status"].tolist() == ["used"]


@pytest.mark.parametrize("ratings", [[1, 3, 5], ["negative", "neutral", "positive"]])
def test_beside_a_poor_rating_thanks_are_a_buyers_sarcasm(ratings):
    p = Parameters.of()
    comments = pd.DataFrame({"seller": list("ABC"), "comment": "Thanks for choosing to ruin it", "rating": ratings})
    assert screen(read_comments(comments, p), p)["status"].tolist() == ["used", "used", "as buyer"]


def test_buyers_go_no_further():
    p = Parameters.of()
    comments = read_comments(pd.DataFrame({"seller": "A", "comment": ["Good", "Bad"], "buyer": ["ann", "bo"]}), p)
    assert "buyer" in comments and "buyer" not in screen(comments, p)


def test_nothing_to_screen():
    assert statuses([""]) == ["empty"]
