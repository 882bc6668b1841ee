"""Run the bundled tagger and parser, which `tools/parser/export_parser.py` wrote as three ONNX graphs."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from commtrust.computing import networks
from commtrust.parsing.decoding import best_trees

Parse = tuple[list[str], list[int], list[str]]  # Tags, heads and relations.

GRAPHS = ["words", "arcs", "relations"]
ROOT = "<ROOT>"
BATCH_SIZE = 1500  # Words or letters. Larger batches are no quicker.


class Networks:
    def __init__(self, folder: Path) -> None:
        # Past the loader's cache, which knows a file by its path: a user's folder may be trained again.
        self.graphs = {name: networks.load.__wrapped__(folder / f"{name}.onnx") for name in GRAPHS}

    def __call__(self, sentences: Sequence[list[str]]) -> list[Parse]:
        """The parse of each lower-cased sentence."""
        numbers = {ROOT: 0}
        coded = [[0, *(numbers.setdefault(word, len(numbers)) for word in sentence)] for sentence in sentences]
        for_tagger, for_parser = self._features(list(numbers))
        parses: dict[int, Parse] = {}
        for chosen, words, lengths in _batches(coded):
            parses |= zip(chosen, self._parse(for_tagger[words], for_parser[words], lengths), strict=True)
        return [parses[number] for number in range(len(sentences))]

    def run(self, graph: str, **inputs: np.ndarray) -> list[np.ndarray]:
        return self.graphs[graph].run(None, inputs)

    def _features(self, words: list[str]) -> list[np.ndarray]:
        """What each distinct word feeds to the tagger, and to the parser."""
        order, parts = [], []
        for chosen, letters, lengths in _batches([list(map(ord, word)) for word in words]):
            batch = np.array([words[number] for number in chosen], object)
            parts.append(self.run("words", words=batch, letters=letters, lengths=lengths))
            order += chosen
        return [np.vstack(part)[np.argsort(order)] for part in zip(*parts, strict=True)]

    def _parse(self, for_tagger: np.ndarray, for_parser: np.ndarray, lengths: np.ndarray) -> Iterator[Parse]:
        """The arrays are by position and then by sentence."""
        inputs = {"for_tagger": for_tagger, "for_parser": for_parser, "lengths": lengths}
        tags, scores, as_dependent, as_head = self.run("arcs", **inputs)
        heads = best_trees(scores, lengths).T
        of_heads = as_head[heads, np.arange(len(lengths))]
        arcs = zip(as_dependent, of_heads, strict=True)  # One position at a time, which fits the processor's cache.
        relations = np.vstack([self.run("relations", as_dependent=word, as_head=head) for word, head in arcs])
        columns = (column.T.tolist() for column in (tags, heads, relations))
        for length, its_tags, its_heads, its_relations in zip(lengths, *columns, strict=True):
            yield its_tags[1:length], its_heads[1:length], its_relations[1:length]


def _batches(sequences: list[list[int]]) -> Iterator[tuple[list[int], np.ndarray, np.ndarray]]:
    """Sequences of like length: their numbers, a table with each in a column that zeros fill up, and their lengths."""
    waiting = sorted(range(len(sequences)), key=lambda number: -len(sequences[number]))
    while waiting:
        longest = len(sequences[waiting[0]])
        chosen = waiting[: 1 + BATCH_SIZE // longest]
        del waiting[: len(chosen)]
        padded = [sequences[number] + [0] * (longest - len(sequences[number])) for number in chosen]
        yield chosen, np.array(padded, np.int64).T, np.array([len(sequences[number]) for number in chosen], np.int64)
