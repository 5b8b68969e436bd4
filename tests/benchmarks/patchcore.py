# SPDX-License-Identifier: LGPL-2.1-or-later
"""Runs anomalib's PatchCore on the routes, for `score-routes --routes LOGS --logs LOGS`.

It needs a virtual environment with anomalib==2.2.0, and prints the CPU time of a frame.
"""

import argparse
import json
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any, TypeAlias

import cv2
import numpy as np
import torch
from anomalib.models.image.patchcore.torch_model import PatchcoreModel
from numpy.typing import NDArray
from torchvision.transforms.v2 import functional

SIDE = 256
SAMPLING_RATIO = 0.1
PEAKS = 3

Array: TypeAlias = NDArray[Any]


def frames(video: Path) -> Iterator[Array]:
    capture = cv2.VideoCapture(str(video))
    while (frame := capture.read()[1]) is not None:
        yield cv2.cvtColor(frame, cv2.COLOR_BGR2RGB)


def prepare(frame: Array) -> Any:
    """As anomalib does by default, except that a smaller frame keeps its size."""
    picture = functional.to_image(frame) / 255
    if frame.shape[1] > SIDE:
        picture = functional.resize(picture, [SIDE, SIDE], antialias=True)
    return functional.normalize(picture, [0.485, 0.456, 0.406], [0.229, 0.224, 0.225])[None]


def train(video: Path, options: argparse.Namespace) -> Any:
    torch.manual_seed(0)
    np.random.seed(0)
    model = PatchcoreModel(["layer2", "layer3"], options.backbone)
    model.train()
    footage = list(frames(video))
    for n in np.unique(np.linspace(0, len(footage) - 1, options.frames).astype(int)):
        model(prepare(footage[n]))

    # Choosing the coreset takes time with the square of the number of patches.
    patches = torch.vstack(model.embedding_store)
    pool = torch.randperm(len(patches))[: round(options.coreset / SAMPLING_RATIO)]
    model.embedding_store = [patches[pool]]
    model.subsample_embedding(SAMPLING_RATIO)
    return model.eval()


def peaks(anomaly: Array, height: int, width: int) -> Iterator[dict[str, Any]]:
    anomaly = cv2.resize(anomaly, (width, height))
    reach = width // 8
    for _ in range(PEAKS):
        _, score, _, (x, y) = cv2.minMaxLoc(anomaly)
        yield {"x": x, "y": y, "w": 1, "h": 1, "score": score, "novel": False}
        anomaly[max(y - reach, 0) : y + reach, max(x - reach, 0) : x + reach] = 0


def inspect(model: Any, video: Path, every: int, wanted: set[int], log: Path) -> list[float]:
    """Logs one frame in `every`, with no regions unless it is wanted. Returns the times."""
    times = []
    with log.open("w") as lines:
        for n, frame in enumerate(list(frames(video))[::every]):
            regions = []
            if n in wanted:
                start = time.process_time()
                anomaly = model(prepare(frame)).anomaly_map[0, 0].numpy()
                times.append(time.process_time() - start)
                regions = list(peaks(anomaly, *frame.shape[:2]))
            print(json.dumps({"regions": regions}), file=lines)
    return times


def run_route(route: Path, options: argparse.Namespace) -> None:
    truth = json.loads((route / "truth.json").read_text())
    every = options.every if truth["fps"] > 1 else 1
    truth["frames"] = len(range(0, truth["frames"], every))
    for thing in truth["objects"]:
        boxes = thing["boxes"].items()
        thing["boxes"] = {int(n) // every: box for n, box in boxes if int(n) % every == 0}
    logs = options.logs / route.name
    logs.mkdir(parents=True, exist_ok=True)

    model = train(route / "learn.mkv", options)
    sightings = {n for thing in truth["objects"] for n in thing["boxes"]}
    times = []
    for video, wanted in (("clean", set(range(truth["frames"]))), ("altered", sightings)):
        times += inspect(model, route / f"{video}.mkv", every, wanted, logs / f"{video}.jsonl")
    (logs / "truth.json").write_text(json.dumps(truth))
    print(f"{route.name}: {1000 * median(times):.1f} ms a frame", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", type=Path, help="the folder to write")
    parser.add_argument("routes", type=Path, nargs="+", help="the folder of each route")
    parser.add_argument("--backbone", default="resnet18.a1_in1k", help="a name in timm")
    parser.add_argument("--frames", type=int, default=100, help="frames to train on")
    parser.add_argument("--coreset", type=int, default=2000, help="patches to remember")
    parser.add_argument("--every", type=int, default=4, help="step between dense routes' frames")
    options = parser.parse_args()

    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    with torch.no_grad():
        for route in options.routes:
            run_route(route, options)


if __name__ == "__main__":
    main()
