"""Email addresses and phone numbers, masked before anything else sees a comment."""

import re

MASK = "█"  # One for each character, so that the text keeps its shape.

_AT = r"(?:@|&[#]0*64;|&[#]x0*40;|&commat;|%40|[ ]?[(\[]at[)\]][ ]?)"
_HOSTS = "(?:gmail|yahoo|hotmail|outlook|icloud|rediffmail)"
_CLUE = re.compile(r"@|&#|&commat|%40|[aA][tT][)\]]| at [gyhoir]\w+(?:\.| dot )c")
_EMAIL = re.compile(
    rf"""[\w.%+-]{{1,64}} (?:
        (?:[ ]?{_AT}[ ]?|[ ]at[ ]){_HOSTS}(?:(?:[.,][ ]?|[ ]dot[ ])com?\b)(?:\.[a-z]{{2}}\b)?  # ann at gmail dot com
      | {_AT} (?!(?:rs|inr)?[\d.]+k?\.(?!com?\b|net\b|org\b)[a-z])  # A price is no domain: product@499.Worst
        (?:[\w-]{{1,63}}(?:\.|&[#]46;)){{1,4}}
        (?:com|net|org|(?-i:[a-z]{{2,12}}|[A-Z]{{2,12}}))\b         # A capitalised word starts the next sentence.
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_GAPS = str.maketrans("‐‑‒–—−\xa0\u2009\u202f", "------   ")
_DIGITS = re.compile(r"[+(\d](?<![\d$£€₹].)(?:\d|[ .()‐‑‒–—−\xa0\u2009\u202f-]{1,3}(?=\d)){5,}\d")
_PHONE = re.compile(
    r"""(?<!\d)(?<!\d-)(?:
        (?:\+|00(?=[1-9]))\d(?:[ .()-]{0,3}\d){7,13}                    # +44 20 7946 0958
      | (?:1[ .-]?)?\(?\d{3}[) .-]{1,3}\d{3}[ .-]{0,3}\d{4}               # (800) 555-0199
      | (?<!\d{4}[ ])\(?0[1-9]\d{0,3}\)?[ -]?\d{3,4}[ -]?\d{3,4}(?<=[\d ()-]{10})  # 07700 900123
      | 0\d(?:[ .]\d\d){4} | 1[ -]?800[ -]?\d{3}[ -]?\d{3,4}            # 01 23 45 67 89, 1800 123 4567
      | (?:91[ -]?|0)?[^\D01]\d{4}[ -]?\d{5}                            # 98765 43210
    )(?!-?\d)""",
    re.VERBOSE,
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[ .-]\d\d?[ .-]\d{4}|\d{2,4}20[0-3]\d$")
_CALL = re.compile(
    r"\b(?:call(?:ed)?|phone|ph|tel|mob(?:ile)?|cell|whats ?app|contact|फोन|कॉल)"
    r"(?:\W+(?:number|num|no|is|was|me|us|them|him|her|on|at|नंबर))*\W*$",
    re.IGNORECASE,
)
_ORDER = re.compile(
    r"\b(?:order|tracking|invoice|ref(?:erence)?|claim|policy|item|awb|serial|booking|ticket|ऑर्डर)"
    r" ?(?:number|num|no|id|#|नंबर)(?: is| was)?[ .:#-]*$",
    re.IGNORECASE,
)


def masked(text: str) -> str:
    """The text without email addresses and phone numbers. Prices, dates and numbers of other shapes stay."""
    if _CLUE.search(text):
        text = _EMAIL.sub(_mask, text)
    return _DIGITS.sub(_mask_phones, text)


def _mask(found: re.Match[str]) -> str:
    return MASK * len(found[0])


def _mask_phones(found: re.Match[str]) -> str:
    """A run of digits, with whatever in it has a phone number's shape masked."""
    digits, before = found[0].translate(_GAPS), found.string[max(found.start() - 40, 0) : found.start()]
    if digits.isdigit() and _ORDER.search(before):  # Order no. 9876543210
        return found[0]
    is_long = re.search(r"\d{4}", digits) and sum(map(str.isdigit, digits)) >= 7
    if is_long and _CALL.search(before) and not _DATE.match(digits):  # Call me on 555-0199
        return _mask(found)
    hidden = _PHONE.sub(_mask, digits)
    return found[0] if hidden == digits else hidden
