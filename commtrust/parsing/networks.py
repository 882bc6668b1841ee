"""Stanza's tagger and parser networks, run in NumPy on the bundled models.

A test holds this to `stanza.Pipeline`'s parses. It is quicker because it imports neither Stanza nor torch, pads no
sentence, works on each distinct word once, scores relations for the chosen heads alone, and decodes only what is not
yet a tree.
"""

from collections.abc import Iterable, Iterator, Sequence, Sized
from itertools import chain
from pathlib import Path

import numpy as np
from scipy.special import expit
from threadpoolctl import threadpool_limits

from commtrust.parsing import weights
from commtrust.parsing.decoding import best_trees

Weights = dict[str, np.ndarray]

BATCH_UNITS = 2000  # words or letters; larger batches are no quicker
ROWS = 12  # OpenBLAS multiplies this many at once, and rounds leftover rows differently, so products leave none over
UNKNOWN, ROOT, RESERVED = 1, 3, 4  # Each of Stanza's vocabularies starts with four reserved entries.


class Batch:
    """Sequences, longest first, packed into rows: all their first items, then all their second items, and so on."""

    def __init__(self, sequences: list[list[int]]) -> None:
        self.lengths = np.array([len(sequence) for sequence in sequences])
        present = np.arange(self.lengths[0])[:, None] < self.lengths
        self.rows = (present.cumsum().reshape(present.shape) - 1).T  # by sequence and position
        self.steps = [slice(first, first + size) for first, size in zip(self.rows[0], present.sum(1), strict=True)]
        self.ids = np.empty(self.lengths.sum(), int)
        self.ids[self.rows[present.T]] = list(chain.from_iterable(sequences))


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
        self.recurrent = _by_gate(saved[f"{name}.weight_hh_{suffix}"].T * scale).copy()

    def __call__(self, projected: np.ndarray, batch: Batch) -> np.ndarray:
        hidden, cell = (state.repeat(_whole(len(batch.lengths)), 0) for state in (self.hidden, self.cell))
        states = np.empty((len(projected), self.hidden.size), np.float32)
        for rows in batch.steps[:: self.step]:
            n = rows.stop - rows.start  # The sequences that reach this far are the first n.
            gates = (hidden[: _whole(n)] @ self.recurrent)[:, :n]
            gates += _by_gate(projected[rows])
            np.exp(gates, out=gates)
            gates += 1  # Each is now 1 / sigmoid.
            enter, keep, candidate, show = gates
            cell[:n] /= keep
            cell[:n] += (2 / candidate - 1) / enter
            hidden[:n] = np.divide(np.tanh(cell[:n]), show, out=states[rows])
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

    def __call__(self, projected: np.ndarray, batch: Batch) -> np.ndarray:
        forwards, backwards, highway = np.split(projected, 3, axis=1)
        gate, carried = (1 + np.exp(half) for half in np.split(highway, 2, axis=1))
        states = np.hstack([self.forwards(forwards, batch), self.backwards(backwards, batch)])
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
        self.relation_weight = np.hstack(list(self.parser["deprel.scorer.W_bilin.weight"]))  # by the head's features

    @threadpool_limits.wrap(1)  # matrices this small gain little from threads, and every process should round alike
    @np.errstate(over="ignore")  # an infinite exp shuts its gate, as it should
    def __call__(self, sentences: Sequence[list[str]]) -> list[tuple[list[str], list[int], list[str]]]:
        """Each lower-cased sentence's tags, heads and relations."""
        numbers: dict[str, int] = {}
        coded = [[numbers.setdefault(word, len(numbers) + 1) for word in sentence] for sentence in sentences]
        for_tagger, for_parser = self._embed(list(numbers))
        parses: dict[int, tuple] = {}
        for chosen in _longest_first(coded):
            words = Batch([coded[number] for number in chosen])
            rooted = Batch([[0, *coded[number]] for number in chosen])  # Its rows are the roots', then the words'.
            tags = np.r_[[ROOT] * len(chosen), self._tag(for_tagger[words.ids], words)]
            inputs = for_parser[rooted.ids]
            inputs += self.tag_inputs[tags]
            states = _encode(self.parser_layers, inputs, rooted)
            heads, head_rows = self._attach(states, rooted)
            columns = self.tags[tags], heads, self.relations[self._label(states, head_rows)]
            for number, rows, length in zip(chosen, rooted.rows, rooted.lengths, strict=True):
                parses[number] = tuple(column[rows[1:length]].tolist() for column in columns)
        return [parses[number] for number in range(len(sentences))]

    def _embed(self, words: list[str]) -> tuple[np.ndarray, np.ndarray]:
        """What each distinct word feeds to each network's first layer. The tables start with the root."""
        tagger, parser = self.tagger, self.parser
        words = ["<ROOT>", *words]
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
        spelt = np.zeros((len(words), self.speller.hidden.size), np.float32)
        for chosen in _longest_first(words):
            letters = Batch([_ids(words[number], self.letters) for number in chosen])
            states = self.speller(letter_inputs[letters.ids], letters)
            states *= expit((states * self.tagger["charmodel.char_attn.weight"]).sum(1, keepdims=True))
            for rows in letters.steps:
                spelt[chosen[: rows.stop - rows.start]] += states[rows]
        return _linear(spelt, self.tagger, "trans_char")

    def _tag(self, inputs: np.ndarray, batch: Batch) -> np.ndarray:
        hidden = _linear(_encode(self.tagger_layers, inputs, batch), self.tagger, "upos_hid").clip(min=0)
        return _linear(hidden, self.tagger, "upos_clf").argmax(1)

    def _attach(self, states: np.ndarray, batch: Batch) -> tuple[np.ndarray, np.ndarray]:
        """Each row's head: its position in the sentence, and its row. Sentences of one length are scored together."""
        dependent, head = (self._role(states, f"unlabeled.{side}") for side in ("W1", "W2"))
        weight = self.parser["unlabeled.scorer.W_bilin.weight"][:, :, 0]
        heads, head_rows = np.empty((2, len(states)), int)
        for length in np.unique(batch.lengths):
            rows = batch.rows[batch.lengths == length, :length]
            scores = dependent[rows] @ weight @ head[rows].transpose(0, 2, 1)
            scores[:, *np.diag_indices(length)] = -np.inf
            heads[rows] = best_trees(scores)
            head_rows[rows] = np.take_along_axis(rows, heads[rows], axis=1)
        return heads, head_rows

    def _label(self, states: np.ndarray, head_rows: np.ndarray) -> np.ndarray:
        """Each row's relation. The costly half of the bilinear form is worked out once for each head."""
        governors, which = np.unique(head_rows, return_inverse=True)
        head, dependent = self._role(states[governors], "deprel.W2"), self._role(states, "deprel.W1")
        halfway = _times(head, self.relation_weight).reshape(len(head), dependent.shape[1], -1)[which]
        return ((dependent[:, None] @ halfway)[:, 0] + self.parser["deprel.scorer.W_bilin.bias"]).argmax(1)

    def _role(self, states: np.ndarray, name: str) -> np.ndarray:
        """Words as dependents or as heads, with a last feature of 1 for the bilinear form's linear terms."""
        features = _linear(states, self.parser, name).clip(min=0)
        return np.concatenate([features, np.ones_like(features[..., :1])], axis=-1)


def _longest_first(items: Sequence[Sized]) -> Iterator[np.ndarray]:
    """The items' numbers, a batch at a time."""
    lengths = np.array([len(item) for item in items], int)
    order = np.argsort(-lengths, kind="stable")
    batch_numbers = lengths[order].cumsum() // BATCH_UNITS
    return (order[batch_numbers == number] for number in np.unique(batch_numbers))


def _whole(rows: int) -> int:
    return rows + -rows % ROWS


def _by_gate(table: np.ndarray) -> np.ndarray:
    return table.reshape(len(table), 4, -1).transpose(1, 0, 2)


def _widened(saved: Weights) -> Weights:
    return {name: array.astype(np.float32) for name, array in saved.items()}


def _ids(units: Iterable[str], vocabulary: dict[str, int]) -> list[int]:
    return [vocabulary.get(unit, UNKNOWN) for unit in units]


def _times(inputs: np.ndarray, weight: np.ndarray) -> np.ndarray:
    spare = np.zeros((-len(inputs) % ROWS, inputs.shape[1]), inputs.dtype)
    return (np.vstack([inputs, spare]) @ weight)[: len(inputs)]


def _linear(inputs: np.ndarray, saved: Weights, name: str) -> np.ndarray:
    return _times(inputs, saved[f"{name}.weight"].T.copy()) + saved.get(f"{name}.bias", 0)


def _project(inputs: np.ndarray, layer: LSTM | Highway) -> np.ndarray:
    """The inputs' part in the layer's gates. They may be only its first features."""
    projected = _times(inputs, layer.weight[: inputs.shape[1]])
    projected += layer.bias
    return projected


def _encode(layers: list[Highway], projected: np.ndarray, batch: Batch) -> np.ndarray:
    states = layers[0](projected, batch)
    for layer in layers[1:]:
        states = layer(_project(states, layer), batch)
    return states
