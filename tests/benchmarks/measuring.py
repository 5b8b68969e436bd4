# SPDX-License-Identifier: LGPL-2.1-or-later
"""Learns generated laps, and measures pipelines that play more of them."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from support import DEFAULT_CHAIN, Footage, Record, launch, run

ROUNDS = 3
MEGABYTE = 1 << 20
SOAK_FRAMES = 100_000

Size = tuple[int, int]
SMALL, FULL_HD = (160, 120), (1920, 1080)


def measure(pipeline: str, **options: object) -> Record:
    return dict(json.loads(run("measure-pipeline", f"{pipeline} ! fakesink", **options)))


def timed(chain: str) -> str:
    return " ! ".join(f"{part} name=timed-{part.split()[0]}" for part in chain.split(" ! "))


def frame_ms(pipeline: str, must_score: bool = True) -> dict[str, float]:
    """The median CPU time a frame of each timed element."""
    rounds = [measure(pipeline) for _ in range(ROUNDS)]
    if must_score and rounds[0]["scored_share"] < 0.85:
        raise RuntimeError(f"too few frames were scored for the time to count: {pipeline}")
    return {name: median(r["frame_ms"][name] for r in rounds) for name in rounds[0]["frame_ms"]}


@dataclass(frozen=True)
class Route:
    """Five laps to learn and one with the ball to inspect, in the shape of a frame size."""

    folder: Path
    learning: Footage
    inspecting: Footage

    @classmethod
    def film(cls, folder: Path, shape: Size, decor: int = 1) -> "Route":
        size = (160, 160 * shape[1] // shape[0])
        folder /= f"{size[1]}-{decor}"
        folder.mkdir(exist_ok=True)
        return cls(
            folder,
            Footage.film(folder / "learn", f"--decor {decor} --laps 5", *size),
            Footage.film(folder / "inspect", f"--decor {decor} --seed 2 --ball", *size),
        )

    def learn(self, model: Path, chain: str = DEFAULT_CHAIN, layout: str = "RGBx") -> None:
        source = f"{self.learning.source()} ! videoconvert ! video/x-raw,format={layout}"
        launch(f'{source} ! {chain} mode=learn model="{model}" ! fakesink')

    def model(self, chain: str = DEFAULT_CHAIN, layout: str = "RGBx") -> Path:
        """One model serves all the formats that have colour."""
        layout = layout if layout == "GRAY8" else "RGBx"
        path = self.folder / f"{'default' if chain == DEFAULT_CHAIN else 'paper'}-{layout}.gwr"
        if not path.exists():
            self.learn(path, chain, layout)
        return path

    def inspector(self, chain: str = DEFAULT_CHAIN, layout: str = "RGBx") -> str:
        return f'{timed(chain)} mode=inspect model="{self.model(chain, layout)}"'

    def camera(self, layout: str, size: Size, frames: int) -> str:
        return (
            f"{self.inspecting.source()} ! identity eos-after={frames + 1} ! videoconvert"
            f" ! video/x-raw,format={layout} ! videoscale method=nearest-neighbour"
            f" ! video/x-raw,width={size[0]},height={size[1]}"
        )


def megabytes_beyond_model(route: Route) -> float:
    """What the default chain at 1080p adds to a process, less the size of its model file."""
    camera = route.camera("NV12", FULL_HD, 300)
    without, with_chain = (
        max(measure(pipeline)["resident_bytes"])
        for pipeline in (camera, f"{camera} ! {route.inspector()}")
    )
    return float(with_chain - without - route.model().stat().st_size) / MEGABYTE


def megabytes_grown_in_soak(route: Route) -> float:
    """Growth after the first twentieth of a long run, with the log and the overlay."""
    laps = -(-SOAK_FRAMES // len(route.inspecting.ball_boxes))
    pipeline = (
        f"{route.inspecting.source('fdsrc')} ! {route.inspector()}"
        " ! noveltylog location=/dev/null ! novelty-overlay heat-map=novelty"
    )
    with subprocess.Popen(["cat", *[route.inspecting.path] * laps], stdout=subprocess.PIPE) as loop:
        result = measure(pipeline, stdin=loop.stdout)
    if result["frames"] < SOAK_FRAMES:
        raise RuntimeError(f"the soak ended after {result['frames']} frames")
    sizes = result["resident_bytes"]
    warm = len(sizes) // 20
    return float(max(sizes[warm:]) - max(sizes[:warm])) / MEGABYTE
