# SPDX-License-Identifier: LGPL-2.1-or-later
"""The scripts in pipelines/."""

import os
import shutil
import unittest
from pathlib import Path

from support import LAP_FRAMES, ROOT, TestInFolder, read_log, run

LEARN, RECORD, LIVE = (ROOT / "pipelines" / name for name in ("learn", "record", "live"))
AWKWARD = 'it\'s a "b\\c" ! $d, e=f (é)'


def decode(video: Path) -> int:
    """Returns the number of frames."""
    with video.open("rb") as stream:
        pipeline = "fdsrc ! matroskademux ! vp8dec ! fakesink silent=false"
        return run("gst-launch-1.0", "-v", *pipeline.split(), stdin=stream).count("chain   ***")


class Pipelines(TestInFolder):
    empty: Path
    ball: Path
    model: Path

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.folder /= AWKWARD
        cls.folder.mkdir()
        cls.empty, cls.ball, cls.model = (cls.folder / f"{n} {AWKWARD}" for n in range(3))
        run(ROOT / "demo/film", cls.empty, 160, 120, "--laps=3")
        run(ROOT / "demo/film", cls.ball, 160, 120, "--laps=0.5", "--seed=2", "--ball")
        run(LEARN, cls.empty, cls.model)

    def assert_records_the_ball(self, model: Path, *options: str) -> None:
        run(RECORD, *options, self.ball, model, "-out.mkv", cwd=self.folder)
        log = read_log(self.folder / "-out.jsonl")
        self.assertEqual(len(log), LAP_FRAMES // 2)
        self.assertEqual(decode(self.folder / "-out.mkv"), len(log))
        self.assertTrue(any(region["novel"] for frame in log for region in frame["regions"]))

    def test_learn_then_record(self) -> None:
        self.assert_records_the_ball(self.model)

    def test_the_papers_chain_makes_a_model_of_its_own_kind(self) -> None:
        model = self.folder / "paper.gwr"
        run(LEARN, "--paper", self.empty, model)
        self.assert_records_the_ball(model, "--paper")
        with self.assertRaisesRegex(RuntimeError, "ERROR"):
            run(RECORD, self.ball, model, self.folder / "mixed.mkv")

    def test_properties_reach_the_detector(self) -> None:
        with self.assertRaisesRegex(RuntimeError, 'no property "nonsense" in element "gwrnovelty'):
            run(
                LEARN,
                self.empty,
                self.folder / "unused",
                "nonsense=1",
                env=os.environ | {"LC_ALL": "C"},
            )

    def test_inputs_are_never_overwritten(self) -> None:
        link, video_as_log = self.folder / "link.mkv", self.folder / "clash.jsonl"
        link.symlink_to(self.ball)
        shutil.copy(self.ball, video_as_log)
        inputs = (self.ball, self.model, video_as_log)
        before = [path.read_bytes() for path in inputs]
        for command in (
            (LEARN, self.ball, self.ball),
            (RECORD, self.ball, self.model, link),
            (RECORD, self.ball, self.model, self.model),
            (RECORD, video_as_log, self.model, self.folder / "clash.mkv"),
        ):
            with self.assertRaisesRegex(RuntimeError, "Will not overwrite"):
                run(*command)
        self.assertEqual([path.read_bytes() for path in inputs], before)

    def test_a_mistyped_input_leaves_an_earlier_recording(self) -> None:
        earlier, missing = self.folder / "earlier.mkv", self.folder / "missing"
        earlier.write_text("kept")
        for inputs in ((missing, self.model), (self.ball, missing)):
            with self.assertRaisesRegex(RuntimeError, "Cannot read"):
                run(RECORD, *inputs, earlier)
        self.assertEqual(earlier.read_text(), "kept")

    def live_states(self, *arguments: object) -> set[str]:
        ends = {
            "SOURCE": "fdsrc ! matroskademux ! identity sleep-time=2000",
            "SINK": "noveltylog location=live.jsonl ! fakesink",
        }
        with self.ball.open("rb") as camera:
            run(LIVE, *arguments, stdin=camera, cwd=self.folder, env=os.environ | ends)
        return {frame["state"] for frame in read_log(self.folder / "live.jsonl")}

    def test_live_learns_without_a_model(self) -> None:
        self.assertIn("learning", self.live_states())
        self.assertIn("learning", self.live_states("--paper", "camera=moving"))

    def test_live_inspects_with_a_model(self) -> None:
        states = self.live_states(self.model)
        self.assertIn("inspecting", states)
        self.assertNotIn("learning", states)

    def test_each_script_gives_its_usage(self) -> None:
        for script in (LEARN, RECORD, LIVE):
            with self.assertRaisesRegex(RuntimeError, "usage: "):
                run(script, "--help")


if __name__ == "__main__":
    unittest.main()
