# SPDX-License-Identifier: LGPL-2.1-or-later
"""gwrnovelty on the features of a small network, which is in the cache given as the argument."""

import os
import sys
import unittest

from support import DEFAULT_CHAIN, Footage, TestInFolder, points_at

os.environ["XDG_CACHE_HOME"] = sys.argv[1]


class Detection(TestInFolder):
    def test_the_ball_is_found_with_a_saved_model(self) -> None:
        learning = Footage.film(self.folder / "learn.raw", "--laps 2")
        inspecting = Footage.film(self.folder / "ball.raw", "--laps 1 --seed 7 --ball")
        for n, describers in enumerate(("hsihistogram ! cnnembed", "cnnembed")):
            with self.subTest(describers):
                model = f'model="{self.folder / str(n)}"'
                chain = f"saliencymap width=96 ! {describers} ! gwrnovelty {model}"
                learning.log(f"{chain} mode=learn")
                hits = [
                    points_at(region, box)
                    for record, box in zip(
                        inspecting.log(chain), inspecting.ball_boxes, strict=True
                    )
                    for region in record["regions"]
                    if region["novel"]
                ]
                self.assertGreater(sum(hits), max(10, 0.9 * len(hits)))
                with self.assertRaisesRegex(RuntimeError, "learnt with .*cnnembed"):
                    inspecting.log(f"{DEFAULT_CHAIN} {model}")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
