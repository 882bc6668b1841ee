"""Stanza's tagger and parser networks, run in NumPy on the bundled models.

A test holds this to `stanza.Pipeline`'s parses. It is quicker because it imports neither Stanza nor torch, pads no
sentence, works on each distinct word once, scores relations for the chosen heads alone, and decodes only what is not
yet a tree. A batch is an array of positions by sentences by features.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Sized
from pathlib import Path

import numpy as np
from scipy.special import expit
from threadpoolctl import threadpool_limits

from commtrust.parsing import weights
from commtrust.parsing.decoding import best_trees

Weights = dict[str, np.ndarray]

BATCH_UNITS = 2000  # words or letters; larger batches are no quicker
ROWS = 12  # OpenBLAS multiplies this many at once, and rounds leftover rows differently, so batches leave none over
UNKNOWN, ROOT, RESERVED = 1, 3, 4  # Each of Stanza's vocabularies starts with four reserved entries.


class LSTM:
    """One direction of an LSTM. Its caller multiplies the inputs by `weight`, for all positions at once."""

    def __init__(
        self, saved: Weights, name: str, hidden: np.ndarray, cell: np.ndarray, backwards: bool = False
    ) -> None:
        suffix = "l0_reverse" if backwards else "l0"
        self.hidden, self.cell, self.step = hidden, cell, -1 if backwards else 1
        # tanh(x) = 2 / (1 + exp(-2x)) - 1, so one exp, which is quicker, serves the three gates and the candidate.
        scale = np.repeat(np.array([-1, -1, -2, -1], np.float32), hidden.size)
        self.weight = saved[f"{name}.weight_ih_{suffix}"].T * scale
        self.bias = (saved[f"{name}.bias_ih_{suffix}"] + saved[f"{name}.bias_hh_{suffix}"]) * scale
        self.recurrent = np.ascontiguousarray(saved[f"{name}.weight_hh_{suffix}"].T * scale)

    def __call__(self, projected: np.ndarray) -> np.ndarray:
        length, rows, _ = projected.shape
        hidden, cell = self.hidden.repeat(rows, 0), self.cell.repeat(rows, 0)
        states = np.empty((length, *hidden.shape), np.float32)
        gates = np.empty((rows, len(self.bias)), np.float32)
        enter, keep, candidate, show = np.split(gates, 4, axis=1)
        for at in range(length)[:: self.step]:
            np.matmul(hidden, self.recurrent, out=gates)
            gates += projected[at]
            np.exp(gates, out=gates)
            gates += 1  # Each is now 1 / sigmoid.
            cell /= keep
            cell += (2 / candidate - 1) / enter
            hidden = np.divide(np.tanh(cell), show, out=states[at])
        return states


class Highway:
    """A layer of Stanza's highway LSTM: both directions, and a gated share of the input."""

    def __init__(self, saved: Weights, name: str, layer: int) -> None:
        hidden, cell = (saved[f"{name}_{state}_init"][2 * layer :] for state in "hc")
        self.forwards = LSTM(saved, f"{name}.lstm.{layer}.lstm", hidden[0], cell[0])
        self.backwards = LSTM(saved, f"{name}.lstm.{layer}.lstm", hidden[1], cell[1], backwards=True)
        gate, carry = f"{name}.gate.{layer}", f"{name}.highway.{layer}"
        both = self.forwards, self.backwards
        parts = [*(lstm.weight for lstm in both), -saved[f"{gate}.weight"].T, -2 * saved[f"{carry}.weight"].T]
        self.weight = np.ascontiguousarray(np.hstack(parts))
        self.bias = np.hstack([*(lstm.bias for lstm in both), -saved[f"{gate}.bias"], -2 * saved[f"{carry}.bias"]])

    def __call__(self, projected: np.ndarray) -> np.ndarray:
        forwards, backwards, highway = np.split(projected, 3, axis=2)
        gate, carried = np.split(1 + np.exp(highway), 2, axis=2)
        states = np.concatenate([self.forwards(forwards), self.backwards(backwards)], axis=2)
        states += (2 / carried - 1) / gate
        return states


class Networks:
    def __init__(self, folder: Path) -> None:
        vectors, tagger, parser = (weights.read(folder / f"{name}.pt") for name in ("vectors", "tagger", "parser"))
        self.tagger, self.parser, self.vectors = _widened(tagger["model"]), _widened(parser["model"]), vectors["emb"]
        vocab = parser["vocab"]  # the two were trained with one vocabulary
        self.words, self.letters = vocab["word"]["_unit2id"], vocab["char"]["_unit2id"]
        self.vector_words = vectors["vocab"]["_unit2id"]
        self.tags = np.array(vocab["upos"]["_id2unit"], dtype=object)
        self.relations = np.array(vocab["deprel"]["_id2unit"][RESERVED:], dtype=object)

        initial = (self.tagger[f"charmodel.charlstm_{state}_init"][0] for state in "hc")
        self.speller = LSTM(self.tagger, "charmodel.charlstm.lstm", *initial)
        self.tagger_layers = [Highway(self.tagger, "taggerlstm", n) for n in range(tagger["config"]["num_layers"])]
        self.parser_layers = [Highway(self.parser, "parserlstm", n) for n in range(parser["config"]["num_layers"])]
        tag_vectors = self.parser["upos_emb.weight"]
        self.tag_inputs = tag_vectors @ self.parser_layers[0].weight[-tag_vectors.shape[1] :]

    @threadpool_limits.wrap(1)  # matrices this small gain little from threads, and every process should round alike
    @np.errstate(over="ignore")  # an infinite exp shuts its gate, as it should
    def __call__(self, sentences: Sequence[list[str]]) -> list[tuple[list[str], list[int], list[str]]]:
        """Each lower-cased sentence's tags, heads and relations."""
        numbers: dict[str, int] = {}
        coded = [[numbers.setdefault(word, len(numbers) + 1) for word in sentence] for sentence in sentences]
        for_tagger, for_parser = self._embed(list(numbers))
        parses: dict[int, tuple] = {}
        for batch in _batches(coded):
            ids = np.array([coded[number] for number in batch]).T
            tags = self._tag(for_tagger[ids])
            inputs = for_parser[_below(0, ids)]
            inputs += self.tag_inputs[_below(ROOT, tags)]
            states = _encode(self.parser_layers, inputs).transpose(1, 0, 2).copy()
            heads = self._attach(states)
            columns = self.tags[tags.T].tolist(), heads.tolist(), self.relations[self._label(states, heads)].tolist()
            parses.update(zip(batch, zip(*columns, strict=True), strict=True))
        return [parses[number] for number in range(len(sentences))]

    def _embed(self, words: list[str]) -> tuple[np.ndarray, np.ndarray]:
        """What each distinct word feeds to each network's first layer. The tables start with the root."""
        tagger, parser = self.tagger, self.parser
        words = _filled(["<ROOT>", *words])
        ids, vectors = _ids(words, self.words), self.vectors[_ids(words, self.vector_words)]
        for_tagger = tagger["word_emb.weight"][ids], _linear(vectors, tagger, "trans_pretrained"), self._spell(words)
        for_parser = (
            _linear(vectors, parser, "trans_pretrained"),
            parser["word_emb.weight"][ids],
            parser["lemma_emb.weight"][ids],
        )
        return _project(np.hstack(for_tagger), self.tagger_layers[0]), _project(
            np.hstack(for_parser), self.parser_layers[0]
        )

    def _spell(self, words: list[str]) -> np.ndarray:
        letter_inputs = _project(self.tagger["charmodel.char_emb.weight"], self.speller)
        spelt = np.empty((len(words), self.speller.hidden.size), np.float32)
        for batch in _batches(words):
            states = self.speller(letter_inputs[np.array([_ids(words[number], self.letters) for number in batch]).T])
            attention = expit((states * self.tagger["charmodel.char_attn.weight"]).sum(2, keepdims=True))
            spelt[batch] = (states * attention).sum(0)
        return _linear(spelt, self.tagger, "trans_char")

    def _tag(self, inputs: np.ndarray) -> np.ndarray:
        hidden = _linear(_encode(self.tagger_layers, inputs), self.tagger, "upos_hid").clip(min=0)
        return _linear(hidden, self.tagger, "upos_clf").argmax(2)

    def _attach(self, states: np.ndarray) -> np.ndarray:
        dependent, head = (self._role(states, f"unlabeled.{side}") for side in ("W1", "W2"))
        scores = dependent @ self.parser["unlabeled.scorer.W_bilin.weight"][:, :, 0] @ head.transpose(0, 2, 1)
        scores[:, *np.diag_indices(scores.shape[1])] = -np.inf
        return best_trees(scores)[:, 1:]

    def _label(self, states: np.ndarray, heads: np.ndarray) -> np.ndarray:
        """Each word's relation. The costly half of the bilinear form is worked out once for each head."""
        weight, bias = self.parser["deprel.scorer.W_bilin.weight"], self.parser["deprel.scorer.W_bilin.bias"]
        governors, which = np.unique(heads + np.arange(len(heads))[:, None] * states.shape[1], return_inverse=True)
        head = self._role(states.reshape(-1, states.shape[2])[_filled(governors.tolist())], "deprel.W2")
        halfway = np.tensordot(head, weight, axes=(1, 1))[which.reshape(heads.shape)]
        dependent = self._role(states[:, 1:], "deprel.W1")
        return ((dependent[:, :, None] @ halfway)[:, :, 0] + bias).argmax(2)

    def _role(self, states: np.ndarray, name: str) -> np.ndarray:
        """Words as dependents or as heads, with a last feature of 1 for the bilinear form's linear terms."""
        features = _linear(states, self.parser, name).clip(min=0)
        return np.concatenate([features, np.ones_like(features[..., :1])], axis=-1)


def _batches(items: Sequence[Sized]) -> Iterator[list[int]]:
    """The numbers of equally long items, with one repeated to fill the last rows."""
    groups = defaultdict(list)
    for number, item in enumerate(items):
        groups[len(item)].append(number)
    for length, numbers in groups.items():
        size = ROWS * max(1, BATCH_UNITS // length // ROWS)
        for start in range(0, len(numbers), size):
            yield _filled(numbers[start : start + size])


def _filled(rows: list) -> list:
    return rows + rows[:1] * (-len(rows) % ROWS)


def _widened(saved: Weights) -> Weights:
    return {name: array.astype(np.float32) for name, array in saved.items()}


def _ids(units: Iterable[str], vocabulary: dict[str, int]) -> list[int]:
    return [vocabulary.get(unit, UNKNOWN) for unit in units]


def _below(first: int, ids: np.ndarray) -> np.ndarray:
    return np.insert(ids, 0, first, axis=0)


def _times(inputs: np.ndarray, weight: np.ndarray, bias: np.ndarray | float) -> np.ndarray:
    """One large product, which is far quicker than one for each position."""
    product = inputs.reshape(-1, inputs.shape[-1]) @ weight
    product += bias
    return product.reshape(*inputs.shape[:-1], -1)


def _linear(inputs: np.ndarray, saved: Weights, name: str) -> np.ndarray:
    return _times(inputs, saved[f"{name}.weight"].T.copy(), saved.get(f"{name}.bias", 0))


def _project(inputs: np.ndarray, layer: LSTM | Highway) -> np.ndarray:
    """The inputs' part in the layer's gates. They may be only its first features."""
    return _times(inputs, layer.weight[: inputs.shape[-1]], layer.bias)


def _encode(layers: list[Highway], projected: np.ndarray) -> np.ndarray:
    states = layers[0](projected)
    for layer in layers[1:]:
        states = layer(_project(states, layer))
    return states
