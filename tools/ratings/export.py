"""Write the trained network as whole numbers: an ONNX graph of its layers, and an npz file of its words."""

import copy
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import torch
from network import HEADS, WIDTH, Network
from tagger import THEME_SIZE
from torch import Tensor, nn
from torch.nn.functional import gelu
from vocabulary import Vocabulary

# Weights keep to 7 bits. With 8, sums overflow on processors without VNNI, and results would differ between machines.
LARGEST_WEIGHT = 63
GIST_SHARE = 0.3  # Of the cosine between two opinions' themes.


class IntegerProduct(torch.autograd.Function):
    """Stands for ONNX Runtime's operator. torch only traces it, and so needs only the shape of its result."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, step: Tensor, zero: Tensor, weight: Tensor, scale: Tensor, bias: Tensor) -> Tensor:
        return x @ weight.float() * scale + bias

    @staticmethod
    def symbolic(graph: Any, x: Any, step: Any, zero: Any, weight: Any, scale: Any, bias: Any) -> Any:
        whole = graph.op("QuantizeLinear", x, step, zero)
        no_shift = graph.op("Constant", value_t=torch.tensor(0, dtype=torch.int8))
        product = graph.op("com.microsoft::MatMulIntegerToFloat", whole, weight, step, scale, zero, no_shift, bias)
        return product.setType(x.type().with_sizes([None, None, weight.type().sizes()[1]]))


class IntegerLinear(nn.Module):
    """A linear layer whose rounding is fixed beforehand, so that a sentence's result never depends on its batch."""

    def __init__(self, linear: nn.Linear, inputs: Tensor) -> None:
        super().__init__()
        weight = linear.weight.detach().T
        # A few inputs are far larger than the rest. Shrinking them, and growing their weights, spares both.
        self.shrink = (weight.abs().amax(1) / inputs.abs().amax(0).clamp(min=1e-3)).sqrt()
        low, high = (inputs * self.shrink).aminmax()
        self.step = (high - low) / 255
        self.zero = (-low / self.step).round().to(torch.uint8)
        weight = weight / self.shrink[:, None]
        self.scale = weight.abs().amax(0) / LARGEST_WEIGHT
        self.weight = (weight / self.scale).round().to(torch.int8).contiguous()
        lost = (inputs.mean(0) * self.shrink) @ (weight - self.weight * self.scale)
        self.bias = linear.bias.detach() + lost

    def forward(self, x: Tensor) -> Tensor:
        return IntegerProduct.apply(x * self.shrink, self.step, self.zero, self.weight, self.scale, self.bias)

    def thirds(self, x: Tensor) -> list[Tensor]:
        """Three products are quicker than one that is then copied apart."""
        parts = (map(torch.tensor, np.split(each.numpy(), 3, -1)) for each in (self.weight, self.scale, self.bias))
        shrunk = x * self.shrink
        return [IntegerProduct.apply(shrunk, self.step, self.zero, *third) for third in zip(*parts, strict=True)]


class Graph(nn.Module):
    """From a batch of embedded sentences to what `commtrust.ratings.model` reads of each piece."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, embedded: Tensor) -> tuple[Tensor, Tensor]:
        # `Network.encode` with pieces on the first axis, which lets ONNX Runtime read each head where it lies.
        states = self.network.norm(embedded + self.network.places[: embedded.size(1)]).transpose(0, 1)
        for layer in self.network.layers:
            states = self.through(layer, states)
        said = self.network.heads(states.transpose(0, 1))
        log_odds = torch.cat([said.strengths, said.verdict, said.name, said.aspect], dim=2)
        scores = said.signs.softmax(2)[..., 1:], log_odds.sigmoid()
        theme = [(1 - GIST_SHARE) ** 0.5 * said.theme, GIST_SHARE**0.5 * said.gist]
        return torch.cat(scores, dim=2), torch.cat([said.vector, *theme], dim=2)

    @staticmethod
    def through(layer: Any, states: Tensor) -> Tensor:
        query, key, value = (part.flatten(1).unflatten(1, (-1, WIDTH // HEADS)) for part in layer.qkv.thirds(states))
        scores = query.permute(1, 0, 2) @ key.permute(1, 2, 0) * (WIDTH // HEADS) ** -0.5
        heard = (scores.softmax(2) @ value.permute(1, 0, 2)).transpose(0, 1).reshape_as(states)
        states = layer.norm_1(states + layer.mix(heard))
        return layer.norm_2(states + layer.narrow(gelu(layer.widen(states))))


@torch.no_grad()
def write(network: Network, vocabulary: Vocabulary, typical: list[Tensor], folder: Path) -> None:
    """`typical` holds batches of pieces, which set the range of each layer's inputs."""
    network = copy.deepcopy(network).eval()
    linears = {name: part for name, part in network.named_modules() if isinstance(part, nn.Linear)}
    linears = {name: part for name, part in linears.items() if part.out_features >= THEME_SIZE}  # The rest are tiny.
    inputs: dict[nn.Module, list[Tensor]] = {linear: [] for linear in linears.values()}
    for linear in linears.values():
        linear.register_forward_pre_hook(lambda part, given: inputs[part].append(given[0].flatten(0, 1)))
    for pieces in typical:
        network.heads(network.encode(network.pieces(pieces)))
    for name, linear in linears.items():
        network.set_submodule(name, IntegerLinear(linear, torch.cat(inputs[linear])))

    folder.mkdir(exist_ok=True)
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            Graph(network),
            (torch.zeros(2, 5, WIDTH),),
            folder / "network.onnx",
            input_names=["embedded"],
            output_names=["scores", "vectors"],
            dynamic_axes={"embedded": {0: "sentence", 1: "piece"}},
            opset_version=20,
            dynamo=False,
        )
    embeddings = network.pieces.weight.numpy()
    scales = np.abs(embeddings).max(axis=1, keepdims=True) / 127
    np.savez_compressed(
        folder / "words.npz",
        words=np.frombuffer("\n".join(vocabulary.words).encode(), np.uint8),
        embeddings=(embeddings / scales).round().astype(np.int8),
        scales=scales,
        meanings=(vocabulary.meanings * 127).round().astype(np.int8),
    )
