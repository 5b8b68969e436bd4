# SPDX-License-Identifier: LGPL-2.1-or-later
"""Builds an ONNX graph round the weights of a safetensors file."""

import json
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

Array: TypeAlias = NDArray[Any]
Weights = dict[str, Array]

INPUT = "image"


def read_weights(path: Path) -> Weights:
    """Maps the 32-bit tensors of a safetensors file, which are all that we use."""
    data = np.memmap(path, np.uint8, "r")
    start = 8 + int(data[:8].view("<u8")[0])
    return {
        name: data[start:][slice(*entry["data_offsets"])].view("<f4").reshape(entry["shape"])
        for name, entry in json.loads(data[8:start].tobytes()).items()
        if entry.get("dtype") == "F32"
    }


class Graph:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def constant(self, value: Array) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(value, name))
        return name

    def op(self, kind: str, *inputs: str | Array, **attributes: Any) -> str:
        """Adds a node, and returns the name of its output."""
        names = [i if isinstance(i, str) else self.constant(i) for i in inputs]
        output = f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def layer(self, name: str, *parts: str) -> list[Array]:
        return [self.weights[f"{name}.{part}"] for part in parts or ("weight", "bias")]

    def save(self, path: Path, outputs: dict[str, str], **hints: int) -> None:
        def declare(name: str, shape: list[int | str] | None) -> Any:
            return helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)

        renames = [helper.make_node("Identity", [node], [name]) for name, node in outputs.items()]
        graph = helper.make_graph(
            self.nodes + renames,
            "gst-novelty",
            [declare(INPUT, [1, 3, "height", "width"])],
            [declare(name, None) for name in outputs],
            self.constants,
        )
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
        helper.set_model_props(model, {key: str(hint) for key, hint in hints.items()})
        onnx.save(model, str(path))


def integers(*values: int) -> Array:
    return np.array(values, np.int64)


def floats(*values: float) -> Array:
    return np.array(values, np.float32)
