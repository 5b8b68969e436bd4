# SPDX-License-Identifier: LGPL-2.1-or-later
"""Converts the weights of a network in the catalogue to an ONNX file.

usage: export.py NAME WEIGHTS.safetensors OUTPUT.onnx
       export.py --check
"""

import sys
from pathlib import Path

from architectures import Dinov2, resnet, vgg16
from graph import Graph, integers, read_weights

GRID_BLOCKS = 6


def export(name: str, g: Graph, path: Path) -> None:
    if name == "dinov2-small-grid":
        dino = Dinov2(g, GRID_BLOCKS)
        g.save(path, {"features": dino.as_map(dino.tokens)}, cell=dino.patch)
    elif name == "dinov2-small":
        dino = Dinov2(g, 12)
        tokens = dino.normalised("layernorm")
        first = g.op("Slice", tokens, integers(0), integers(1))
        g.save(path, {"features": dino.as_map(tokens), "embedding": first}, cell=dino.patch)
    elif name == "vgg16":
        g.save(path, {"features": vgg16(g)})
    else:
        *earlier, last = resnet(g)
        g.save(path, {"features": last} | {f"layer{n}": x for n, x in enumerate(earlier, 1)})


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--check"]:
            pass
        case [name, weights, output]:
            export(name, Graph(read_weights(Path(weights))), Path(output))
        case _:
            sys.exit(__doc__)
