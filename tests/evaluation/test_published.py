import pytest

from commtrust.evaluation import clustering, published
from commtrust.study.measures import kendall


def gaps(checks):
    return (checks["printed"] - checks["recomputed"]).abs()


@pytest.fixture(scope="module")
def correlations():
    return published.correlations().set_index(["table", "of", "quantity"]).sort_index()


def test_table_5_reproduces(correlations):
    table = correlations.loc["CommTrust 5"]
    assert table["recomputed"].tolist() == pytest.approx([0.1083, 1.8, 0.4222, 0.7275, 3, 0.1111], abs=5e-5)
    assert set(table["verdict"]) == {"reproduces"}


def test_rounding_ties_two_sellers_in_table_6(correlations):
    taus = correlations.loc["CommTrust 6"].xs("tau", level="quantity")
    off = taus[taus["verdict"] != "reproduces"]
    assert off["recomputed"].to_dict() == pytest.approx({"eBay, K = 4": 0.584, "eBay, K = 10": 0.719}, abs=5e-4)
    assert set(off["verdict"]) == {"reproduces once a tie is broken"}


def test_table_7_has_one_sign_error(correlations):
    errors = correlations[correlations["verdict"] == "sign error"]
    assert errors["recomputed"].to_dict() == pytest.approx({("CommTrust 7", "eBay, K = 7", "tau"): -0.0667}, abs=5e-5)


def test_the_sites_ranks_are_sales_volume():
    taus = published.baselines().set_index(["site", "ranked by"])
    site, judges = taus["tau with the site's rank"], taus["tau with the judges"]
    assert (site["eBay", "feedback score"], site["Amazon", "comments"]) == pytest.approx((1, 1))
    assert (judges["Amazon", "stars"], judges["eBay", "positive percent"]) == pytest.approx((0.511, 0.094), abs=5e-4)


def test_equation_1_gives_tables_6_8_and_9_but_plain_means_give_only_amazons_table_7():
    checks = published.profile_scores()
    odd = (checks["table"] == "CommTrust 7") & checks["of"].str.startswith("eBay")
    assert len(checks[~odd]) == 50 and gaps(checks[~odd]).max() <= 0.0002
    assert gaps(checks[odd]).max() == pytest.approx(0.05, abs=0.005)


def test_two_totals_differ_from_the_text():
    assert published.totals()[["recomputed", "verdict"]].to_numpy().tolist() == [
        [201_879, "differs"],
        [40_444, "reproduces"],
        [469, "differs"],
    ]


def test_the_hindi_papers_32_ratings_and_8_scores_reproduce():
    checks = published.hindi_scores()
    ratings, scores = checks[checks["table"] == "Hindi 2a"], checks[checks["quantity"] == "score"]
    assert (len(ratings), len(scores)) == (32, 8)
    assert gaps(ratings).max() <= 0.0002 and gaps(scores).max() <= 0.0002
    assert set(checks["verdict"]) == {"reproduces"}


def test_the_hindi_ranking_follows_the_sum_of_the_weights():
    sellers = published.hindi_weights()
    assert (sellers["weight_sum"].min(), sellers["weight_sum"].max()) == pytest.approx((0.83, 1.14), abs=0.005)
    assert kendall(sellers["score"], sellers["weight_sum"]).tau == pytest.approx(0.79, abs=0.005)
    assert kendall(sellers["score"], sellers["normalised"]).tau == pytest.approx(-0.07, abs=0.005)


def test_the_verdicts_count_every_check():
    assert published.verdicts()["values"].sum() == 3 + 30 + 60 + 72


def test_a_site_is_named_in_any_case():
    assert published.site_ranks("ebay").equals(published.table("commtrust_5").set_index(["site", "seller"]).loc["eBay"])
    with pytest.raises(ValueError, match="site='Etsy'"):
        published.site_ranks("Etsy")


def test_table_10_gains_in_the_rand_index_and_not_in_the_adjusted_one():
    assert published.head_clusters()["manual"].count() == 62
    values = clustering.printed().set_index(["figure", "system"])["value"].sort_index()
    assert values["Rand index"].to_dict() == pytest.approx({"Lexical-LDA": 0.768, "standard LDA": 0.744}, abs=5e-4)
    assert values["adjusted Rand index"].tolist() == pytest.approx([0.298, 0.300], abs=5e-4)
