"""Converts a DeBERTa v3 base model from safetensors to an ONNX graph with 8-bit weights.

The graph reads one pair at a time. It ends before the last layer, which keeps little more than
the verdict on everyday sentences; the layers before it tell far more about two requirements.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontogen.language.encoder_conversion import drop_other_scripts

GRAPH = "model.onnx"
HEADS, _HEAD_SIZE = 12, 64
# The row of the relative embeddings that stands for a distance of zero.
SPAN = 256
_LAYERS, _LAYERS_READ = 11, 2
_EPSILON = 1e-7
_CONTRIBUTED = "com.microsoft"

_Operand = str | NDArray[Any]


def convert_inference_model(files: Sequence[Path], folder: Path) -> None:
    from safetensors.numpy import load_file

    tokenizer_file, weights_file = files
    tokenizer = json.loads(tokenizer_file.read_bytes())
    # The tokens that were added after the vocabulary, such as [MASK], serve training alone.
    size = len(tokenizer["model"]["vocab"])
    tokenizer["added_tokens"] = [token for token in tokenizer["added_tokens"] if token["id"] < size]
    graph = _Graph(load_file(weights_file))
    states = [graph.embedded(drop_other_scripts(tokenizer))]
    for number in range(_LAYERS):
        states.append(graph.layer(states[-1], f"encoder.layer.{number}"))
    read = graph.apply("Concat", *states[-_LAYERS_READ:], axis=1)
    graph.save(graph.apply("ReduceMean", read, axes=[0], keepdims=0), folder / GRAPH)
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer), "utf-8")


class _Graph:
    def __init__(self, weights: dict[str, NDArray[Any]]) -> None:
        self._weights = weights
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        relative = self._weight("encoder.rel_embeddings.weight")
        relative -= relative.mean(axis=1, keepdims=True)
        relative /= np.sqrt(relative.var(axis=1, keepdims=True) + _EPSILON)
        scale, shift = (self._weight(f"encoder.LayerNorm.{kind}") for kind in ("weight", "bias"))
        self._relative = relative * scale + shift
        self._reversed = self.apply("Transpose", "distances", perm=[0, 2, 1])

    def apply(self, operator: str, *operands: _Operand, **attributes: Any) -> str:
        from onnx import helper, numpy_helper

        names = [
            o if isinstance(o, str) else f"{len(self._nodes)}.{n}" for n, o in enumerate(operands)
        ]
        for name, operand in zip(names, operands, strict=True):
            if not isinstance(operand, str):
                self._constants.append(numpy_helper.from_array(operand, name))
        result = str(len(self._nodes))
        self._nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def embedded(self, kept: list[int]) -> str:
        from onnx import TensorProto

        table = self._weights["deberta.embeddings.word_embeddings.weight"][kept]
        rows = self.apply("Gather", table.astype(np.float16), "tokens")
        return self._normed(self.apply("Cast", rows, to=TensorProto.FLOAT), "embeddings")

    def layer(self, state: str, name: str) -> str:
        def added(change: str, state: str, name: str) -> str:
            return self._normed(
                self.apply("Add", self._linear(change, f"{name}.dense"), state), name
            )

        state = added(
            self._attention(state, f"{name}.attention.self"), state, f"{name}.attention.output"
        )
        inner = self.apply(
            "Gelu", self._linear(state, f"{name}.intermediate.dense"), domain=_CONTRIBUTED
        )
        return added(inner, state, f"{name}.output")

    def save(self, result: str, path: Path) -> None:
        from onnx import TensorProto, helper

        shapes: dict[str, list[str | int]] = {
            "tokens": ["length"],
            "nearest": [1],
            "farthest": [1],
            "distances": [HEADS, "length", "length"],
        }
        inputs = [helper.make_tensor_value_info(n, TensorProto.INT64, s) for n, s in shapes.items()]
        output = helper.make_tensor_value_info(result, TensorProto.FLOAT, ["size"])
        graph = helper.make_graph(self._nodes, "pair", inputs, [output], self._constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIBUTED, 1)]
        model = helper.make_model(graph, opset_imports=operators, ir_version=8)
        path.write_bytes(model.SerializeToString())

    def _attention(self, state: str, name: str) -> str:
        """Content attends to content and to distance, and distance to content."""
        apply = self.apply
        query, key, value = (
            self._by_head(self._linear(state, f"{name}.{role}_proj"))
            for role in ("query", "key", "value")
        )
        to_content = apply("MatMul", query, apply("Transpose", key, perm=[0, 2, 1]))
        to_distance = self._by_distance(query, f"{name}.key_proj", "distances")
        from_distance = self._by_distance(key, f"{name}.query_proj", self._reversed)
        scores = apply("Add", to_content, to_distance)
        scores = apply("Add", scores, apply("Transpose", from_distance, perm=[0, 2, 1]))
        scaled = apply("Mul", scores, np.array((3 * _HEAD_SIZE) ** -0.5, np.float32))
        mixed = apply("MatMul", apply("Softmax", scaled, axis=-1), value)
        width = np.array([-1, HEADS * _HEAD_SIZE], np.int64)
        return apply("Reshape", apply("Transpose", mixed, perm=[1, 0, 2]), width)

    def _by_head(self, state: str) -> str:
        heads = self.apply("Reshape", state, np.array([-1, HEADS, _HEAD_SIZE], np.int64))
        return self.apply("Transpose", heads, perm=[1, 0, 2])

    def _by_distance(self, content: str, projection: str, distances: str) -> str:
        weight, bias = (self._weight(f"{projection}.{kind}") for kind in ("weight", "bias"))
        table = (self._relative @ weight.T + bias).reshape(-1, HEADS, _HEAD_SIZE).transpose(1, 2, 0)
        needed = self.apply("Slice", table, "nearest", "farthest", np.array([2], np.int64))
        return self.apply(
            "GatherElements", self.apply("MatMul", content, needed), distances, axis=2
        )

    def _linear(self, state: str, name: str) -> str:
        """Each token is scaled alone, since a few huge values would round all others to zero."""
        weight = self._weight(f"{name}.weight")
        steps = np.abs(weight).max(axis=1) / 127
        largest = self.apply("ReduceMax", self.apply("Abs", state), axes=[1])
        product = self.apply(
            "DynamicQuantizeMatMul",
            self.apply("Div", state, largest),
            np.rint(weight.T / steps).astype(np.int8),
            steps,
            domain=_CONTRIBUTED,
        )
        return self.apply("Add", self.apply("Mul", product, largest), self._weight(f"{name}.bias"))

    def _normed(self, state: str, name: str) -> str:
        scale, shift = (self._weight(f"{name}.LayerNorm.{kind}") for kind in ("weight", "bias"))
        return self.apply("LayerNormalization", state, scale, shift, epsilon=_EPSILON)

    def _weight(self, name: str) -> NDArray[np.float32]:
        return self._weights[f"deberta.{name}"].astype(np.float32)
