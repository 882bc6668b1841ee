"""A comment's tokens to sentences that are short enough to parse."""

from bisect import bisect_right
from collections.abc import Iterator

from commtrust import languages
from commtrust.preprocessing.tokens import Token, is_emoji

MAX_TOKENS = 60  # A parser's memory grows with the square of a sentence's length.
MAX_EMOJI = 10  # In one sentence, besides its other tokens.

_STOPS = {".", "...", "!", "?", "।"}
_CLOSERS = _STOPS | {")", "]", '"', "'"}
_PAUSES = {",", ";", ":", "-"}
_UNFINISHED = languages.grammar("hi").unfinished  # Hindi's classes include the English ones.
_CLAUSE_STARTS = languages.grammar("hi").clause_starts


def divide(tokens: list[Token]) -> list[list[Token]]:
    """The sentences. Emoji have no say in where one ends."""
    emoji = [token for token in tokens if not token[0].isascii() and is_emoji(token[0])]
    words = [token for token in tokens if not is_emoji(token[0])] if emoji else tokens
    sentences = [part for sentence in _sentences(words) for part in _shorten(sentence)]
    return _with_emoji(sentences, emoji, words) if emoji else sentences


def _with_emoji(sentences: list[list[Token]], emoji: list[Token], words: list[Token]) -> list[list[Token]]:
    """Each emoji joins the sentence that it follows, or the next one if it opens that one's line."""
    line_starts = {after[1]: before[2] for before, after in zip(words, words[1:], strict=False) if before[0] == "\n"}
    starts = [line_starts.get(sentence[0][1], sentence[0][1]) for sentence in sentences[1:]]
    joined = [list(sentence) for sentence in sentences] or [[]]
    for token in emoji:
        joined[bisect_right(starts, token[1])].append(token)
    return [_without_repeats(sorted(sentence, key=lambda token: token[1])) for sentence in joined]


def _without_repeats(sentence: list[Token]) -> list[Token]:
    """A run of one emoji is one token, even with spaces in it."""
    kept: list[Token] = []
    room = MAX_EMOJI
    for word, start, end in sentence:
        if not is_emoji(word):
            kept.append((word, start, end))
        elif kept and kept[-1][0] == word:
            kept[-1] = (word, kept[-1][1], end)
        elif room:
            kept.append((word, start, end))
            room -= 1
    return kept


def _sentences(tokens: list[Token]) -> Iterator[list[Token]]:
    """A sentence ends at a stop or a line break, unless the line has only been wrapped."""
    sentence: list[Token] = []
    stopped, breaks = False, 0
    for token in tokens:
        word = token[0]
        if word == "\n":
            breaks += 1
            continue
        if sentence and (stopped or breaks):
            wrapped = breaks == 1 and (word[0].islower() or sentence[-1][0].lower() in _UNFINISHED)
            closing = word in _CLOSERS and token[1] == sentence[-1][2]
            if not (closing if stopped else wrapped):
                yield sentence
                sentence, stopped = [], False
        sentence.append(token)
        stopped, breaks = stopped or word in _STOPS, 0
    if sentence:
        yield sentence


def _shorten(sentence: list[Token]) -> Iterator[list[Token]]:
    """Cut an over-long sentence where a clause most likely begins, as late as possible."""

    def merit(cut: int) -> tuple[int, int]:
        before, after = sentence[cut - 1][0].lower(), sentence[cut][0].lower()
        return 2 * (before in _PAUSES) + (after in _CLAUSE_STARTS and before not in _CLAUSE_STARTS), cut

    start = 0
    while len(sentence) - start > MAX_TOKENS:
        cut = max(range(start + MAX_TOKENS // 3, min(start + MAX_TOKENS + 1, len(sentence) - 5)), key=merit)
        yield sentence[start:cut]
        start = cut
    yield sentence[start:]
