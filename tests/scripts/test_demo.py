# SPDX-License-Identifier: LGPL-2.1-or-later
"""The demo, as ./dev demo runs it."""

import unittest

from support import LAP_FRAMES, ROOT, Footage, TestInFolder, points_at, read_log, run


class Demo(TestInFolder):
    def test_boxes_the_ball_on_each_lap_and_little_else(self) -> None:
        self.assertIn(str(self.folder / "demo.mkv"), run(ROOT / "demo/run", self.folder))
        truth = Footage.film(self.folder / "truth", "--laps 2 --seed 2 --ball", 480, 360)
        frames = zip(read_log(self.folder / "demo.jsonl"), truth.ball_boxes, strict=True)
        alerts = [
            (n // LAP_FRAMES, points_at(region, box))
            for n, (frame, box) in enumerate(frames)
            for region in frame["regions"]
            if region["novel"]
        ]
        self.assertEqual({lap for lap, on_ball in alerts if on_ball}, {0, 1})
        self.assertLess(sum(not on_ball for _, on_ball in alerts), len(alerts) / 10)


if __name__ == "__main__":
    unittest.main()
