import pandas as pd
import pytest

from commtrust.errors import InputError
from commtrust.reading.dates import read_dates


def days(*cells, day_first=None, needed=False):
    dates = read_dates(pd.Series(cells, dtype="str"), day_first, needed)
    return dates.dt.strftime("%Y-%m-%d").fillna("").tolist()


@pytest.mark.parametrize(
    "written",
    [
        "2024-06-12",
        "2024-06-12T23:10:00-05:00",
        "2024/6/12",
        "20240612",
        "12.06.2024",
        "12.6.24",
        "06 12, 2024",
        "June 12, 2024",
        "Jun-12-24",
        "Jun. 12th 2024",
        "12 June 2024",
        "12-Jun-24",
        "12JUN2024",
        "Wednesday, 12th of June, 2024",
        "12 जून 2024",
        "1718186400",
        "1718186400123",
        "1718186400.5",
        "45455",
        "By May 12 on June 12, 2024.",
        "april7 Jun 12, 2024",
        "Reviewed in India on 12 June 2024",
    ],
)
def test_spellings(written):
    assert days(written) == ["2024-06-12"]


def test_a_month_is_its_first_day_and_vague_dates_are_missing():
    assert days("Mar, 2021", "2021-03") == ["2021-03-01"] * 2
    assert set(days("Past month", "2 weeks ago", "", "0", "2021", "May 3", "1970-01-01", "2024-02-31")) == {""}


def test_the_whole_column_decides_whether_the_day_is_first():
    assert days("03/04/2024", "25/04/2024 10:00") == ["2024-04-03", "2024-04-25"]
    assert days("03-04-24", "04-25-24") == ["2024-03-04", "2024-04-25"]
    assert days("03/04/2024", day_first=True) == ["2024-04-03"]


def test_a_column_that_cannot_tell_is_never_guessed():
    with pytest.warns(UserWarning, match="03/04/2024.*day_first"):
        assert days("03/04/2024", "04/04/2024", "13/04/2024", "04/14/2024") == [
            "",
            "2024-04-04",
            "2024-04-13",
            "2024-04-14",
        ]
    with pytest.raises(InputError, match="day_first"):
        days("03/04/2024", needed=True)


def test_the_column_tells_whether_two_digits_are_the_year_or_the_day():
    assert days("24/06/12", "24/06/25", "24/07/03") == ["2024-06-12", "2024-06-25", "2024-07-03"]
    assert days("24.06.12", "24.06.25", "24.07.03") == ["2024-06-12", "2024-06-25", "2024-07-03"]
    assert days("24/06/12", "03/07/12") == ["2012-06-24", "2012-07-03"]
    with pytest.warns(UserWarning, match="24/06/12.*day_first"):
        assert days("24/06/12") == [""]
    assert days("24/06/12", day_first=False) + days("24/06/12", day_first=True) == ["2024-06-12", "2012-06-24"]


def test_other_languages_months_are_read_or_warned_of():
    assert set(days("am 3. März 2018", "3 de marzo de 2018", "le 3 mars 2018", "2018年3月3日")) == {"2018-03-03"}
    with pytest.warns(UserWarning, match="1 dates are blank"):
        assert days("3 marca 2018") == [""]
