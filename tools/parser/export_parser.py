"""Export a trained tagger and parser to ONNX: python tools/parser/export_parser.py en|hi [--parser FOLDER]

The three graphs are those that `commtrust.parsing.networks` runs. Sequences lie along the first axis and are padded
at the end. Nothing reads the padding, and rounding is fixed, so a sentence's parse never depends on its batch.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import onnx
import torch
from graphs import LARGEST_INPUT, ZERO, Graph, Input, untyped
from onnx import helper
from stanza.models.common.vocab import ROOT_ID, UNK_ID, VOCAB_PREFIX_SIZE
from treebanks import REVIEWS, review_sentences

from commtrust import languages
from commtrust.parsing.networks import Networks

Weights = dict[str, np.ndarray]

TRAINED = Path(__file__).with_name("trained")  # Stanza's files for the bundled models.
TYPICAL_SENTENCES = 3000


class Trained:
    """The weights and vocabularies in the files that Stanza's trainers saved."""

    def __init__(self, folder: Path) -> None:
        vectors, tagger, parser = (
            torch.load(folder / f"{name}.pt", weights_only=True) for name in ("vectors", "tagger", "parser")
        )
        self.tagger, self.parser = (
            {name: tensor.float().numpy() for name, tensor in saved["model"].items()} for saved in (tagger, parser)
        )
        self.vectors, self.vector_words = vectors["emb"].numpy(), vectors["vocab"]["_id2unit"]
        self.words, self.letters, self.tags, self.relations = (  # The two were trained with one vocabulary.
            parser["vocab"][name]["_id2unit"] for name in ("word", "char", "upos", "deprel")
        )


def words_graph(g: Graph, trained: Trained) -> onnx.ModelProto:
    """From distinct `words`, and the code points of their `letters`, to what each feeds to the tagger and parser."""
    tagger, parser = trained.tagger, trained.parser
    known = _numbered(g, "words", trained.words)
    vectors = Input(_looked_up(g, trained.vectors, _numbered(g, "words", trained.vector_words)))
    points = [ord(letter) if len(letter) == 1 else -number - 1 for number, letter in enumerate(trained.letters)]
    letters = _looked_up(g, tagger["charmodel.char_emb.weight"], _numbered(g, "letters", points))

    start = [tagger[f"charmodel.charlstm_{state}_init"][0] for state in "hc"]
    states = _lstm(g, Input(letters), tagger, "charmodel.charlstm.lstm.{}_l0", *start)
    attention = g("Sigmoid", _linear(g, Input(states), tagger, "charmodel.char_attn"))
    running_sum = g("ReverseSequence", g("CumSum", g("Mul", states, attention), 0), "lengths")
    spelt = _linear(g, Input(g("Gather", running_sum, 0)), tagger, "trans_char")

    for_tagger = _looked_up(g, tagger["word_emb.weight"], known), _linear(g, vectors, tagger, "trans_pretrained"), spelt
    for_parser = [_looked_up(g, parser[f"{table}_emb.weight"], known) for table in ("word", "lemma")]
    for_parser.insert(0, _linear(g, vectors, parser, "trans_pretrained"))
    outputs = {"for_tagger": g("Concat", *for_tagger, axis=1), "for_parser": g("Concat", *for_parser, axis=1)}
    return g.model({"words": object, "letters": np.int64, "lengths": np.int64}, outputs)


def arcs_graph(g: Graph, trained: Trained) -> onnx.ModelProto:
    """From sentences that start with the root, to tags, the score of every arc, and the features that label one."""
    tagger, parser = trained.tagger, trained.parser
    rootless = g("Slice", "for_tagger", [1], [2**31], [0])
    states = _highway(g, rootless, g("Sub", "lengths", 1), tagger, "taggerlstm")
    hidden = g("Relu", _linear(g, states, tagger, "upos_hid"))
    tags = g("ArgMax", _linear(g, Input(hidden), tagger, "upos_clf"), axis=2, keepdims=0)
    tags = g("Pad", tags, [1, 0, 0, 0], ROOT_ID)

    inputs = g("Concat", "for_parser", _looked_up(g, parser["upos_emb.weight"], tags), axis=2)
    states = _highway(g, inputs, "lengths", parser, "parserlstm")
    dependent, head, as_dependent, as_head = (
        g("Relu", _linear(g, states, parser, f"{scorer}.{side}"))
        for scorer in ("unlabeled", "deprel")
        for side in ("W1", "W2")
    )
    # A term that is the same for every head of a word changes no tree, and is left out.
    form = parser["unlabeled.scorer.W_bilin.weight"][:, :-1, 0]
    halfway = g("Transpose", g.linear(Input(dependent), form[:-1], form[-1]), perm=[1, 0, 2])
    scores = g("MatMul", halfway, g("Transpose", head, perm=[1, 2, 0]))
    outputs = {"tags": _named(g, trained.tags, tags), "scores": scores, "as_dependent": as_dependent}
    inputs = {"for_tagger": np.float32, "for_parser": np.float32, "lengths": np.int64}
    return g.model(inputs, outputs | {"as_head": as_head})


def relations_graph(g: Graph, trained: Trained) -> onnx.ModelProto:
    """From the features of the two words of each arc to its relation."""
    form = trained.parser["deprel.scorer.W_bilin.weight"].transpose(1, 0, 2).copy()  # head, dependent, relation
    form[-1, -1] += trained.parser["deprel.scorer.W_bilin.bias"]
    halfway = g.linear(g.rounded("as_head", "as_head"), form[:-1].reshape(len(form) - 1, -1), form[-1].ravel())
    dependent = g("Unsqueeze", g("Pad", "as_dependent", [0, 0, 0, 1], np.float32(1)), [1])
    scores = g("Squeeze", g("MatMul", dependent, g("Reshape", halfway, [0, *form.shape[1:]])), [1])
    relations = _named(g, trained.relations[VOCAB_PREFIX_SIZE:], g("ArgMax", scores, axis=1, keepdims=0))
    return g.model({"as_dependent": np.float32, "as_head": np.float32}, {"relations": relations})


def _numbered(g: Graph, units: str, vocabulary: list[Any]) -> str:
    keys = {"keys_strings" if isinstance(vocabulary[0], str) else "keys_int64s": vocabulary}
    return g("ai.onnx.ml:LabelEncoder", units, values_int64s=range(len(vocabulary)), default_int64=UNK_ID, **keys)


def _named(g: Graph, names: list[str], numbers: str) -> str:
    return g("Gather", np.array(names, object), numbers)


def _looked_up(g: Graph, table: np.ndarray, numbers: str) -> str:
    """Training saved each table at half precision, so this loses nothing."""
    return g("Cast", g("Gather", table.astype(np.float16), numbers), to=onnx.TensorProto.FLOAT)


def _linear(g: Graph, x: Input, saved: Weights, name: str) -> str:
    weight = saved[f"{name}.weight"].T
    return g.linear(x, weight, saved.get(f"{name}.bias", np.zeros_like(weight[0])))


def _highway(g: Graph, states: str, lengths: str, saved: Weights, name: str) -> Input:
    """Stanza's highway LSTM. Each layer is both directions, and a gated share of its input."""
    hidden, cell = saved[f"{name}_h_init"], saved[f"{name}_c_init"]
    for layer in range(len(hidden) // 2):
        x, weights = g.rounded(states, f"{name} {layer}"), f"{name}.lstm.{layer}.lstm.{{}}_l0"
        forwards = _lstm(g, x, saved, weights, hidden[2 * layer], cell[2 * layer])
        turned = x._replace(name=g("ReverseSequence", x.name, lengths))
        if g.typical:
            turned = turned._replace(typical=g.typical[f"{name} {layer} turned"])
        g.watched[f"{name} {layer} turned"] = turned.name
        backwards = _lstm(g, turned, saved, weights + "_reverse", hidden[2 * layer + 1], cell[2 * layer + 1])
        gate = g("Sigmoid", _linear(g, x, saved, f"{name}.gate.{layer}"))
        carried = g("Mul", gate, g("Tanh", _linear(g, x, saved, f"{name}.highway.{layer}")))
        states = g("Add", g("Concat", forwards, g("ReverseSequence", backwards, lengths), axis=2), carried)
    return g.rounded(states, name)


def _lstm(g: Graph, x: Input, saved: Weights, weights: str, hidden: np.ndarray, cell: np.ndarray) -> str:
    """One direction. ONNX's own LSTM either multiplies floats, which is slow, or rounds to suit each batch."""
    weight = np.hstack([saved[weights.format("weight_ih")], saved[weights.format("weight_hh")]]).T
    bias = saved[weights.format("bias_ih")] + saved[weights.format("bias_hh")]
    last_hidden, last_cell, item = names = [next(g.names) for _ in range(3)]
    outer, g.nodes = g.nodes, []

    both = Input(last_hidden)
    if g.typical and x.steps is not None and x.typical is not None:
        step = np.float32(max(1, np.abs(hidden).max()) / LARGEST_INPUT)
        steps = np.r_[x.steps, np.full(hidden.size, step)]
        both = Input(g("QuantizeLinear", last_hidden, step, ZERO), steps, np.c_[x.typical, g.typical[weights]])
    both = both._replace(name=g("Concat", item, both.name, axis=1))
    enter, keep, candidate, show = map(g.linear, [both] * 4, np.hsplit(weight, 4), np.split(bias, 4))
    kept, entered = g("Mul", g("Sigmoid", keep), last_cell), g("Mul", g("Sigmoid", enter), g("Tanh", candidate))
    new_cell = g("Add", kept, entered)
    new_hidden = g("Mul", g("Sigmoid", show), g("Tanh", new_cell))
    results = [
        helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [None, hidden.size])
        for name in (new_hidden, new_cell, g("Identity", new_hidden), g("Identity", last_hidden))
    ]
    body, g.nodes = helper.make_graph(g.nodes, "step", untyped(*names), results[: 3 if g.typical else 4]), outer

    batch = g("Concat", g("Shape", x.name, start=1, end=2), [1], axis=0)
    start = g("Expand", hidden, batch), g("Expand", cell, batch)
    _, _, states, *earlier = g("Scan", *start, x.name, outputs=len(body.output), body=body, num_scan_inputs=1)
    if earlier:
        g.watched[weights] = earlier[0]
    return states


BUILDERS = {"words": words_graph, "arcs": arcs_graph, "relations": relations_graph}


class Watched(Networks):
    """Keeps the values that each graph gives after its usual outputs."""

    def __init__(self, folder: Path, labels: Mapping[str, list[str]]) -> None:
        super().__init__(folder)
        self.labels = labels
        self.seen: dict[str, list[np.ndarray]] = defaultdict(list)

    def run(self, graph: str, **inputs: np.ndarray) -> list[np.ndarray]:
        outputs = super().run(graph, **inputs)
        for label in reversed(self.labels[graph]):
            values = outputs.pop()
            self.seen[label].append(values.reshape(-1, values.shape[-1]))
        return outputs


def typical_values(trained: Trained, sentences: Iterable[list[str]]) -> dict[str, np.ndarray]:
    """What the products read while the unrounded networks parse these sentences."""
    labels, by_length = {}, defaultdict(list)
    for sentence in sentences:
        by_length[len(sentence)].append(sentence)
    with TemporaryDirectory() as folder:
        for name, build in BUILDERS.items():
            model = build(g := Graph(), trained)
            labels[name] = list(g.watched)
            model.graph.node.extend(helper.make_node("Identity", [g.watched[x]], [f"seen {x}"]) for x in labels[name])
            model.graph.output.extend(untyped(*(f"seen {label}" for label in labels[name])))
            onnx.save(model, Path(folder, f"{name}.onnx"))
        networks = Watched(Path(folder), labels)
    for equally_long in by_length.values():  # So that no value is of padding.
        networks(equally_long)
    return {label: np.vstack(values) for label, values in networks.seen.items()}


def export(folder: Path, out: Path, sentences: list[list[str]] | None = None) -> None:
    """Typical `sentences` set the rounding. Without them nothing is rounded, and the parses are exactly Stanza's."""
    trained = Trained(folder)
    typical = typical_values(trained, sentences) if sentences else None
    for name, build in BUILDERS.items():
        onnx.save(build(Graph(None if name == "words" else typical), trained), out / f"{name}.onnx")


def export_for_use(language: str, folder: Path | None = None) -> None:
    """Beside the files in `folder`, or else the bundled models into the package."""
    reviews = random.Random(0).sample(review_sentences(REVIEWS[language], language), TYPICAL_SENTENCES)
    out = folder or languages.folder(language) / "parser"
    export(folder or TRAINED / language, out, [[word.text for word in tree] for tree in reviews])


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("language", choices=REVIEWS)
    options.add_argument("--parser", type=Path, help="a folder that train_parser.py wrote; default: the bundled models")
    args = options.parse_args()
    export_for_use(args.language, args.parser)
