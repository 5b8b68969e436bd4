# SPDX-License-Identifier: LGPL-2.1-or-later
"""The 2004 paper's figures 6 and 7, through real pipelines."""

import unittest
from statistics import mean
from xml.etree import ElementTree

from paper_figures import LAPS, Experiment, plot, run_experiment
from support import LAP_FRAMES, Record, TestInFolder


def overlaps(patch: Record, box: list[int]) -> bool:
    x, y, w, h = box
    return bool(-patch["w"] < patch["x"] - x < w and -patch["h"] < patch["y"] - y < h)


def frames_of(lap: int) -> range:
    return range(lap * LAP_FRAMES, (lap + 1) * LAP_FRAMES)


class PaperFigures(TestInFolder):
    experiment: Experiment

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.experiment = run_experiment(cls.folder)

    def test_habituation_falls_towards_its_floor(self) -> None:
        log = self.experiment.learning
        laps = [
            [log[n]["habituation"] for n in frames_of(lap) if log[n]["state"] == "learning"]
            for lap in range(LAPS)
        ]
        self.assertGreater(max(laps[0]), 0.5)
        self.assertGreater(mean(laps[0]), mean(laps[1]))
        self.assertGreater(mean(laps[1]), mean(laps[-1]))
        self.assertAlmostEqual(mean(laps[-1]), 0.05, delta=0.02)

    def test_the_ball_gives_the_peak_of_each_lap(self) -> None:
        log, boxes = self.experiment.inspecting, self.experiment.ball_boxes
        for lap in range(LAPS):
            with self.subTest(lap=lap):
                peak = max(frames_of(lap), key=lambda n: log[n]["score"])
                self.assertGreater(log[peak]["score"], 0.5)
                self.assertTrue(any(boxes[peak]))
                self.assertTrue(overlaps(log[peak]["regions"][0], boxes[peak]))

    def test_the_score_stays_low_without_the_ball(self) -> None:
        frames = zip(self.experiment.inspecting, self.experiment.ball_boxes, strict=True)
        self.assertLess(mean(frame["score"] > 0.5 for frame, box in frames if not any(box)), 0.05)

    def test_the_plot_has_three_curves(self) -> None:
        picture = ElementTree.fromstring(plot(self.experiment))
        self.assertEqual(len(picture.findall(".//{*}polyline")), 3)


if __name__ == "__main__":
    unittest.main()
