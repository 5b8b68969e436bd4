# SPDX-License-Identifier: LGPL-2.1-or-later
"""Compares the fetched networks with timm's and Transformers' own implementations.

It needs a virtual environment with onnxruntime, timm and transformers.
"""

import sys
from collections.abc import Iterator
from typing import Any

import onnxruntime
import timm
import torch
from transformers import AutoModel


def references(picture: Any) -> Iterator[tuple[str, Any]]:
    for name in ("resnet18.a1_in1k", "resnet50.a1_in1k"):
        model = timm.create_model(name, pretrained=True).eval()
        yield name.split(".")[0], model.forward_features(picture)
    yield "vgg16", timm.create_model("vgg16.tv_in1k", pretrained=True).features[:30](picture)
    tokens = AutoModel.from_pretrained("facebook/dinov2-small")(picture).last_hidden_state
    yield "dinov2-small", tokens[:, 1:].transpose(1, 2)


def main(folder: str) -> None:
    picture = torch.randn(1, 3, 112, 154)
    for name, expected in references(picture):
        session = onnxruntime.InferenceSession(f"{folder}/{name}.onnx")
        (features,) = session.run(["features"], {"image": picture.numpy()})
        error = (torch.from_numpy(features).flatten() - expected.flatten()).norm() / expected.norm()
        print(f"{name}: relative error {error:.1e}", flush=True)
        if not error < 1e-4:
            sys.exit(f"{name} differs from its reference")


if __name__ == "__main__":
    with torch.no_grad():
        main(sys.argv[1])
