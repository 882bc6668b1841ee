"""English tokens: where words divide, and the standard form of informal ones."""

import re
from itertools import product

from commtrust import languages
from commtrust.languages.en.spelling import feedback_words, is_word, with_case_of

_GRADE = r"a++(?:(?:\+|[ ]\+\+|(?-i:(?<=A))[ ]\+)(?:[ ]?\+|a++(?=\+))*+|-?1\b(?![.,]\d)\+*|(?<=aaa)\b)"
_AUXILIARY = "do|does|dose?|did|is|are|was|were|has|have|had|ca|wo|ai|could|would|should|must|need"
_NOT = r"n(?:[ ]?'+[ ]?|[;\"]|(?<=\wn)[ ])?t\b"

# Tried in order, ignoring case, before the patterns that every language shares.
WORDS = rf"""
    {_GRADE}
  | (?:{_AUXILIARY})(?={_NOT}) | {_NOT} | '(?:s|m|d|ll|re|ve)\b                         # do n't, it 's
  | can(?=not\b) | i(?=(?:m|ve)\b) | (?:that|there)(?=s\b) | (?:you|they)(?=[rv]e\b)    # written as one word
  | thank(?=(?:yo)?u\b) | a(?=lot\b) | on(?=time\b) | as(?=well\b|described\b) | no(?=one\b)
  | super(?=fast\b|quick\b) | every(?=time\b)
  | [a-z]+\((?:e?s|e?d|p?ing|ped)\)                                                     # ship(ping)
  | (?:e|re|un|non|pre|mis|co)-[a-z]+ | o'[a-z]+                                        # as in the treebank
  | (?:mrs?|ms|dr|st|vs|approx|incl|esp)\. | [a-z](?:\.[a-z]\b){{1,3}}\.?
  | w/o(?:ut)?\b | w/ | b/c\b | s[&/]h\b | p&p\b
"""

INFORMAL = languages.spellings("en", "informal")
_IS_GRADE, _IS_NOT = re.compile(_GRADE, re.IGNORECASE).fullmatch, re.compile(_NOT).fullmatch
_STRETCH = re.compile(r"([a-z])\1\1+")


def normalise(word: str) -> str:
    """The standard form of one token, in the case it was written: Thankx is Thanks, and A+++ is AAA."""
    lower = word.lower()
    if _IS_GRADE(word):
        return "AAA"
    if _IS_NOT(lower) or lower == "n t":
        return with_case_of(word, "n't")
    standard = _unstretch(lower)
    if not standard.isalpha() and is_word(joined := re.sub(r"[-()]", "", standard)):
        standard = joined
    standard = INFORMAL.get(standard, standard)
    return word if standard == lower else with_case_of(word, standard)


def _unstretch(word: str) -> str:
    """Sooo is so and goood is good: each run of a letter stands for two or one, whichever spells a word."""
    parts = _STRETCH.split(word)  # The stretched letters are at the odd positions.
    if not (word.isalpha() and 1 < len(parts) < 12 and len(set(word)) > 1):
        return word
    choices = [(part * 2, part) if position % 2 else (part,) for position, part in enumerate(parts)]
    words = [form for form in map("".join, product(*choices)) if form in INFORMAL or is_word(form)]
    return max(words, key=lambda form: form in feedback_words(), default=word)
