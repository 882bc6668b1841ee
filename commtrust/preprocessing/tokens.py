"""Text to normalised tokens, each pointing at the characters it came from, in English and both scripts of Hindi."""

import html
import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from commtrust.languages.en import spelling
from commtrust.languages.hi import romanised
from commtrust.languages.hi import tokens as hindi

Token = tuple[str, int, int]  # The normalised word, and where it starts and ends as written.

MAX_LETTERS = 40

# Text is tokenised a space-delimited chunk at a time, because chunks repeat and can be cached.
# A space stays inside a chunk where it may be inside a token: didn 't, didn t, A +++, <br />.
_INNER_SPACE = r"[ ](?=['’]t\b|\+|/>)|(?<=n['’])[ ](?=t\b)|(?<=n)[ ](?=t\b(?![ -]?shirt))"
_CHUNK = re.compile(rf"(?=.)\S*(?:(?:{_INNER_SPACE})\S*)*+\s*", re.DOTALL | re.IGNORECASE)
_MARKUP = re.compile(
    r"""(?P<line></?(?:br|p|div|li)[ ]?/?>|\r\n?) | (?P<style></?(?:[biu]|em|strong|span)>)
      | &(?:amp;)?(?:\#\d{1,7}|\#x[0-9a-f]{1,6}|amp|quot|apos|nbsp|[lg]t|[lr][sd]quo|[mn]dash|hellip|pound|euro
                    |[aeiou](?:acute|grave|uml|circ));
      | (?P<apostrophe>â€™) | 鈥[檛檚] | .  # Scrapers often read an apostrophe in the wrong encoding.
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_REPLACEMENTS = {"line": "\n", "style": " ", "apostrophe": "'", "鈥檛": "'t", "鈥檚": "'s"}
_INVISIBLE = [0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFE0E, 0xFE0F, 0xFEFF, *range(0x1F3FB, 0x1F400)]
_PLAIN = str.maketrans(
    dict.fromkeys([*range(10), *range(14, 32), 127], " ")
    | dict.fromkeys(_INVISIBLE, "")
    | str.maketrans("’‘ʼ´`“”„–—。\u2028", "'''''\"\"\"--.\n")
    | {0xFEE0 + code: chr(code) for code in range(0x21, 0x7F)}  # Full-width forms.
    | {ord("…"): "..."}
)
_LINKS = r"""
    (?:https?://|www\.)[^\s<>"]*[\w/] | \w[\w.+-]{0,40}@(?![\d-]+\.)[\w-]{1,40}(?:\.[a-z]{2,6}){1,2}\b
  | \w{1,40}\.(?:com|net|org|co\.uk|co\.in)\b
"""
_SHARED = r"""
    \n
  | \d+(?:[.,:/]\d+)*(?:(?:st|nd|rd|th|s)\b)?                                    # 4.99, 10/10, 2nd
  | [\u0900-\u0963\u0971-\u097f][\u0900-\u0963\u0971-\u097f\u200c\u200d]*        # Devanagari
  | (?:[^\W_\u0900-\u097f\u200c\u200d][\u0300-\u036f]*)+
  | [:;]-?(?:\)+|\(+|D)(?!\w)
  | [!?]+ | (?P<mark>[^\s\u200c\u200d])(?P=mark)*
"""
_STARS = "*★⭐🌟"
_NOT_EMOJI = re.compile("[\0-\u25ff\u2c00-\U0001f1ff]")  # Such as ™, box drawing and the letters of flags.


def tokenise(text: str, correct: bool = False) -> list[Token]:
    """The text's tokens, line breaks among them. `correct` mends English misspellings."""
    tokens, at = [], 0
    for chunk in _CHUNK.findall(text):
        for word, start, end in _chunk_tokens(chunk):
            tokens.append((word, at + start, at + end))
        at += len(chunk)
    if "|" in text and hindi.DEVANAGARI.search(text):  # Many keyboards have no danda.
        tokens = [("।" if word == "|" else word, start, end) for word, start, end in tokens]
    return [(corrected(word), start, end) for word, start, end in tokens] if correct else tokens


@lru_cache(maxsize=2**17)
def corrected(word: str) -> str:
    """The English word that a misspelling stands for. A romanised Hindi word is not a misspelling."""
    return word if romanised.hindi_evidence(word) else spelling.correct(word)


def is_emoji(word: str) -> bool:
    """A row of stars is not one: it is a rating, which is parsed like a word."""
    return word[0] >= "\u2600" and _is_picture(word[0]) and not _NOT_EMOJI.match(word)


@cache
def _span_tokeniser() -> Any:
    from nltk import RegexpTokenizer  # NLTK takes a second to import.

    return RegexpTokenizer(f"{_LINKS}|{hindi.WORDS}|{_SHARED}", flags=re.VERBOSE | re.IGNORECASE)


@lru_cache(maxsize=2**18)
def _chunk_tokens(chunk: str) -> tuple[Token, ...]:
    text, starts, ends = _decode(chunk)
    tokens = []
    for start, end in list(_span_tokeniser().span_tokenize(text)):  # All at once, as NLTK limits a search's time.
        written = text[start:end]
        joined = text[start - 1 : start] == "\N{ZERO WIDTH JOINER}"  # The second half of an emoji.
        if not _is_picture(written[0]) or (is_emoji(written) and not joined):
            tokens.append((_standard(written), starts[start], ends[end - 1]))
    return tuple(tokens)


@lru_cache(maxsize=2**17)
def _standard(written: str) -> str:
    return hindi.normalise(_collapse(written))[:MAX_LETTERS]


def _decode(chunk: str) -> tuple[str, Sequence[int], Sequence[int]]:
    """The chunk as plain text, and where each of its characters starts and ends as written."""
    if chunk.isascii() and chunk.isprintable() and not {"&", "<", "`"}.intersection(chunk):
        return chunk, range(len(chunk)), range(1, len(chunk) + 1)
    text, starts, ends = [], [], []
    for found in _MARKUP.finditer(chunk):
        plain = _REPLACEMENTS.get(found.lastgroup or found[0]) or html.unescape(html.unescape(found[0]))
        for character in plain.translate(_PLAIN):
            text.append(character)
            starts.append(found.start())
            ends.append(found.end())
    return "".join(text), starts, ends


def _is_picture(character: str) -> bool:
    return unicodedata.category(character) in ("So", "Cn") and character not in _STARS


def _collapse(token: str) -> str:
    """A run of one mark is that mark, except for an ellipsis and a row of stars, which say something else."""
    if token[0] in "!?":
        return "?" if "?" in token else "!"
    if token[0].isalnum() or token.strip(token[0]):
        return token
    if token.startswith(".."):
        return "..."
    return token[:5] if token[0] in _STARS else token[0]
