import pandas as pd
import pytest

from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.preprocessing import screen

ENGLISH = ["The lamp works well.", "Parcel came late"]
HINDI = ["सामान अच्छा है।", "delivery बहुत देर से हुई"]


def statuses(comments, **parameters):
    table = pd.DataFrame({"comment": comments, "status": "used"})
    return screen(table, Parameters.of(**parameters))["status"].tolist()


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
        ("One happy buyer here", "used"),
    ],
)
def test_what_is_not_a_buyers_opinion(comment, status):
    assert statuses([comment]) == [status]
    assert statuses([comment], method="paper") == ["used"]


def test_hindi_feedback_for_a_buyer():
    comments = ["बढ़िया खरीदार, तुरंत भुगतान", "बढ़िया खरीदारी रही", "अच्छा ग्राहक सेवा विभाग"]
    assert statuses(comments, language="hi") == ["as buyer", "used", "used"]


@pytest.mark.parametrize("method", ["extended", "paper"])
@pytest.mark.parametrize(
    ("comments", "language"),
    [
        (HINDI, "en"),
        (ENGLISH, "hi"),
        (["Die Lampe war leider kaputt.", "Schneller Versand", "Top"], "en"),
        (["El paquete llegó roto", "Muy mala calidad"], "en"),
        (["Très bon vendeur", "Le colis est arrivé en retard"], "en"),
        (["Prima verkoper", "Slechte kwaliteit", "Top"], "en"),
        (["Szybka wysyłka", "Towar zgodny", "Super"], "en"),
        (["Paketti saapui nopeasti ja hyvin pakattuna"], "en"),
        (["Посылка пришла быстро", "包装很好"], "en"),
        (["phone bahut accha hai"], "hi"),
    ],
)
def test_a_file_in_another_language_stops(comments, language, method):
    with pytest.raises(InputError, match=f"not in language='{language}'"):
        statuses(comments, language=language, method=method)


@pytest.mark.parametrize(
    "comment", ["A+++", "👍", "5/5", "ok", "thx", "gr8 sellr", "Nikon D750", "a" * 500, "Lenovo ThinkPad", "EXCELENT"]
)
def test_terse_english_never_stops(comment):
    assert statuses([comment]) == ["used"]


def test_a_mixed_file_counts_what_it_cannot_read():
    assert statuses([*ENGLISH, HINDI[0]]) == ["used", "used", "other language"]
    assert statuses([*HINDI, ENGLISH[0], "AAA+++"], language="hi") == ["used", "used", "other language", "used"]


def test_nothing_to_screen():
    comments = pd.DataFrame({"comment": [""], "status": "empty"})
    assert screen(comments, Parameters.of())["status"].tolist() == ["empty"]
