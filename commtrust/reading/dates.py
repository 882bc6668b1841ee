"""The day that each cell names, whatever stands around it. "Past month" names none."""

import re
import warnings
from datetime import date, timedelta

import pandas as pd

from commtrust.errors import InputError
from commtrust.reading.platforms import KNOWN, pattern

MONTHS = {name: number for number, names in enumerate(KNOWN["months"], 1) for name in names.split()}

_PIECES = KNOWN["pieces"] | {"month": rf"(?P<month>{'|'.join(MONTHS)})\.?"}
SPELLINGS = [pattern(rf"(?<!\w){spelling.format(**_PIECES)}") for spelling in KNOWN["spellings"]]
EITHER_WAY = re.compile(rf"(?<![\w/-])(\d\d?)[-/](\d\d?)[-/]{_PIECES['year']}")  # 03/04/2024
TWO_DIGITS_EACH = re.compile(r"(?<![\w/.-])(\d\d)[-/.](0\d|1[012])[-/.]([0-2]\d|3[01])(?![\d:])")  # 24/06/12


def read_dates(cells: pd.Series, day_first: bool | None, needed: bool = False) -> pd.Series:
    """Days, or NaT. A column that cannot tell March from April is an error if it is `needed`, or else left blank."""
    written = cells.unique().tolist()
    known = order(written) if day_first is None else day_first
    orders, is_short = [True, False] if known is None else [known], bool(_year_or_day_first(written))
    options = {text: {day(text, first, is_short and not first) for first in orders} - {None} for text in written}
    if unclear := next((text for text in written if len(options[text]) > 1), None):
        example = EITHER_WAY.search(unclear) or TWO_DIGITS_EACH.search(unclear)
        problem = f"Dates such as {example and example[0]} may or may not start with the day: set day_first."
        if needed:
            raise InputError(problem)
        warnings.warn(f"{problem} Until it is true or false they are blank, which changes no score.", stacklevel=1)
    if lost := [text for text in written if not options[text] and re.search(r"\d\.? [^\d ]+ 20\d\d", text)]:
        warnings.warn(f"{len(lost):,} dates are blank, as their months' names are unknown: use numbers.", stacklevel=1)
    days = {text: found.pop() if len(found) == 1 else None for text, found in options.items()}
    return pd.to_datetime(cells.astype(object).map(days)).astype("datetime64[us]")


def order(written: list[str]) -> bool | None:
    """Whether the day comes first, if the dates with a number above 12 all agree."""
    if ends := _year_or_day_first(written):  # The days are at the end that varies more.
        firsts, lasts = (len(set(end)) for end in zip(*ends, strict=True))
        return True if firsts > lasts else False if lasts > firsts + 1 else None
    pairs = [(int(found[1]), int(found[2])) for text in written if (found := EITHER_WAY.search(text))]
    orders = {first > 12 for first, second in pairs if min(first, second) <= 12 < max(first, second)}
    return orders.pop() if len(orders) == 1 else None


def _year_or_day_first(written: list[str]) -> list[tuple[int, int]]:
    """The first and last numbers of a column such as 24/06/12, which cannot start with the month. Otherwise none."""
    found = [short for text in written if (short := TWO_DIGITS_EACH.search(text)) or EITHER_WAY.search(text)]
    ends = [(int(each[1]), int(each[3])) for each in found if each]
    return ends if all(found) and any(first > 12 for first, _ in ends) else []


def day(text: str, day_first: bool = False, year_first: bool = False) -> date | None:
    text = TWO_DIGITS_EACH.sub(r"20\g<0>", text) if year_first else text
    if count := re.fullmatch(r"(\d{5})(?:[.,]\d*)?", text):  # A spreadsheet's count of days.
        found: date | None = date(1899, 12, 30) + timedelta(days=int(count[1]))
    elif count := re.fullmatch(r"(\d{9,10})(?:\d{3}){0,3}(?:[.,]\d*)?", text):  # Unix time, in seconds or less.
        found = date(1970, 1, 1) + timedelta(seconds=int(count[1]))
    elif parts := EITHER_WAY.search(text):
        first, second, year = parts.groups()
        found = _date(year, second, first) if day_first else _date(year, first, second)
    else:
        parts = next(filter(None, (spelling.search(text) for spelling in SPELLINGS)), None)
        found = _date(**parts.groupdict()) if parts else None
    return found if found and 1990 <= found.year < 2100 else None  # 1970-01-01 and 9999-12-31 stand for no date.


def _date(year: str, month: str, day: str = "1") -> date | None:
    century = 0 if len(year) == 4 else 1900 if int(year) >= 90 else 2000
    try:
        return date(century + int(year), MONTHS.get(month.lower()) or int(month), int(day))
    except ValueError:  # 31 February
        return None
