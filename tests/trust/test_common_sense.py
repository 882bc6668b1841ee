"""Small simulated markets, from text to ranking, whose right order anyone can see."""

import random

import pandas as pd
import pytest

import commtrust

pytestmark = pytest.mark.slow

THINGS = ["item", "lamp", "mug", "scarf", "kettle", "book", "print", "cable", "jacket", "clock", "rug", "vase"]
GOOD = ["Great", "Lovely", "Excellent", "Good", "Beautiful", "Nice", "Perfect", "Superb"]
MORE = [
    *("Fast delivery.", "Well packed.", "Fair price.", "Helpful seller.", "Just as described.", "Would buy again."),
    *("Arrived on time.", "Good communication.", "Very happy.", "Quick dispatch.", "Good value."),
]
TERSE = ["Good", "Great", "Nice", "A+", "Perfect", "Good seller", "As described", "All good"]
BAD = ["arrived broken", "never arrived", "is a fake", "stopped working at once", "came badly damaged"]


class Writer(random.Random):
    def praises(self, count, extras=2):
        openings = (f"{self.choice(GOOD)} {self.choice(THINGS)}." for _ in range(count))
        return [" ".join([opening, *self.sample(MORE, extras)]) for opening in openings]

    def complaints(self, count):
        return [f"The {self.choice(THINGS)} {self.choice(BAD)}." for _ in range(count)]

    def mix(self, praises, complaints):
        return self.praises(praises) + self.complaints(complaints)

    def good(self):
        return {f"good {n}": self.mix(95, 5) for n in range(4)}


@pytest.fixture(params=range(2))
def write(request):
    return Writer(request.param)


def table(sellers):
    rows = pd.DataFrame([(name, text) for name in sellers for text in sellers[name]], columns=["seller", "comment"])
    return rows.assign(buyer=rows.index.map("buyer {}".format))


def order(rows):
    return commtrust.analyze(rows, workers=1).ranking["seller"].tolist()


def test_sellers_are_ordered_by_their_complaints(write):
    sellers = {str(n): write.mix(200 - n, n) for n in (40, 2, 20, 60, 10)} | {"scam": write.mix(0, 3)}
    assert order(table(sellers)) == ["2", "10", "20", "40", "60", "scam"]


def test_copies_of_a_praise_do_not_rescue_a_bad_seller(write):
    padded = write.mix(10, 20) + ["Amazing shop, everything was brilliant!"] * 300
    rows = table(write.good() | {"steady": write.mix(460, 40), "padded": padded})
    assert order(rows.drop(columns="buyer"))[-1] == "padded"


def test_nor_do_one_buyers_praises(write):
    rows = table({"shill": write.mix(110, 20), "fair": write.mix(70, 30)} | write.good())
    rows.loc[:99, "buyer"] = "friend"
    assert order(rows)[-1] == "shill"


def test_buyers_who_make_the_same_complaint_all_count(write):
    rows = table(write.good() | {"lost": write.praises(20) + ["Item not received"] * 20, "fine": write.mix(32, 8)})
    assert order(rows)[-1] == order(rows.drop(columns="buyer"))[-1] == "lost"


def test_so_do_buyers_with_the_same_praise(write):
    loved = write.complaints(10) + ["Great product, fast shipping, thank you"] * 190
    assert order(table(write.good() | {"loved": loved, "poor": write.mix(140, 60)}))[-1] == "poor"


def test_wordy_praise_does_not_buy_off_complaints(write):
    softened = [f"{praise} The lamp arrived broken." for praise in write.praises(40, 3)]
    sellers = {"terse": write.choices(TERSE, k=200), "wordy": write.praises(180, 6) + write.complaints(20)}
    sellers |= {"softened": write.praises(60, 3) + softened, "plain": write.mix(160, 40)}
    assert order(table(sellers)) == ["terse", "wordy", "plain", "softened"]


def test_wordless_ratings_count_and_hide_no_complaints(write):
    rows = table(write.good() | {"silent": write.praises(10) + [""] * 190, "quiet": write.mix(70, 30) + [""] * 1000})
    stars = ([5] * 95 + [1] * 5) * 4 + [5] * 10 + [1] * 190 + [5] * 70 + [1] * 30 + [5] * 1000
    assert order(rows.assign(rating=stars))[-2:] == ["quiet", "silent"]


def test_a_profile_finds_each_sellers_own_weakness(write):
    def seller(late, broken):
        items = [f"The {write.choice(THINGS)} is broken." for _ in range(broken)] + write.praises(100 - broken, 0)
        deliveries = ["Fast delivery."] * (100 - late) + ["Very slow delivery."] * late
        return [f"{item} {delivery}" for item, delivery in zip(items, deliveries, strict=True)]

    sellers = {f"usual {n}": seller(3, 3) + ["Well packed."] * 3 + ["Badly packed."] * (n % 3) for n in range(8)}
    sellers |= {"slow": seller(50, 3), "shoddy": seller(3, 50), "flawless": seller(0, 0)}
    trust = commtrust.analyze(table(sellers), workers=1).profiles.set_index(["dimension", "seller"])["trust"]
    assert (trust["delivery"].idxmin(), trust["item"].idxmin()) == ("slow", "shoddy")
    assert (
        trust["item", "slow"] - trust["item", "shoddy"] > 0.1 < trust["delivery", "shoddy"] - trust["delivery", "slow"]
    )
    assert trust["packaging", "flawless"] > trust["packaging", "shoddy"] + 0.01
