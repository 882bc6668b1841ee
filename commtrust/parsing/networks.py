"""Stanza's tagger and parser networks, called directly on the bundled models.

A test holds this to `stanza.Pipeline`'s parses. It is quicker because it builds no `Document`, pads no sentence,
spells each distinct word once, scores relations for the chosen heads alone, and decodes only what is not yet a tree.
"""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence, Sized
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import torch
from stanza.models.common.pretrain import Pretrain
from stanza.models.common.vocab import ROOT_ID, VOCAB_PREFIX_SIZE
from stanza.models.depparse.model import GraphParser
from stanza.models.pos.model import Tagger
from stanza.models.pos.tag_columns import tag_columns_from_config
from stanza.models.pos.vocab import MultiVocab
from torch import Tensor
from torch.nn.functional import embedding_bag, linear, pad

from commtrust.parsing.decoding import best_trees

BATCH_UNITS = 2000  # words or letters; larger batches are no quicker
MIN_ROWS = 8  # fewer take another matrix routine, whose rounding would make a parse depend on its batch

# oneDNN and torch each keep code for the last 1,024 shapes of batch: 300 MB, seldom used again.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "32")
os.environ.setdefault("LRU_CACHE_CAPACITY", "32")


@contextmanager
def _one_thread() -> Iterator[None]:
    """Matrices this small gain little from threads, and every process should round alike."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


class Networks:
    def __init__(self, folder: Path) -> None:
        self.vectors = Pretrain(str(folder / "vectors.pt"))
        self.tagger = self._load(Tagger, folder / "tagger.pt", share_hid=True)
        self.parser = self._load(GraphParser, folder / "parser.pt")
        self.vocab = self.parser.vocab  # the two were trained with one vocabulary
        self.bilinear = self.parser.deprel.scorer.W_bilin.weight.detach().transpose(1, 2).flatten(0, 1)
        self.tags = np.array(list(self.vocab["upos"]), dtype=object)
        self.relations = np.array(list(self.vocab["deprel"])[VOCAB_PREFIX_SIZE:], dtype=object)

    def _load(self, network: type, path: Path, **options: bool) -> Any:
        saved = torch.load(path, weights_only=True)
        config = saved["config"] | {"tag_columns": tag_columns_from_config(saved["config"].get("tag_columns"))}
        model = network(config, MultiVocab.load_state_dict(saved["vocab"]), self.vectors.emb, **options)
        model.load_state_dict(saved["model"] | {"pretrained_emb.weight": self.vectors.emb})
        return model.eval()

    @torch.inference_mode()
    @_one_thread()
    def __call__(self, sentences: Sequence[list[str]]) -> list[tuple[list[str], list[int], list[str]]]:
        """Each lower-cased sentence's tags, heads and relations."""
        numbers: dict[str, int] = {}
        coded = [[numbers.setdefault(word, len(numbers)) for word in sentence] for sentence in sentences]
        for_tagger, for_parser = self._embed(list(numbers))
        parses: dict[int, Any] = {}
        for batch in _batches(coded):
            ids = torch.tensor([coded[number] for number in batch]).T  # words down, sentences across
            tags = self._tag(for_tagger[ids])
            heads, relations = self._attach(for_parser[pad(ids + 1, (0, 0, 1, 0))], tags)
            columns = self.tags[tags.T.numpy()].tolist(), heads.tolist(), self.relations[relations].tolist()
            parses.update(zip(batch, zip(*columns, strict=True), strict=True))
        return [parses[number] for number in range(len(sentences))]

    def _embed(self, words: list[str]) -> tuple[Tensor, Tensor]:
        """What each network knows of each distinct word. The parser's table starts with the root."""
        tagger, parser = self.tagger, self.parser
        words = words + words[:1] * MIN_ROWS
        ids = torch.tensor([ROOT_ID, *self.vocab["word"].map(words)])
        vectors = self.vectors.emb[[ROOT_ID, *self.vectors.vocab.map(words)]]
        for_tagger = tagger.word_emb(ids[1:]), tagger.trans_pretrained(vectors[1:]), self._spell(words)
        for_parser = parser.trans_pretrained(vectors), parser.word_emb(ids), parser.lemma_emb(ids)
        return torch.cat(for_tagger, 1), torch.cat(for_parser, 1)

    def _spell(self, words: list[str]) -> Tensor:
        model = self.tagger.charmodel
        spelt = torch.empty(len(words), model.args["char_hidden_dim"])
        for batch in _batches(words):
            letters = model.char_emb(torch.tensor([self.vocab["char"].map(words[number]) for number in batch]))
            states = _recur(model.charlstm, letters.transpose(0, 1), model.charlstm_h_init, model.charlstm_c_init)
            attention = (states * model.char_attn.weight).sum(2, keepdim=True).sigmoid()
            spelt[batch] = (states * attention).cumsum(0)[-1]
        return self.tagger.trans_char(spelt)

    def _tag(self, inputs: Tensor) -> Tensor:
        tagger = self.tagger
        states = _encode(tagger.taggerlstm, inputs, tagger.taggerlstm_h_init, tagger.taggerlstm_c_init)
        return tagger.upos_clf(_linear(states, *tagger.upos_hid.parameters()).relu_()).argmax(2)

    def _attach(self, inputs: Tensor, tags: Tensor) -> tuple[np.ndarray, np.ndarray]:
        parser = self.parser
        inputs = torch.cat([inputs, parser.upos_emb(pad(tags, (0, 0, 1, 0), value=ROOT_ID))], 2)
        states = _encode(parser.parserlstm, inputs, parser.parserlstm_h_init, parser.parserlstm_c_init)
        states = states.transpose(0, 1).contiguous()
        scores = parser.unlabeled(states, states).squeeze(3)
        scores.diagonal(dim1=1, dim2=2).fill_(-torch.inf)
        heads = best_trees(scores.numpy())[:, 1:]
        return heads, self._label(states, heads)

    def _label(self, states: Tensor, heads: np.ndarray) -> np.ndarray:
        """Each word's relation. The costly half of the bilinear form is worked out once for each head."""
        scorer, bias = self.parser.deprel, self.parser.deprel.scorer.W_bilin.bias
        governors, which = np.unique(heads + np.arange(len(heads))[:, None] * states.size(1), return_inverse=True)
        head = pad(_linear(states.flatten(0, 1)[governors], *scorer.W2.parameters()).relu_(), (0, 1), value=1)
        dependent = pad(_linear(states[:, 1:], *scorer.W1.parameters()).relu_(), (0, 1), value=1).flatten(0, 1)
        halfway = _linear(head, self.bilinear).view(-1, len(bias))
        rows = torch.from_numpy(which).view(-1, 1) * head.size(1) + torch.arange(head.size(1))
        scores = embedding_bag(rows, halfway, mode="sum", per_sample_weights=dependent) + bias
        return scores.numpy().argmax(1).reshape(heads.shape)


def _batches(items: Sequence[Sized]) -> Iterator[list[int]]:
    """The numbers of equally long items, some of them repeated where they are too few."""
    groups = defaultdict(list)
    for number, item in enumerate(items):
        groups[len(item)].append(number)
    for length, numbers in groups.items():
        size = max(MIN_ROWS, BATCH_UNITS // length)
        for start in range(0, len(numbers), size):
            batch = numbers[start : start + size]
            yield batch + batch[:1] * (MIN_ROWS - len(batch))


def _linear(inputs: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """A linear layer, through oneDNN where torch has it: on AMD processors that is twice as quick as the default."""
    if torch.backends.mkldnn.is_available():
        return torch.ops.mkldnn._linear_pointwise(inputs.contiguous(), weight, bias, "none", [], "")
    return linear(inputs.contiguous(), weight, bias)


def _recur(packed_lstm: Any, inputs: Tensor, *initial: Tensor) -> Tensor:
    state = tuple(part.expand(-1, inputs.size(1), -1).contiguous() for part in initial)
    return packed_lstm.lstm(inputs.transpose(0, 1), state)[0].transpose(0, 1)


def _encode(encoder: Any, inputs: Tensor, hidden: Tensor, cell: Tensor) -> Tensor:
    """Stanza's highway LSTM, without packing."""
    layers = zip(encoder.lstm, encoder.gate, encoder.highway, hidden.split(2), cell.split(2), strict=True)
    for lstm, gate, highway, *initial in layers:
        carried = _linear(inputs, *highway.parameters()).mul_(2).sigmoid_().mul_(2).sub_(1)  # a quicker tanh
        inputs = _linear(inputs, *gate.parameters()).sigmoid_().mul_(carried).add_(_recur(lstm, inputs, *initial))
    return inputs
