# SPDX-License-Identifier: LGPL-2.1-or-later
"""Converts the weights of a network in the catalogue to an ONNX file.

usage: export.py NAME WEIGHTS.safetensors OUTPUT.onnx
       export.py --check
"""

import sys
from pathlib import Path

from architectures import Dinov2, resnet, vgg16
from graph import Graph, floats, integers, read_weights

# The weight of the finer stage in a grid's features, against 1 for the deeper.
FINE_WEIGHT = 0.5


def standardise(g: Graph, x: str) -> str:
    """Gives each position's vector a mean of 0 and a length of 1."""
    centred = g.op("Sub", x, g.op("ReduceMean", x, axes=[1]))
    return g.op("LpNormalization", centred, axis=1)


def join_stages(g: Graph, fine: str, deep: str) -> str:
    size = g.op("Slice", g.op("Shape", fine), integers(2), integers(4))
    start = g.op("Slice", g.op("Shape", deep), integers(0), integers(2))
    shape = g.op("Concat", start, size, axis=0)
    enlarged = g.op("Resize", standardise(g, deep), "", "", shape, mode="nearest")
    return g.op("Concat", g.op("Mul", standardise(g, fine), floats(FINE_WEIGHT)), enlarged, axis=1)


def export(name: str, g: Graph, path: Path) -> None:
    if name == "resnet18-grid":
        _, fine, deep = resnet(g, stages=3)
        g.save(path, {"features": join_stages(g, fine, deep)})
    elif name == "dinov2-small":
        dino = Dinov2(g, blocks=12)
        tokens = dino.normalised("layernorm")
        first = g.op("Slice", tokens, integers(0), integers(1))
        g.save(path, {"features": dino.as_map(tokens), "embedding": first}, cell=dino.patch)
    elif name == "vgg16":
        g.save(path, {"features": vgg16(g)})
    else:
        *earlier, last = resnet(g, stages=4)
        g.save(path, {"features": last} | {f"layer{n}": x for n, x in enumerate(earlier, 1)})


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--check"]:
            pass
        case [name, weights, output]:
            export(name, Graph(read_weights(Path(weights))), Path(output))
        case _:
            sys.exit(__doc__)
