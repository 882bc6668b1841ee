"""Teach the bundled model themes and rare kinds of wording, without rebuilding it: python tools/ratings/refine.py

This is the last step of `rebuild.py`. It needs the `learn` extra, and downloads MiniLM and the public data.
"""

import random
from collections.abc import Iterator
from pathlib import Path

import export
import labelled
import numpy as np
import onnx
import teacher
import themed
import torch
import training
import unlabelled
import warmth
from labelled import Sentence
from network import Network
from onnx.numpy_helper import to_array
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel
from vocabulary import Vocabulary

from commtrust.ratings import model
from commtrust.ratings.learned import THRESHOLD

SELF_TAUGHT = 25_000  # Unlabelled sentences on which the network is held to what it said before.


def restored(folder: Path) -> tuple[Network, Vocabulary]:
    """The network that `export.write` wrote, as near as its rounding allows."""
    with np.load(folder / "words.npz") as arrays:
        words = arrays["words"].tobytes().decode().split("\n")
        vocabulary = Vocabulary(words, arrays["embeddings"] * arrays["scales"], arrays["meanings"] / 127)
    torch.manual_seed(0)
    network = Network(torch.tensor(vocabulary.embeddings), model.lexis().spell)
    graph = onnx.load(folder / "network.onnx").graph
    values = {each.name: torch.tensor(to_array(each)) for each in graph.initializer}
    values |= {n.output[0]: torch.tensor(to_array(n.attribute[0].t)) for n in graph.node if n.op_type == "Constant"}
    for name, weight in network.named_parameters():
        weight.data = values.get(f"network.{name}", weight.data)

    nodes = {node.output[0]: node for node in graph.node}
    products: dict[str, list[Tensor]] = {}  # By input: each weight, with its bias as a last row.
    for node in graph.node:
        if node.op_type == "MatMulIntegerToFloat":
            shrinking = nodes[nodes[node.input[0]].input[0]]
            weight = values[node.input[1]] * values[node.input[3]] * values[shrinking.input[1]][:, None]
            products.setdefault(shrinking.name, []).append(torch.vstack([weight, values[node.input[6]]]))
        elif node.op_type == "MatMul" and node.name.startswith("/heads/"):
            network.get_parameter(f"heads.{node.name.split('/')[2]}.weight").data = values[node.input[1]].T.contiguous()
    names = [f"layers.{n}.{part}" for n in range(len(network.layers)) for part in ("qkv", "mix", "widen", "narrow")]
    for name, parts in zip([*names, "heads.vector", "heads.theme", "heads.gist"], products.values(), strict=False):
        weight, bias = torch.hstack(parts)[:-1], torch.hstack(parts)[-1]
        linear = nn.Linear(*weight.shape)
        linear.weight.data, linear.bias.data = weight.T.contiguous(), bias
        network.set_submodule(name, linear)
    return network.eval(), vocabulary


def lessons(network: Network, sentences: list[Sentence]) -> list[Sentence]:
    """The labelled sentences with their gists and fitted strengths, and others with what the network says today."""
    draw = random.Random(0)
    usable = [each for each in sentences if not training.is_held_out(each)]
    usable = [each._replace(source="themed") if any(o.theme for o in each.opinions) else each for each in usable]
    chosen = list(_with_strengths(network, [each for each in usable if training.THEMES.shares.get(each.source, 1)]))
    english = [each for each in chosen if each.opinions and each.language == "en"]
    rest = [each for each in chosen if not (each.opinions and each.language == "en")]
    others = draw.sample(unlabelled.sentences(sentences, insurers=False), SELF_TAUGHT) + labelled.names()
    taught = (each._replace(stars=np.nan) for each in teacher.label(network, others))
    return [*themed.with_gists(training.batches(english, network.spell, draw)), *rest, *taught]


def _with_strengths(network: Network, sentences: list[Sentence]) -> Iterator[Sentence]:
    """Where the network already finds a labelled opinion, its own strength stands for the label's grade."""
    yield from (each for each in sentences if not each.opinions)
    for sentence in teacher.label(network, [each for each in sentences if each.opinions]):
        said = torch.tensor(sentence.taught).float()
        signs, strengths = said[:, :3].softmax(1)[:, 1:], said[:, 3:5].sigmoid()
        opinions = []
        for opinion in sentence.opinions:
            column = 0 if opinion.sign > 0 else 1
            at = opinion.start + int(signs[opinion.start : opinion.end, column].argmax())
            is_found = signs[at, column] > THRESHOLD
            opinions.append(opinion._replace(strength=float(strengths[at, column])) if is_found else opinion)
        yield sentence._replace(opinions=opinions, taught=None)


def finish(network: Network, words: Vocabulary, sentences: list[Sentence]) -> None:
    """Write the weights, fit the strengths to stars through the network as written, and write them again."""
    batches = training.typical(sentences, model.lexis())
    export.write(network, words, batches, model.FOLDER)

    reader, reviews = warmth.Reader(model.FOLDER), warmth.starred_reviews()
    found, graded = reader.reviews(reviews["comment"]), reader.graded(sentences)
    strengths = network.heads.strengths
    start = torch.cat([strengths.weight.T, strengths.bias[None]]).detach()
    print("Hotels, cross-validated:", warmth.cross_validate(start, found, reviews, graded))
    head = warmth.fit(start, found, reviews, graded)
    strengths.weight.data, strengths.bias.data = head[:-1].T.contiguous(), head[-1]
    export.write(network, words, batches, model.FOLDER)


def main() -> None:
    network, vocabulary = restored(model.FOLDER)
    sentences = labelled.sentences()
    taught = lessons(network, sentences)
    themes, averaged = themed.Themes(taught), AveragedModel(network)
    for plan in (training.THEMES, training.SETTLING):
        training.train(network, taught, model.lexis(), plan, themes)
        averaged.update_parameters(network)  # The mean of the rounds' weights is steadier than the last.
    network.load_state_dict(averaged.module.state_dict())
    finish(network, vocabulary, sentences)


if __name__ == "__main__":
    main()
