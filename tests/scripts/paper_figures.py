# SPDX-License-Identifier: LGPL-2.1-or-later
"""Repeats the experiment of the 2004 paper's figures 6 and 7, and plots it as SVG.

./dev run python3 tests/scripts/paper_figures.py > docs/paper-figures.svg
"""

import tempfile
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from support import LAP_FRAMES, PAPER_CHAIN, Footage, Record

LAPS = 5
LEFT, PLOT_WIDTH, PLOT_HEIGHT, PANEL_HEIGHT = 44, 800, 100, 144


@dataclass(frozen=True)
class Experiment:
    learning: list[Record]
    inspecting: list[Record]
    ball_boxes: list[list[int]]


def run_experiment(folder: Path) -> Experiment:
    empty = Footage.film(folder / "empty", f"--laps {LAPS} --seed 1")
    altered = Footage.film(folder / "altered", f"--laps {LAPS} --seed 2 --ball")
    chain = f'{PAPER_CHAIN} model="{folder / "model.gwr"}"'
    learning = empty.log(f"{chain} mode=learn")
    return Experiment(learning, altered.log(f"{chain} mode=inspect"), altered.ball_boxes)


def x_of(frame: float) -> str:
    return f"{frame * PLOT_WIDTH / (LAPS * LAP_FRAMES):.1f}"


def y_of(value: float) -> str:
    return f"{(1 - value) * PLOT_HEIGHT:.0f}"


def shade_sightings(ball_boxes: list[list[int]]) -> str:
    shapes, start = "", 0
    for seen, run in groupby(ball_boxes, key=any):
        length = len(list(run))
        if seen:
            shapes += f'<path d="M{x_of(start)} 0h{x_of(length)}V{PLOT_HEIGHT}H{x_of(start)}"/>'
        start += length
    return f'<g fill="#ffe3c2">{shapes}</g>'


def draw_panel(index: int, title: str, log: list[Record], key: str, backdrop: str) -> str:
    grid = "".join(f"M0 {y_of(level)}H{PLOT_WIDTH}" for level in (0, 0.5, 1))
    grid += "".join(f"M{x_of(lap * LAP_FRAMES)} 0V{PLOT_HEIGHT}" for lap in range(LAPS + 1))
    levels = "".join(f'<text x="-6" y="{y_of(v)}" dy="4">{v}</text>' for v in (0, 0.5, 1))
    points = " ".join(
        f"{x_of(n)},{y_of(frame[key])}"
        for n, frame in enumerate(log)
        if frame["state"] != "settling"
    )
    return (
        f'<g transform="translate({LEFT} {30 + index * PANEL_HEIGHT})">{backdrop}'
        f'<text y="-10" font-weight="bold">{title}</text><g text-anchor="end">{levels}</g>'
        f'<path d="{grid}" stroke="#ccc"/>'
        f'<polyline points="{points}" fill="none" stroke="#1f5fa8"/></g>'
    )


def plot(experiment: Experiment) -> str:
    learning, inspecting = experiment.learning, experiment.inspecting
    ball = shade_sightings(experiment.ball_boxes)
    panels = [
        ("Figure 6: mean habituation while learning the empty arena", learning, "habituation", ""),
        (
            "Figure 7: mean habituation, with a ball in view where shaded",
            inspecting,
            "habituation",
            ball,
        ),
        ("The same laps: the score, which also uses the distance", inspecting, "score", ball),
    ]
    width, height = LEFT + PLOT_WIDTH + 16, len(panels) * PANEL_HEIGHT + 16
    laps = "".join(
        f'<text x="{x_of((lap + 0.5) * LAP_FRAMES)}">lap {lap + 1}</text>' for lap in range(LAPS)
    )
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
            ' font-family="sans-serif" font-size="12" fill="#222">',
            '<rect width="100%" height="100%" fill="#fff"/>',
            *(draw_panel(index, *panel) for index, panel in enumerate(panels)),
            f'<g transform="translate({LEFT} {height - 12})" text-anchor="middle">{laps}</g>',
            "</svg>",
        ]
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(plot(run_experiment(Path(scratch))))
