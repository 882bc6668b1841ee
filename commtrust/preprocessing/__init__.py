"""Comments to sentences of normalised tokens, each pointing at the characters it came from."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import pandas as pd

from commtrust import languages
from commtrust.parameters import Parameters
from commtrust.preprocessing.screening import screen

__all__ = ["screen", "split_sentences", "tokeniser"]

Token = tuple[str, int, int]  # The normalised word, and where it starts and ends as written.

MAX_TOKENS = 60  # A parser's memory grows with the square of a sentence's length.
MAX_LETTERS = 40

# Text is tokenised a space-delimited chunk at a time, because chunks repeat and can be cached.
# A space stays inside a chunk where it may be inside a token: didn 't, A +++, <br />.
_CHUNK = re.compile(r"(?=.)\S*(?:(?:[ ](?=['’]t\b|\+|/>)|(?<=n['’])[ ](?=t\b))\S*)*+\s*", re.DOTALL | re.IGNORECASE)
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
    (?:https?://|www\.)[^\s<>"]*[\w/] | \w[\w.+-]{0,40}@[\w-]{1,40}(?:\.[a-z]{2,6}){1,2}\b
  | \w{1,40}\.(?:com|net|org|co\.uk|co\.in)\b
"""
_SHARED = r"""
    \n
  | \d+(?:[.,:/]\d+)*(?:(?:st|nd|rd|th|s)\b)?                                    # 4.99, 10/10, 2nd
  | [\u0900-\u0963\u0971-\u097f][\u0900-\u0963\u0971-\u097f\u200c\u200d]*        # Devanagari
  | (?:[^\W_\u0900-\u097f][\u0300-\u036f]*)+
  | [:;]-?(?:\)+|\(+|D)(?!\w)
  | [!?]+ | (?P<mark>[^\s\u200c\u200d])(?P=mark)*
"""
_STARS = "*★⭐🌟"
_STOPS = {".", "...", "!", "?", "।"}
_CLOSERS = _STOPS | {")", "]", '"', "'"}
_PAUSES = {",", ";", ":", "-"}


def split_sentences(comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """The sentences of the used comments: row, words (joined by spaces), and each word's starts and ends."""
    tokenise = tokeniser(p.language, p.spelling)
    rules = languages.module(p.language, "tokens")
    used = comments[comments["status"] == "used"]
    rows = []
    for row, comment in zip(used["row"].tolist(), used["comment"].tolist(), strict=True):
        for sentence in _sentences(tokenise(comment), rules.UNFINISHED):
            for part in _shorten(sentence, rules.CLAUSE_STARTS):
                words, starts, ends = zip(*part, strict=True)
                rows.append((row, " ".join(words), starts, ends))  # Lists would keep the garbage collector busy.
    return pd.DataFrame(rows, columns=["row", "words", "starts", "ends"]).astype({"row": "int64", "words": "str"})


def tokeniser(language: str, spelling: bool = True) -> Callable[[str], list[Token]]:
    """A function from a text to its tokens, line breaks among them, that works on each distinct word once."""
    rules = languages.module(language, "tokens")
    pattern = re.compile(f"{_LINKS}|{rules.WORDS}|{_SHARED}", re.VERBOSE | re.IGNORECASE)

    @cache
    def standard(written: str) -> str:
        word = rules.normalise(_collapse(written))
        return (rules.correct(word) if spelling else word)[:MAX_LETTERS]

    @cache
    def chunk_tokens(chunk: str) -> list[Token]:
        text, starts, ends = _decode(chunk)
        matches = (found for found in pattern.finditer(text) if not _is_picture(found[0][0]))
        return [(standard(found[0]), starts[found.start()], ends[found.end() - 1]) for found in matches]

    def tokenise(text: str) -> list[Token]:
        tokens, at = [], 0
        for chunk in _CHUNK.findall(text):
            for word, start, end in chunk_tokens(chunk):
                tokens.append((word, at + start, at + end))
            at += len(chunk)
        return tokens

    return tokenise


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
    """Emoji and ornaments are left out, so that they cannot change the parse of the words around them."""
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


def _sentences(tokens: list[Token], unfinished: set[str]) -> Iterator[list[Token]]:
    """A sentence ends at a stop or a line break, unless the line has only been wrapped."""
    sentence: list[Token] = []
    stopped, breaks = False, 0
    for token in tokens:
        word = token[0]
        if word == "\n":
            breaks += 1
            continue
        if sentence and (stopped or breaks):
            wrapped = breaks == 1 and (word[0].islower() or sentence[-1][0].lower() in unfinished)
            closing = word in _CLOSERS and token[1] == sentence[-1][2]
            if not (closing if stopped else wrapped):
                yield sentence
                sentence, stopped = [], False
        sentence.append(token)
        stopped, breaks = stopped or word in _STOPS, 0
    if sentence:
        yield sentence


def _shorten(sentence: list[Token], clause_starts: set[str]) -> Iterator[list[Token]]:
    """Cut an over-long sentence where a clause most likely begins, as late as possible."""

    def merit(cut: int) -> tuple[int, int]:
        before, after = sentence[cut - 1][0].lower(), sentence[cut][0].lower()
        return 2 * (before in _PAUSES) + (after in clause_starts and before not in clause_starts), cut

    start = 0
    while len(sentence) - start > MAX_TOKENS:
        cut = max(range(start + MAX_TOKENS // 3, min(start + MAX_TOKENS + 1, len(sentence) - 5)), key=merit)
        yield sentence[start:cut]
        start = cut
    yield sentence[start:]
