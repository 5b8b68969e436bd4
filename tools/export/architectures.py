# SPDX-License-Identifier: LGPL-2.1-or-later
"""The networks' layers, under the names that timm and Transformers give their weights."""

import math

import numpy as np
from graph import INPUT, Array, Graph, floats, integers


def convolve(g: Graph, x: str, weights: list[Array], stride: int = 1) -> str:
    return g.op("Conv", x, *weights, strides=[stride] * 2, pads=[weights[0].shape[-1] // 2] * 4)


def vgg16(g: Graph) -> str:
    """The 13th convolution, after its ReLU."""
    x = INPUT
    for index in (0, 2, 5, 7, 10, 12, 14, 17, 19, 21, 24, 26, 28):
        if index in (5, 10, 17, 24):
            x = g.op("MaxPool", x, kernel_shape=[2, 2], strides=[2, 2])
        x = g.op("Relu", convolve(g, x, g.layer(f"features.{index}")))
    return x


def resnet(g: Graph, stages: int) -> list[str]:
    """The output of each stage, for basic and bottleneck blocks alike."""

    def unit(x: str, conv: str, norm: str, stride: int) -> str:
        statistics = g.layer(norm, "weight", "bias", "running_mean", "running_var")
        convolved = convolve(g, x, g.layer(conv, "weight"), stride)
        return g.op("BatchNormalization", convolved, *statistics)

    def block(x: str, name: str, stride: int) -> str:
        depth = 3 if f"{name}.conv3.weight" in g.weights else 2
        y = x
        for n in range(1, depth + 1):
            y = unit(y, f"{name}.conv{n}", f"{name}.bn{n}", stride if n == depth - 1 else 1)
            y = g.op("Relu", y) if n < depth else y
        if f"{name}.downsample.0.weight" in g.weights:
            x = unit(x, f"{name}.downsample.0", f"{name}.downsample.1", stride)
        return g.op("Relu", g.op("Add", x, y))

    x = g.op("Relu", unit(INPUT, "conv1", "bn1", 2))
    x = g.op("MaxPool", x, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    outputs = []
    for stage in range(1, stages + 1):
        n = 0
        while f"layer{stage}.{n}.conv1.weight" in g.weights:
            x = block(x, f"layer{stage}.{n}", 2 if stage > 1 and n == 0 else 1)
            n += 1
        outputs.append(x)
    return outputs


class Dinov2:
    """A vision transformer for pictures of any size. `tokens` are those after `blocks`."""

    HEAD = 64

    def __init__(self, g: Graph, blocks: int) -> None:
        self.g = g
        kernel, bias = g.layer("embeddings.patch_embeddings.projection")
        self.patch = kernel.shape[-1]
        patches = g.op("Conv", INPUT, kernel, bias, strides=kernel.shape[2:])
        self.shape = g.op("Shape", patches)

        learnt = g.weights["embeddings.position_embeddings"][0]
        side = math.isqrt(len(learnt) - 1)
        square = learnt[1:].T.reshape(1, -1, side, side)
        positions = g.op("Resize", square, "", "", self.shape, mode="cubic")
        rows = g.op("Reshape", g.op("Add", patches, positions), integers(len(bias), -1))
        first = g.weights["embeddings.cls_token"][0] + learnt[0]
        self.tokens = g.op("Concat", first, g.op("Transpose", rows), axis=0)
        for index in range(blocks):
            self.add_block(index)

    def linear(self, x: str, name: str, gain: Array | float = 1) -> str:
        weight, bias = self.g.layer(name)
        return self.g.op("Add", self.g.op("MatMul", x, weight.T * gain), bias * gain)

    def normalised(self, name: str) -> str:
        return self.g.op("LayerNormalization", self.tokens, *self.g.layer(name), epsilon=1e-6)

    def attend(self, name: str) -> str:
        g, x = self.g, self.normalised(f"{name}.norm1")

        def heads(part: str, order: list[int], gain: float = 1) -> str:
            y = self.linear(x, f"{name}.attention.attention.{part}", gain)
            return g.op("Transpose", g.op("Reshape", y, integers(0, -1, self.HEAD)), perm=order)

        query = heads("query", [1, 0, 2], self.HEAD**-0.5)
        attention = g.op("Softmax", g.op("MatMul", query, heads("key", [1, 2, 0])))
        mixed = g.op("MatMul", attention, heads("value", [1, 0, 2]))
        return g.op("Reshape", g.op("Transpose", mixed, perm=[1, 0, 2]), integers(0, -1))

    def expand(self, name: str) -> str:
        g = self.g
        x = self.linear(self.normalised(f"{name}.norm2"), f"{name}.mlp.fc1")
        # The exact GELU, in the form that ONNX Runtime fuses.
        erf = g.op("Erf", g.op("Div", x, floats(math.sqrt(2)).reshape(())))
        gate = g.op("Add", erf, floats(1).reshape(()))
        return g.op("Mul", g.op("Mul", x, gate), floats(0.5).reshape(()))

    def add_block(self, index: int) -> None:
        name = f"encoder.layer.{index}"
        for n, branch, last in (
            (1, self.attend, "attention.output.dense"),
            (2, self.expand, "mlp.fc2"),
        ):
            gain = self.g.weights[f"{name}.layer_scale{n}.lambda1"]
            change = self.linear(branch(name), f"{name}.{last}", gain)
            self.tokens = self.g.op("Add", self.tokens, change)

    def as_map(self, tokens: str) -> str:
        """The patches' tokens, laid out as a convolution's output."""
        patches = self.g.op("Slice", tokens, integers(1), integers(np.iinfo(np.int64).max))
        return self.g.op("Reshape", self.g.op("Transpose", patches), self.shape)
