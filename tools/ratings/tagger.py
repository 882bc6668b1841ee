"""What the teacher and the small network share: an encoder, and what it says of each word."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize
from torch.nn.utils.rnn import pad_sequence
from vocabulary import MEANING_SIZE

Speller = Callable[[Sequence[str]], tuple[list[int], list[int]]]  # A sentence's pieces, and each word's first.
THEME_SIZE = 64
# Four times as fast where the processor has it, and far slower where it has not.
BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


class Said(NamedTuple):
    """For each piece. A word is read from its first."""

    signs: Tensor  # Log odds of no opinion, praise and a complaint.
    strengths: Tensor  # Log odds of how strong it would be, as praise and as a complaint.
    aspect: Tensor  # Log odds that it is a thing judged.
    vector: Tensor  # What its opinion is about, in the space of the words' meanings.
    stars: Tensor  # Log odds of its review's stars, as a share. Only training uses them, to sharpen the strengths.
    theme: Tensor  # What happened, in the space of our labels' themes.
    gist: Tensor  # What its clause means, as a sentence encoder has it. It serves where no label's theme fits.
    verdict: Tensor  # Log odds that its opinion is a bare verdict, which gives no reason.
    name: Tensor  # Log odds that its whole sentence would do as a theme's name.


class Heads(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.signs, self.strengths, self.aspect = nn.Linear(width, 3), nn.Linear(width, 2), nn.Linear(width, 1)
        self.vector, self.stars = nn.Linear(width, MEANING_SIZE), nn.Linear(width, 1)
        self.theme, self.gist = nn.Linear(width, THEME_SIZE), nn.Linear(width, THEME_SIZE)
        self.verdict, self.name = nn.Linear(width, 1), nn.Linear(width, 1)
        self.signs.bias.data = torch.tensor([2.5, 0, 0])

    def forward(self, states: Tensor) -> Said:
        said = Said(*(self.get_submodule(name)(states) for name in Said._fields))
        return said._replace(**{name: normalize(getattr(said, name), dim=-1) for name in ("vector", "theme", "gist")})


class Tagger(nn.Module):
    """A subclass's `forward` turns rows of pieces, padded with -1, into its last layer's states."""

    def __init__(self, width: int, spell: Speller) -> None:
        super().__init__()
        self.heads, self.spell = Heads(width), spell

    def read(self, sentences: list[list[str]]) -> Said:
        """What it says of every word, one sentence after another."""
        spelt = [self.spell(words) for words in sentences]
        pieces = pad_sequence([torch.tensor(pieces) for pieces, _ in spelt], batch_first=True, padding_value=-1)
        with torch.autocast("cpu", torch.bfloat16, enabled=BFLOAT16):
            states = self(pieces)
        words = [row * pieces.size(1) + at for row, (_, firsts) in enumerate(spelt) for at in firsts]
        return self.heads(states.flatten(0, 1)[words].float())
