# SPDX-License-Identifier: LGPL-2.1-or-later
"""Footage and pipelines for the script tests and the benchmarks."""

import json
import shlex
import subprocess
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
EXIT_SKIPPED = 77

PAPER_CHAIN = "saliencymap ! hsihistogram regions=salient ! gwrnovelty"
DEFAULT_CHAIN = "saliencymap ! hsihistogram ! gwrnovelty"

FRAME_RATE = 20
LAP_FRAMES = 16 * FRAME_RATE

Record = dict[str, Any]


def run(*command: object, **options: Any) -> str:
    """Returns what the command printed; if it fails, raises its error output."""
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, check=False, **options)
    if done.returncode:
        raise RuntimeError(f"{shlex.join(words)}: {done.stderr or done.stdout}")
    return str(done.stdout)


def launch(pipeline: str) -> None:
    run("gst-launch-1.0", "-q", *shlex.split(pipeline))


def read_log(path: Path) -> list[Record]:
    return [json.loads(line) for line in path.read_text().splitlines()]


@dataclass(frozen=True)
class Footage:
    """Raw laps of the generated arena. The ball's box is all zeroes where it is unseen."""

    path: Path
    width: int
    height: int
    ball_boxes: list[list[int]]

    @classmethod
    def film(cls, path: Path, options: str, width: int = 160, height: int = 120) -> "Footage":
        truth = path.with_suffix(".truth")
        shape = f"--width {width} --height {height} --rate {FRAME_RATE}"
        with path.open("wb") as frames:
            command = ["arena-footage", *f"{shape} {options}".split(), f"--truth={truth}"]
            subprocess.run(command, stdout=frames, check=True)
        boxes = [[int(n) for n in line.split()] for line in truth.read_text().splitlines()]
        return cls(path, width, height, boxes)

    def source(self, reader: str = "") -> str:
        """The start of a pipeline that plays this footage, or the like of it from `reader`."""
        reader = reader or f'filesrc location="{self.path}"'
        return (
            f"{reader} blocksize={4 * self.width * self.height} ! rawvideoparse format=rgbx"
            f" width={self.width} height={self.height} framerate={FRAME_RATE}/1"
        )

    def log(self, chain: str) -> list[Record]:
        path = self.path.with_suffix(".jsonl")
        launch(f'{self.source()} ! {chain} ! noveltylog location="{path}" ! fakesink')
        return read_log(path)


def points_at(region: Record, box: list[int]) -> bool:
    x, y, w, h = box
    centre_x, centre_y = region["x"] + region["w"] / 2, region["y"] + region["h"] / 2
    return bool(x <= centre_x <= x + w and y <= centre_y <= y + h)


class TestInFolder(unittest.TestCase):
    """Gives the tests of a class one temporary folder."""

    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
