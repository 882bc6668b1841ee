"""Build an ONNX graph whose products are of floats, or of whole numbers with a rounding that is fixed beforehand."""

from collections.abc import Mapping
from itertools import count
from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx import helper, numpy_helper

# Weights keep to 7 bits. With 8, sums overflow on processors without VNNI, and results would differ between machines.
LARGEST_WEIGHT, LARGEST_INPUT, ZERO = 63, 127, np.uint8(128)
OPERATORS = {"": 18, "ai.onnx.ml": 2, "com.microsoft": 1}
IR_VERSION = 8  # Old enough for the oldest ONNX Runtime that the package allows.


class Input(NamedTuple):
    """What a product reads. If it is rounded to bytes, this has each feature's step, and typical unrounded values."""

    name: str
    steps: np.ndarray | None = None
    typical: np.ndarray | None = None


class Graph:
    """Without `typical` values it multiplies floats, and lists in `watched` the values that rounding needs to see."""

    def __init__(self, typical: Mapping[str, np.ndarray] | None = None) -> None:
        self.typical = typical
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []
        self.watched: dict[str, str] = {}
        self.names = (f"v{number}" for number in count())

    def __call__(self, operator: str, *inputs: Any, outputs: int = 1, **attributes: Any) -> Any:
        """Add a node. An input that is not a value's name is a constant."""
        domain, _, operator = operator.rpartition(":")
        given = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        names = [next(self.names) for _ in range(outputs)]
        self.nodes.append(helper.make_node(operator, given, names, domain=domain, **attributes))
        return names if outputs > 1 else names[0]

    def constant(self, value: Any) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value), next(self.names)))
        return self.constants[-1].name

    def rounded(self, value: str, label: str) -> Input:
        if self.typical is None:
            self.watched[label] = value
            return Input(value)
        steps = np.abs(self.typical[label]).max(0).clip(min=1e-3) / LARGEST_INPUT
        return Input(
            self("QuantizeLinear", self("Mul", value, 1 / steps), np.float32(1), ZERO), steps, self.typical[label]
        )

    def linear(self, x: Input, weight: np.ndarray, bias: np.ndarray) -> str:
        """`weight` has a row for each feature of `x`."""
        if x.steps is None or x.typical is None:
            return self("Add", self("MatMul", x.name, weight), bias)
        whole, scale = _whole_numbers(weight * x.steps[:, None], x.typical / x.steps)
        bias = bias + x.typical.mean(0) @ (weight - whole * scale / x.steps[:, None])
        arguments = whole, np.float32(1), scale, ZERO, np.int8(0), bias.astype(np.float32)
        return self("com.microsoft:MatMulIntegerToFloat", x.name, *arguments)

    def model(self, inputs: Mapping[str, type], outputs: Mapping[str, str]) -> onnx.ModelProto:
        """`inputs` has the type of each, and `outputs` the value that each is."""
        given = [
            helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), None)
            for name, kind in inputs.items()
        ]
        nodes = self.nodes + [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
        graph = helper.make_graph(nodes, "graph", given, untyped(*outputs), self.constants)
        versions = [helper.make_opsetid(*entry) for entry in OPERATORS.items()]
        return helper.make_model(graph, opset_imports=versions, ir_version=IR_VERSION)


def untyped(*names: str) -> list[onnx.ValueInfoProto]:
    return list(map(helper.make_empty_tensor_value_info, names))


def _whole_numbers(weight: np.ndarray, typical: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Round a row at a time, and let the later rows make up for its error, as GPTQ does (Frantar and others, 2023)."""
    scale = np.abs(weight).max(0).clip(min=1e-9) / LARGEST_WEIGHT
    covariance = np.cov(typical.T)
    covariance += 0.01 * covariance.diagonal().mean() * np.eye(len(weight))
    amends = np.linalg.cholesky(np.linalg.inv(covariance))
    wanted = (weight / scale).astype(float)
    for row in range(len(wanted)):
        error = wanted[row] - wanted[row].round().clip(-LARGEST_WEIGHT, LARGEST_WEIGHT)
        wanted[row:] -= np.outer(amends[row:, row] / amends[row, row], error)
    return wanted.round().astype(np.int8), scale.astype(np.float32)
