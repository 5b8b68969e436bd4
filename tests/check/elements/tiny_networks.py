# SPDX-License-Identifier: LGPL-2.1-or-later
"""Fills the cache folder that is its argument with small networks, sound and faulty."""

import sys
from pathlib import Path

import numpy as np
import onnx
from graph import INPUT, Graph, floats, integers

FOLDER = Path(sys.argv[1]) / "gst-novelty" / "networks"


def save(name: str, seed: int = 0, shape: tuple[int, ...] = ()) -> None:
    g = Graph({})
    kernel = np.random.default_rng(seed).normal(size=(64, 3, 1, 1)).astype(np.float32)
    colours = g.op("AveragePool", INPUT, kernel_shape=[8, 8], strides=[8, 8])
    planes = g.op("Conv", colours, kernel)
    patches = g.op("Transpose", g.op("Reshape", planes, integers(1, 64, -1)), perm=[0, 2, 1])
    outputs = {
        "planes": planes,
        "tokens": g.op("Concat", np.ones((1, 1, 64), np.float32), patches, axis=1),
        "colour": g.op("Flatten", g.op("GlobalAveragePool", colours)),
        "infinite": g.op("Div", planes, floats(0)),
        "integers": g.op("Cast", planes, to=onnx.TensorProto.INT32),
        "flat": g.op("Reshape", planes, integers(-1)),
    }
    path = FOLDER / f"{name}.onnx"
    g.save(path, outputs, cell=8)

    model = onnx.load(str(path))
    integral = model.graph.output[list(outputs).index("integers")]
    integral.type.tensor_type.elem_type = onnx.TensorProto.INT32
    dimensions = model.graph.input[0].type.tensor_type.shape.dim
    for dimension, size in zip(dimensions, shape, strict=False):
        dimension.dim_value = size
    onnx.save(model, str(path))


FOLDER.mkdir(parents=True, exist_ok=True)
for same in ("resnet18-grid", "dinov2-small"):
    save(same)
save("other", seed=1)
save("fixed", shape=(1, 3, 32, 32))
save("batch", shape=(4, 3, 32, 32))
(FOLDER / "junk.onnx").write_text("not a network")
