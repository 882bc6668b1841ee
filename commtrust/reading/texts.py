"""A comment from its cells: the title and the text joined, without the platform's words. Contact details are masked."""

import re

from commtrust.reading.platforms import KNOWN, Platform, matches, pattern

MASK = "█"  # One for each character, so that the text keeps its shape.
DIGITS = re.compile(KNOWN["digits"])
# A quick first look. Whatever is not ASCII may be a digit, because pandas' engine knows only 0 to 9.
MAYBE_PRIVATE = "|".join([*map(re.escape, KNOWN["email clues"]), r"(?:[^\x00-/:-\x7f].{0,3}){7}"])
PLAIN_GAPS = str.maketrans("‐‑‒–—−\xa0\u2009\u202f", "------   ")


def comment(title: str, parts: list[str], platform: Platform) -> str:
    """Each part ends as a sentence of its own. A lone part with nothing to remove stays exactly as written."""
    if len(parts) > 1:  # "Nothing" among the cons is no opinion.
        parts = [part for part in parts if not matches("nothing", part.strip(" .!"))] or [""]
    parts = [_cleaned(part, platform) for part in parts]
    parts = [part for part in parts if part.strip()] or parts[:1]
    if title and not _says_nothing_new(title, parts[0], platform):
        parts = [title, *filter(str.strip, parts)]
    if len(parts) > 1:
        *firsts, last = (part.strip() for part in parts)
        parts = [part if part[-1] in ".!?…।" else f"{part}." for part in firsts] + [last]
    return " ".join(parts)


def masked(text: str) -> str:
    """The text without email addresses and phone numbers. Prices, dates and numbers of other shapes stay."""
    if [clue for clue in KNOWN["email clues"] if clue in text]:
        text = pattern(KNOWN["email"]).sub(_mask, text)
    return DIGITS.sub(_mask_phones, text)


def _mask(found: re.Match[str]) -> str:
    return MASK * len(found[0])


def _mask_phones(found: re.Match[str]) -> str:
    digits, before = found[0].translate(PLAIN_GAPS), found.string[max(found.start() - 40, 0) : found.start()]
    if pattern(KNOWN["calling"]).search(before) and pattern(KNOWN["callable"]).match(digits):
        return _mask(found)
    hidden = pattern(KNOWN["phone"]).sub(_mask, digits)
    is_order = digits.isdigit() and pattern(KNOWN["ordering"]).search(before)
    return found[0] if is_order or hidden == digits else hidden


def _cleaned(part: str, platform: Platform) -> str:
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
