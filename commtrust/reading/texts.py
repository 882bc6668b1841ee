"""A comment from its cells: the title and the text joined, without the platform's words or anyone's contact details."""

import re
from collections.abc import Sequence

from commtrust.reading.platforms import KNOWN, Platform, matches, pattern

MASK = "█"  # One for each character, so that the text keeps its shape.

_EMAIL = re.compile(r"[\w.%+-]{1,64}(?:@| ?[(\[]at[)\]] ?)[\w-]{1,63}(?:\.[a-z][\w-]{0,62}){0,3}\.[a-z]{2,12}\b", re.I)
_DIGITS = re.compile(r"[+(\d](?<![\w/#$£€₹=+].)(?:\d|[ .()-]{1,2}(?=\d)){5,}\d(?![\w/])")
_PHONE = re.compile(
    r"""(?<![\d-])(?:
        \+\d(?:[ .()-]{0,2}\d){8,13}                            # +44 20 7946 0958
      | (?:1[ .-]?)?\(?\d{3}[) .-]{1,2}\d{3}[ .-]{0,2}\d{4}       # (800) 555-0199
      | (?<!\d{4}[ ])\(?0[1-9]\d{0,3}\)?[ -]?\d{3,4}[ -]?\d{3,4}(?<=[\d ()-]{10})  # 07700 900123
      | 0\d(?:[ .]\d\d){4} | 1[ -]?800[ -]?\d{3}[ -]?\d{3,4}    # 01 23 45 67 89, 1800 123 4567
      | (?:91[ -]?|0)?[^\D01]\d{4}[ -]?\d{5}                    # 98765 43210
    )(?![\d-])""",
    re.VERBOSE,
)
_FILLER = r"(?:\W+(?:number|num|no|id|is|was|me|us|them|him|her|on|at|नंबर))*\W*$"
_CALL = re.compile(rf"\b(?:call(?:ed)?|phone|ph|tel|mob(?:ile)?|cell|whats ?app|contact|फोन|कॉल){_FILLER}", re.I)
_ORDER = re.compile(
    rf"\b(?:order|tracking|invoice|ref(?:erence)?|claim|policy|item|awb|isbn|serial|booking|ticket|ऑर्डर){_FILLER}", re.I
)


def comment(title: str, parts: Sequence[str], platform: Platform) -> str:
    """Each part ends as a sentence of its own. A lone part with nothing to remove stays exactly as written."""
    parts = [_cleaned(part, platform) for part in parts]
    parts = [part for part in parts if part.strip()] or parts[:1]
    if title and not _says_nothing_new(title, parts[0], platform):
        parts = [title, *filter(str.strip, parts)]
    if len(parts) > 1:
        *firsts, last = (part.strip() for part in parts)
        parts = [part if part[-1] in ".!?…।" else f"{part}." for part in firsts] + [last]
    return masked(" ".join(parts))


def masked(text: str) -> str:
    """The text without email addresses and phone numbers. Order numbers, prices and dates stay."""
    if "@" in text or "at)" in text or "at]" in text:
        text = _EMAIL.sub(_mask, text)
    return _DIGITS.sub(_mask_phones, text)


def _mask(found: re.Match[str]) -> str:
    return MASK * len(found[0])


def _mask_phones(digits: re.Match[str]) -> str:
    before = digits.string[max(digits.start() - 40, 0) : digits.start()]
    if _ORDER.search(before) and not digits[0].startswith("+"):
        return digits[0]
    is_date = re.match(r"\d{4}-\d\d-\d\d|\d\d?[ .-]\d\d?[ .-]\d{4}|\d{2,4}20[0-3]\d$", digits[0])
    is_call = _CALL.search(before) and re.search(r"\d{4}", digits[0]) and sum(map(str.isdigit, digits[0])) >= 7
    return _mask(digits) if is_call and not is_date else _PHONE.sub(_mask, digits[0])


def _cleaned(part: str, platform: Platform) -> str:
    if "blank" in platform and pattern(platform["blank"]).fullmatch(part.strip(" .")):
        return ""
    for broken, mended in platform.get("repairs", {}).items():
        part = pattern(broken).sub(mended, part)
    for clue, clutter in KNOWN["clutter"].items():
        if clue in part:
            part = pattern(clutter).sub("", part)
    return part


def _says_nothing_new(title: str, text: str, platform: Platform) -> bool:
    """The platform wrote it from the stars, or it repeats words of the text, as one cut from the opening does."""
    bare = title.strip(" .!…")
    if matches("automatic titles", bare) or pattern(platform.get("titles", "")).fullmatch(bare):
        return True
    words, within = (" ".join(re.findall(r"[\w\u0900-\u0963]+", whole.casefold())) for whole in (title, text[:2000]))
    return within.startswith(words) or (words.count(" ") >= 2 and words in within)
