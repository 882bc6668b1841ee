"""The model's words: how a sentence is spelt in its pieces, and what a word means out of context."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from tokenizers.models import WordPiece
from tokenizers.normalizers import BertNormalizer
from tokenizers.pre_tokenizers import BertPreTokenizer

MOST_PIECES = 5  # Of one word. With at most 60 words, a sentence then fits the network's 320 places.


class Lexis:
    """The first `pieces` of `words` are what the network reads. All of them have a row of `meanings`."""

    def __init__(self, words: Sequence[str], pieces: int, meanings: np.ndarray) -> None:
        self.numbers, self.meanings = {word: number for number, word in enumerate(words)}, meanings
        self.start = self.numbers["[CLS]"]
        self._speller = WordPiece({word: number for number, word in enumerate(words[:pieces])}, unk_token="[UNK]")
        self.pieces = lru_cache(maxsize=2**17)(self._pieces)

    def _pieces(self, word: str) -> list[int]:
        is_devanagari = "\u0900" <= word[0] <= "\u097f"  # Its vowel signs would pass for accents.
        plain = word if is_devanagari else BertNormalizer().normalize_str(word)
        parts = [part for part, _ in BertPreTokenizer().pre_tokenize_str(plain)]
        if len(set(word)) == 1 and not word.isascii():  # A row of stars says how many they are.
            parts = list(word)
        pieces = [piece.id for part in parts for piece in self._speller.tokenize(part)]
        return pieces[:MOST_PIECES] or [self.numbers["[UNK]"]]

    def spell(self, words: Sequence[str]) -> tuple[list[int], list[int]]:
        """A sentence's pieces, and where each of its words starts among them."""
        pieces, firsts = [self.start], []
        for word in words:
            firsts.append(len(pieces))
            pieces += self.pieces(word)
        return pieces, firsts

    def meaning(self, words: Sequence[str]) -> np.ndarray:
        """A unit vector for a word or phrase in lower case. An unlisted word means what its pieces do."""
        rows = [row for word in words for row in ([self.numbers[word]] if word in self.numbers else self.pieces(word))]
        total = self.meanings[rows].astype(np.float32).sum(axis=0)
        return total / np.linalg.norm(total)
