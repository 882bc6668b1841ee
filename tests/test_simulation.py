import runpy
from pathlib import Path

import pandas as pd
import pytest

from commtrust.simulation import marketplace, true_changes

DATA = Path(__file__).parents[1] / "data"


def test_the_example_files_are_the_generators_output():
    example_files = runpy.run_path(DATA.parent / "tools" / "course" / "examples.py")["example_files"]
    for name, table in example_files().items():
        pd.testing.assert_frame_equal(pd.read_csv(DATA / name, keep_default_na=False), table)


@pytest.mark.parametrize("language", ["en", "hi"])
def test_ten_sellers_look_all_good_but_differ(language):
    comments, truth = marketplace(language, seed=1)
    rated = comments[comments["rating"] != "neutral"]
    assert rated["rating"].eq("positive").groupby(rated["seller"]).mean().min() > 0.95
    overall = (truth["quality"] * truth["weight"]).groupby(truth["seller"]).sum()
    assert overall.nunique() == 10 and overall.max() - overall.min() > 0.2
    assert comments["comment"].nunique() > 0.75 * len(comments)
    assert not comments["comment"].str.contains(r"[{}()|]").any()
    assert not comments.equals(marketplace(language, seed=2)[0])


def test_the_comments_follow_the_truth():
    comments, truth = marketplace()
    slow = comments["comment"].str.contains(r"\b(?:slow|late)\b", case=False).groupby(comments["seller"]).mean()
    delivery = truth[truth["dimension"] == "delivery"].set_index("seller")["quality"]
    assert slow.corr(delivery) < -0.8


def test_one_seller_recovers_and_one_declines():
    comments = marketplace()[0]
    fall, recovery, decline = true_changes().itertuples()
    assert fall.seller == recovery.seller != decline.seller and recovery.after == fall.before > fall.after
    for seller, words, start, stop in [
        (fall.seller, "slow|late", fall.date, recovery.date),
        (decline.seller, "damaged|broken|faulty|wrong|missing", decline.date, pd.Timestamp.max),
    ]:
        own = comments[comments["seller"] == seller]
        during, complains = pd.to_datetime(own["date"]).between(start, stop), own["comment"].str.contains(words)
        assert complains[during].mean() > 3 * complains[~during].mean()
