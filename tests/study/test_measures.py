from math import isnan

import pytest

from commtrust.study.measures import kendall, rank_diff

EBAY, JUDGES = [6, 8, 10, 4, 7, 5, 9, 1, 2, 3], [6, 5, 10, 2, 3, 1, 7, 9, 4, 8]


def test_table_5():
    assert kendall(EBAY, JUDGES) == pytest.approx((0.1111, 0.7275), abs=5e-5)
    assert rank_diff(EBAY, JUDGES) == 3


def test_rank_diff_takes_scores_and_ties():
    assert rank_diff([0.9, 0.9, 0.1], [30, 20, 10]) == pytest.approx(1 / 3)


@pytest.mark.filterwarnings("error")
def test_tau_is_undefined_without_an_order():
    assert isnan(kendall([1], [1]).tau) and isnan(kendall([1, 1, 1], [1, 2, 3]).tau)
