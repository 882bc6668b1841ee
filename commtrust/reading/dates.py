"""The day that each cell names, whatever stands around it. "Past month" names none."""

import re
import warnings
from collections.abc import Iterable
from datetime import date, timedelta

import pandas as pd

from commtrust.errors import InputError

_ENGLISH = "january february march april may june july august september october november december"
_HINDI = "जनवरी फरवरी मार्च अप्रैल मई जून जुलाई अगस्त सितंबर अक्टूबर नवंबर दिसंबर"
MONTHS = {name: number for names in (_ENGLISH, _HINDI) for number, name in enumerate(names.split(), 1)}
MONTHS |= {name[:3]: MONTHS[name] for name in _ENGLISH.split()} | {"sept": 9, "फ़रवरी": 2, "अक्तूबर": 10}

_MONTH = rf"(?P<month>{'|'.join(MONTHS)})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>\d{4}|\d\d)(?![\d:])"
SPELLINGS = [
    re.compile(rf"(?<!\w){spelling}", re.IGNORECASE)
    for spelling in [
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",  # 2024-06-12T10:00
        r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?!\d)",  # 20240612
        rf"(?P<day>\d\d?)\.(?P<month>\d\d?)\.{_YEAR}",  # 12.06.2024
        rf"(?P<month>\d\d?) (?P<day>\d\d?), {_YEAR}",  # 06 12, 2024
        rf"{_MONTH}[- /]{_DAY}(?:, ?|[- /]){_YEAR}",  # June 12, 2024 and Jun-12-24
        rf"{_DAY}(?: of |\. |[- /])?{_MONTH},?[- /]?{_YEAR}",  # 12th June 2024 and 12-Jun-24
        rf"{_MONTH},?[- ](?P<year>\d{{4}})\b",  # June 2024, which counts as the first of the month
        r"(?P<year>\d{4})-(?P<month>\d\d)$",  # 2024-06
    ]
]
EITHER_WAY = re.compile(rf"(?<![\w/-])(\d\d?)[-/](\d\d?)[-/]{_YEAR}")  # 03/04/2024


def read_dates(cells: pd.Series, day_first: bool | None, needed: bool = False) -> pd.Series:
    """Days, or NaT. A column that cannot tell March from April is an error if it is `needed`, or else left blank."""
    written = cells.unique().tolist()
    if day_first is None:
        day_first = order(written)
    days = {text: _day(text, bool(day_first)) for text in written}
    if day_first is None:
        unclear = [text for text in written if EITHER_WAY.search(text) and days[text] != _day(text, True)]
        days |= {text: None if days[text] and _day(text, True) else days[text] or _day(text, True) for text in unclear}
        if example := next((EITHER_WAY.search(text) for text in unclear if days[text] is None), None):
            problem = f"Dates such as {example[0]} may have the day or the month first: set day_first to true or false."
            if needed:
                raise InputError(problem)
            warnings.warn(f"{problem} Until then they are blank, which changes no score.", stacklevel=1)
    return pd.to_datetime(cells.astype(object).map(days)).astype("datetime64[us]")


def order(cells: Iterable[str]) -> bool | None:
    """Whether the day comes first, if the dates with a number above 12 all agree."""
    pairs = [(int(found[1]), int(found[2])) for text in set(cells) if (found := EITHER_WAY.search(text))]
    orders = {first > 12 for first, second in pairs if min(first, second) <= 12 < max(first, second)}
    return orders.pop() if len(orders) == 1 else None


def without_date(text: str) -> str:
    """What stands before the date in "NAME Mar 3, 2022"."""
    found = next(filter(None, (spelling.search(text) for spelling in [EITHER_WAY, *SPELLINGS])), None)
    return text[: found.start()].removesuffix(" on ").strip(" ,") if found else ""


def _day(text: str, day_first: bool) -> date | None:
    if count := re.fullmatch(r"(\d{5}|\d{9,19})(?:[.,]\d*)?", text):
        return _counted(int(count[1]))
    if found := EITHER_WAY.search(text):
        first, second, year = found.groups()
        return _date(year, second, first) if day_first else _date(year, first, second)
    for spelling in SPELLINGS:
        if found := spelling.search(text):
            return _date(**found.groupdict())
    return None


def _counted(count: int) -> date | None:
    """A spreadsheet's count of days, or a Unix time in seconds or any smaller unit."""
    while count >= 10**10:
        count //= 1000
    day = date(1899, 12, 30) + timedelta(days=count) if count < 10**5 else date(1970, 1, 1) + timedelta(seconds=count)
    return _plausible(day)


def _date(year: str, month: str, day: str = "1") -> date | None:
    century = 0 if len(year) == 4 else 1900 if int(year) >= 90 else 2000
    try:
        return _plausible(date(century + int(year), MONTHS.get(month.lower()) or int(month), int(day)))
    except ValueError:
        return None


def _plausible(day: date) -> date | None:
    return day if 1990 <= day.year < 2100 else None  # 1970-01-01 and 9999-12-31 stand for no date.
