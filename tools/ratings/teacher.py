"""RoBERTa learns our English labels, and then labels public reviews for the small network to learn from."""

import random
from collections.abc import Iterator, Sequence
from functools import cache

import torch
from labelled import Sentence
from tagger import BFLOAT16, Tagger
from torch import Tensor
from tqdm import tqdm
from training import batches
from transformers import AutoModel, AutoTokenizer

from commtrust.ratings.lexis import MOST_PIECES

ROBERTA = "FacebookAI/roberta-base"
FROZEN_LAYERS = 2


class Teacher(Tagger):
    def __init__(self) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(ROBERTA)
        self._pieces = cache(lambda word: self.tokenizer.encode(f" {word}", add_special_tokens=False)[:MOST_PIECES])
        torch.manual_seed(0)
        super().__init__(768, self._spell)
        self.roberta = AutoModel.from_pretrained(ROBERTA, add_pooling_layer=False, attn_implementation="eager")
        for part in (self.roberta.embeddings, *self.roberta.encoder.layer[:FROZEN_LAYERS]):
            part.requires_grad_(False)

    def _spell(self, words: Sequence[str]) -> tuple[list[int], list[int]]:
        pieces, firsts = [self.tokenizer.bos_token_id], []
        for word in words:
            firsts.append(len(pieces))
            pieces += self._pieces(word)
        return [*pieces, self.tokenizer.eos_token_id], firsts

    def forward(self, pieces: Tensor) -> Tensor:
        return self.roberta(pieces.masked_fill(pieces < 0, self.tokenizer.pad_token_id), pieces >= 0).last_hidden_state


@torch.no_grad()
def label(teacher: Tagger, sentences: list[Sentence]) -> Iterator[Sentence]:
    """The sentences, each with what the teacher said of its words."""
    if BFLOAT16 and isinstance(teacher, Teacher):
        teacher.roberta.bfloat16()
    for batch in tqdm(batches(sentences, teacher.spell, random.Random(0)), "Labelling", mininterval=30):
        said = torch.cat(teacher.read([sentence.words for sentence in batch]), dim=1).half()
        for sentence, own in zip(batch, said.split([len(each.words) for each in batch]), strict=True):
            yield sentence._replace(taught=own.numpy())
