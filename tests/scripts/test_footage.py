# SPDX-License-Identifier: LGPL-2.1-or-later
"""The footage generator, on which other tests rely."""

import unittest

from support import LAP_FRAMES, Footage, TestInFolder, run


class Generator(TestInFolder):
    def frames(self, options: str) -> bytes:
        return Footage.film(
            self.folder / "short", f"--laps 0.25 {options}", 31, 17
        ).path.read_bytes()

    def test_the_options_alone_decide_the_footage(self) -> None:
        usual = self.frames("")
        self.assertEqual(len(usual), LAP_FRAMES // 4 * 31 * 17 * 4)
        self.assertEqual(self.frames(""), usual)
        for other in ("--seed 2", "--decor 2", "--ball"):
            self.assertNotEqual(self.frames(other), usual, other)

    def test_the_truth_lies_on_the_ball(self) -> None:
        footage = Footage.film(self.folder / "ball", "--ball")
        pixels = footage.path.read_bytes()
        whole = [(n, box) for n, box in enumerate(footage.ball_boxes) if 0 < box[0] < 120]
        self.assertGreater(len(whole), 20)
        for n, (x, y, w, h) in whole:
            centre = 4 * ((n * footage.height + y + h // 2) * footage.width + x + w // 2)
            self.assertGreater(pixels[centre], pixels[centre + 2] + 100, f"frame {n}")

    def test_bad_options_are_errors(self) -> None:
        for option in ("--width=0", "--laps=-1", "--rate=0", "--colour", "stray"):
            with self.assertRaisesRegex(RuntimeError, "arena-footage: "):
                run("arena-footage", option)


if __name__ == "__main__":
    unittest.main()
