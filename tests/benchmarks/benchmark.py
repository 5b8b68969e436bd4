# SPDX-License-Identifier: LGPL-2.1-or-later
"""Prints one part of docs/performance.md, named by the argument, as Markdown."""

import json
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median

from measuring import (
    FULL_HD,
    MEGABYTE,
    SMALL,
    Route,
    frame_ms,
    measure,
    megabytes_beyond_model,
    megabytes_grown_in_soak,
    timed,
)
from support import DEFAULT_CHAIN, FRAME_RATE, LAP_FRAMES, PAPER_CHAIN, SHARED, run

EXIT_SKIPPED = 77
MOST_ARENAS = 30
SIZES = {SMALL: LAP_FRAMES, (640, 480): LAP_FRAMES, FULL_HD: 120, (3840, 2160): 60}
FAMILIES = ["NV12", "I420", "YUY2", "Y444", "GRAY8", "RGB", "BGRx"]
BYTES_PER_PIXEL = {
    layout: size
    for size, layouts in (
        (1.5, "NV12 NV21 I420 YV12"),
        (2, "YUY2 UYVY Y42B"),
        (1, "GRAY8"),
        (3, "Y444 RGB BGR"),
        (4, "RGBx BGRx xRGB xBGR RGBA BGRA ARGB ABGR"),
    )
    for layout in layouts.split()
}


def print_table(header: str, rows: Iterable[Iterable[object]]) -> None:
    print(f"\n| {header} |\n|{' --- |' * len(header.split('|'))}")
    for row in rows:
        cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)


def print_ratios(*rows: tuple[str, float, float, float]) -> None:
    print_table(
        "what | ms | against, ms | ratio | target | met",
        (
            (
                what,
                ms,
                peer,
                f"{ms / peer:.2f}",
                f"≤ {limit}",
                "yes" if ms <= limit * peer else "no",
            )
            for what, ms, peer, limit in rows
        ),
    )


def chain_ms(pipeline: str, must_score: bool = True) -> float:
    return sum(frame_ms(pipeline, must_score).values())


def peers(_folder: Path) -> None:
    script = SHARED / "bench/time-chains"
    if not script.exists():
        print(f"Skipped: the peers and the real footage are in {SHARED}, which is absent.")
        sys.exit(EXIT_SKIPPED)
    ms = json.loads(run(sys.executable, script, "--json"))
    print_ratios(
        (
            "paper's chain at 160x120, against OpenCV",
            ms["paper chain 120p"],
            ms["opencv chain 120p"],
            0.5,
        ),
        (
            "default chain at 1080p NV12, against `motioncells`",
            ms["default chain 1080p"],
            ms["motioncells 1080p"],
            0.25,
        ),
    )


def scaling(folder: Path) -> None:
    route = Route.film(folder, SMALL)
    long_model = Path(shutil.copy(route.model(), folder / "long.gwr"))
    for decor in range(2, MOST_ARENAS + 1):
        other = Route.film(folder, SMALL, decor)
        other.learn(long_model)
        shutil.rmtree(other.folder)
        if long_model.stat().st_size >= 10 * route.model().stat().st_size:
            break
    camera, chain = route.inspecting.source(), timed(DEFAULT_CHAIN)
    usual = chain_ms(f"{camera} ! {route.inspector()}")
    long = chain_ms(f'{camera} ! {chain} mode=inspect model="{long_model}"')
    learning = chain_ms(f"{route.learning.source()} ! {chain} mode=learn", must_score=False)
    print_ratios(
        ("ten times the route, against one, at 160x120", long, usual, 1.3),
        ("learning, against inspecting, at 160x120", learning, usual, 2),
    )
    print_table(
        "model of | MB | load, ms | save, ms",
        (
            model_costs(route, *model)
            for model in (("one route", route.model()), ("ten times that", long_model))
        ),
    )


def model_costs(route: Route, name: str, model: Path) -> list[str]:
    start = f"{route.camera('RGBx', SMALL, 2 * FRAME_RATE)} ! {DEFAULT_CHAIN}"

    def cost(phase: str, properties: str) -> float:
        return float(median(measure(f"{start} {properties}")[phase] for _ in range(5)))

    copy = shutil.copy(model, route.folder / "copy.gwr")
    inspecting, learning = (f'mode={mode} model="{copy}"' for mode in ("inspect", "learn"))
    load = cost("starting_ms", inspecting) - cost("starting_ms", "mode=learn")
    save = cost("finishing_ms", learning) - cost("finishing_ms", inspecting)
    return [name, f"{model.stat().st_size / MEGABYTE:.2f}", f"{load:.1f}", f"{save:.1f}"]


def overlay(folder: Path) -> None:
    camera = Route.film(folder, FULL_HD).camera("NV12", FULL_HD, LAP_FRAMES)
    ours, peer = (
        chain_ms(f"{camera} ! {element} name=timed-boxes", must_score=False)
        for element in ("novelty-overlay trace-time=1", "overlaycomposition")
    )
    print_ratios(
        ("ten labelled boxes at 1080p NV12, against `overlaycomposition`", ours, peer, 0.1)
    )


def formats(folder: Path) -> None:
    route = Route.film(folder, FULL_HD)
    ms = {
        layout: chain_ms(
            f"{route.camera(layout, FULL_HD, SIZES[FULL_HD])} ! {route.inspector(layout=layout)}"
        )
        for layout in BYTES_PER_PIXEL
    }
    nv12_per_byte = ms.pop("NV12") / BYTES_PER_PIXEL["NV12"]
    print_ratios(
        *(
            (
                f"{layout} at 1080p, against as many bytes of NV12",
                ms[layout],
                nv12_per_byte * BYTES_PER_PIXEL[layout],
                1.5,
            )
            for layout in ms
        )
    )


def element_row(route: Route, layout: str, size: tuple[int, int], chain: str) -> list[object]:
    ms = frame_ms(
        f"{route.camera(layout, size, SIZES[size])} ! {route.inspector(chain, layout)}"
        " ! noveltylog location=/dev/null name=timed-noveltylog ! identity name=timed-floor"
        " ! novelty-overlay trace-time=1 name=timed-boxes"
    )
    stages = [ms[name] for name in ("saliencymap", "hsihistogram", "gwrnovelty")]
    total = sum(stages)
    cameras = int(1000 / 30 / total)
    return [
        f"{size[0]}x{size[1]}",
        layout,
        *stages,
        total,
        f"{total / ms['floor']:.1f}",
        cameras,
        ms["noveltylog"],
        ms["boxes"],
    ]


def elements(folder: Path) -> None:
    routes = {size: Route.film(folder, size) for size in SIZES}
    header = (
        "size | format | `saliencymap` | `hsihistogram` | `gwrnovelty` | chain | times the floor"
        " | cameras | `noveltylog` | `novelty-overlay`"
    )
    for title, chain, layouts in (
        ("Default", DEFAULT_CHAIN, FAMILIES),
        ("The paper's", PAPER_CHAIN, ["NV12"]),
    ):
        print(f"\n{title} chain, in ms a frame:")
        print_table(
            header,
            (
                element_row(routes[size], layout, size, chain)
                for size in SIZES
                for layout in layouts
            ),
        )


def memory(folder: Path) -> None:
    beyond = megabytes_beyond_model(Route.film(folder, FULL_HD))
    grown = megabytes_grown_in_soak(Route.film(folder, SMALL))
    print_table(
        "what | MB | target",
        [
            ("default chain at 1080p NV12, beyond its model", f"{beyond:.1f}", "≤ 16"),
            ("growth over 100,000 frames", f"{grown:.1f}", "flat"),
        ],
    )


PARTS: list[Callable[[Path], None]] = [peers, scaling, overlay, formats, elements, memory]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        {part.__name__: part for part in PARTS}[sys.argv[1]](Path(scratch))
