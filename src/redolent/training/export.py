"""The student as two int8 ONNX graphs, written directly in ONNX Runtime's fused operators.

Each graph takes one sentence. That needs no padding, and keeps the dynamic scaling of activations
from letting one sentence's scores depend on another's.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from redolent.layers.labels import WINDOW
from redolent.training.lessons import Array
from redolent.training.network import Network, SentenceHead

_FUSED = {"DynamicQuantizeMatMul", "Gelu", "MultiHeadAttention"}
# Processors without VNNI add byte products in 16 bits, which full 8-bit weights overflow.
_WEIGHT_RANGE = 63


def _array(tensor: Tensor) -> Array:
    return tensor.detach().float().cpu().numpy()


def _quantised(rows: Array, largest: int) -> tuple[Array, Array]:
    scales = np.maximum(np.abs(rows).max(1), 1e-8) / largest
    return np.round(rows / scales[:, None]).astype(np.int8), scales.astype(np.float32)


class Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: str | Array, **attributes: Any) -> str:
        names = []
        for given in inputs:
            if not isinstance(given, str):
                self.constants.append(numpy_helper.from_array(given, f"c{len(self.constants)}"))
            names.append(given if isinstance(given, str) else self.constants[-1].name)
        output = f"t{len(self.nodes)}"
        domain = "com.microsoft" if kind in _FUSED else ""
        self.nodes.append(helper.make_node(kind, names, [output], domain=domain, **attributes))
        return output

    def linear(self, x: str, layer: nn.Linear) -> str:
        weight, bias = _array(layer.weight), _array(layer.bias)
        if len(weight) < 32:  # So few outputs cost nothing in full precision.
            return self.op("Add", self.op("MatMul", x, weight.T), bias)
        rows, scales = _quantised(weight, _WEIGHT_RANGE)
        return self.op("DynamicQuantizeMatMul", x, rows.T, scales, "", bias)

    def add_and_normalise(self, x: str, skip: str, norm: nn.LayerNorm) -> str:
        scale, shift = _array(norm.weight), _array(norm.bias)
        total = self.op("Add", x, skip)
        return self.op("LayerNormalization", total, scale, shift, epsilon=norm.eps)

    def embed(self, ids: str, embeddings: Any) -> str:
        rows, scales = _quantised(_array(embeddings.word_embeddings.weight), 127)
        words = self.op("Cast", self.op("Gather", rows, ids), to=TensorProto.FLOAT)
        words = self.op("Mul", words, self.op("Gather", scales[:, None], ids))
        table = embeddings.position_embeddings.weight + embeddings.token_type_embeddings.weight[0]
        length = self.op("Shape", ids, start=1)
        places = self.op("Slice", _array(table[None, :WINDOW]), _ints(0), length, _ints(1))
        return self.add_and_normalise(words, places, embeddings.LayerNorm)

    def encode(self, x: str, layers: Any) -> str:
        for layer in layers:
            own, merge = layer.attention.self, layer.attention.output
            parts = (self.linear(x, part) for part in (own.query, own.key, own.value))
            seen = self.op("MultiHeadAttention", *parts, num_heads=own.num_attention_heads)
            x = self.add_and_normalise(self.linear(seen, merge.dense), x, merge.LayerNorm)
            wide = self.op("Gelu", self.linear(x, layer.intermediate.dense))
            narrow = self.linear(wide, layer.output.dense)
            x = self.add_and_normalise(narrow, x, layer.output.LayerNorm)
        return x

    def head(self, x: str, head: SentenceHead) -> str:
        weights = self.op("Transpose", self.linear(x, head.attention), perm=[0, 2, 1])
        pooled = self.op("Flatten", self.op("MatMul", self.op("Softmax", weights), x))
        return self.linear(self.op("Gelu", self.linear(pooled, head.hidden)), head.output)

    def columns(self, x: str, start: int, end: int) -> str:
        return self.op("Slice", x, _ints(start), _ints(end), _ints(1))

    def save(self, path: Path, given: onnx.ValueInfoProto, **outputs: str) -> None:
        self.nodes += [helper.make_node("Identity", [x], [name]) for name, x in outputs.items()]
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self.nodes, path.stem, [given], results, self.constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=8), path)


def _ints(value: int) -> Array:
    return np.array([value], np.int64)


def export(student: Network, folder: Path) -> None:
    """Write trunk.onnx, which reads every sentence, and smell.onnx, which goes on from it."""
    layers = student.encoder.encoder.layer
    trunk = Graph()
    states = trunk.embed("ids", student.encoder.embeddings)
    states = trunk.encode(states, layers[: student.trunk_layers])
    first_look = trunk.head(states, student.first_look)
    mean = trunk.op("ReduceMean", states, axes=[1], keepdims=0)
    trunk.save(
        folder / "trunk.onnx",
        helper.make_tensor_value_info("ids", TensorProto.INT64, [1, "tokens"]),
        gate=trunk.op("Sigmoid", trunk.columns(first_look, 0, 1)),
        emotion=trunk.op("Softmax", trunk.columns(first_look, 1, 2**31)),
        vector=trunk.op("LpNormalization", trunk.linear(mean, student.general)),
        states=states,
    )
    branch = Graph()
    states = branch.encode("states", layers[student.trunk_layers :])
    width = student.encoder.config.hidden_size
    branch.save(
        folder / "smell.onnx",
        helper.make_tensor_value_info("states", TensorProto.FLOAT, [1, "tokens", width]),
        smell=branch.op("Sigmoid", branch.head(states, student.smell)),
        noun=branch.op("Sigmoid", branch.linear(states, student.noun)),
        roles=branch.op("Sigmoid", branch.linear(states, student.roles)),
    )
