# SPDX-License-Identifier: LGPL-2.1-or-later
"""gst-novelty search and pipelines/seek, on mosaics that grow as if approached."""

import json
import os
import random
import shutil
import unittest
from pathlib import Path
from xml.etree import ElementTree

from support import (
    DEFAULT_CHAIN,
    LAP_FRAMES,
    ROOT,
    Footage,
    Record,
    TestInFolder,
    launch,
    points_at,
    read_log,
    run,
)

SIDES = (8, 10, 12, 14, 17, 20, 25, 32, 40, 52, 64, 80)
TILES = 16


def write_mosaic(path: Path, seed: int, side: int, encoder: str = "pngenc") -> None:
    raw = path.with_name(".raw")
    raw.write_bytes(random.Random(seed).randbytes(4 * TILES * TILES))
    launch(
        f'filesrc location="{raw}" ! rawvideoparse format=rgbx width={TILES} height={TILES}'
        " ! videoscale method=nearest-neighbour ! video/x-raw,width=96,height=96"
        f" ! videoscale method=bilinear2 ! video/x-raw,width={side},height={side}"
        f' ! videoconvert ! {encoder} ! filesink location="{path}"'
    )


class Search(TestInFolder):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        os.environ["XDG_CACHE_HOME"] = str(cls.folder / "cache")
        for seed, arm in enumerate("ab"):
            (cls.folder / arm).mkdir()
            (cls.folder / arm / "notes.txt").write_text("Not a view.")
            for number, side in enumerate(SIDES, 1):
                write_mosaic(cls.folder / arm / f"{number}.png", seed, side)
        for seed, name in enumerate("abc"):
            write_mosaic(cls.folder / f"{name}.jpg", seed, 96, "jpegenc")
        launch(
            "videotestsrc pattern=black num-buffers=3 ! jpegenc ! matroskamux"
            f' ! filesink location="{cls.folder}/dark.mkv"'
        )

    def search(self, trials: list[Record], *options: object) -> list[Record]:
        path = self.folder / "trials.jsonl"
        path.write_text("".join(json.dumps(trial) + "\n" for trial in trials))
        printed = run("gst-novelty", "search", "--trials", path, *options)
        return [json.loads(line) for line in printed.splitlines()]

    def seek(self, query: str, arms: str = "a b", *options: object) -> Record:
        return self.search([{"query": query, "arms": arms.split()}], *options)[0]

    def test_found_absent_and_undecided(self) -> None:
        found, absent = self.seek("b.jpg"), self.seek("c.jpg")
        self.assertEqual((found["verdict"], found["outcome"]), (1, "found"))
        self.assertEqual((absent["verdict"], absent["outcome"]), (None, "absent"))
        self.assertLess(len(found["best"]), len(absent["best"]))
        self.assertLess(len(absent["best"]), 2 * len(SIDES))
        self.assertEqual(self.seek("c.jpg", "a dark.mkv")["outcome"], "undecided")

    def test_folders_are_in_natural_order(self) -> None:
        # In any other order the second view, 10.png, would settle it.
        result = self.seek("a.jpg", "a", "--budget=2")
        self.assertEqual((result["best"], result["outcome"]), ([0, 0], "undecided"))

    def test_the_paper_spends_every_view(self) -> None:
        options = ("--policy=explore-commit", "--explore=2", "--compare=picture")
        result = self.seek("b.jpg", "a b dark.mkv", *options)
        self.assertEqual((len(result["best"]), result["verdict"]), (2 * len(SIDES) + 3, 1))

    def test_nothing_carries_from_one_trial_to_the_next(self) -> None:
        trials = [{"query": f"{name}.jpg", "arms": ["a", "b"]} for name in "abc"]
        self.assertEqual(self.search(trials), self.search(trials[::-1])[::-1])

    def test_the_cache_goes_by_content_and_survives_damage(self) -> None:
        self.seek("a.jpg")
        expected = self.seek("b.jpg")
        entries = list((self.folder / "cache").glob("gst-novelty/embeddings/*"))
        for arm, name in enumerate("ab"):
            shutil.copy(self.folder / f"{name}.jpg", self.folder / "copy.jpg")
            self.assertEqual(self.seek("copy.jpg")["verdict"], arm)
        self.assertCountEqual(entries, entries[0].parent.iterdir())
        for entry in entries:
            entry.write_bytes(entry.read_bytes()[::-1])
        self.assertEqual(self.seek("b.jpg"), expected)

    def test_plots_a_line_for_each_policy_in_both_figures(self) -> None:
        trial = {"query": "b.jpg", "arms": ["a", "b"]}
        plot = self.folder / "plot.svg"
        with self.assertRaisesRegex(RuntimeError, 'line 1: .*"answer"'):
            self.search([trial], "--plot", plot)
        self.search([trial | {"answer": 1}], "--plot", plot)
        lines = ElementTree.parse(plot).findall(".//{*}polyline")
        self.assertEqual(len(lines), 12)
        # The default policy, drawn last, ends at the top.
        heights = [point.split(",")[1] for point in lines[5].attrib["points"].split()]
        self.assertEqual(heights[-1], "0")

    def test_errors_name_the_line_and_the_cause(self) -> None:
        (self.folder / "empty").mkdir()
        for query, arm, cause in (
            ("a.jpg", "nowhere", "no .*nowhere"),
            ("a.jpg", "empty", "holds no pictures"),
            ("a/notes.txt", "a", "notes.txt. cannot be read"),
            ("dark.mkv", "a", "too plain"),
        ):
            trials = [{"query": "a.jpg", "arms": ["a"]}, {"query": query, "arms": [arm]}]
            with self.assertRaisesRegex(RuntimeError, f"line 2: .*{cause}"):
                self.search(trials)
        for option, cause in (("--explore=5", "needs --policy"), ("--policy=x", "must be")):
            with self.assertRaisesRegex(RuntimeError, cause):
                self.seek("a.jpg", "a", option)

    def test_the_seek_script_finds_and_logs(self) -> None:
        log = self.folder / "seek.jsonl"
        ends = {
            "SOURCE": "filesrc location=b.jpg ! jpegdec ! videoconvert ! imagefreeze is-live=true"
            " num-buffers=30 ! videobox left=-192 right=-192 top=-132 bottom=-132"
            " ! video/x-raw,framerate=20/1",
            "SINK": f"noveltylog location={log.name} ! fakesink",
        }
        printed = run(ROOT / "pipelines/seek", "b.jpg", cwd=self.folder, env=os.environ | ends)
        self.assertRegex(printed, r"arm=\(uint\)1, .*verdict=\(GstNoveltyVerdict\)found")
        (arm,) = read_log(log)[-1]["arms"]
        self.assertTrue(arm["chosen"] and arm["visible"] and arm["belief"] > 0.95)
        self.assertAlmostEqual(arm["x"], 192, delta=4)


class NovelArms(TestInFolder):
    def test_the_ball_is_one_arm_on_every_lap(self) -> None:
        chain = f'{DEFAULT_CHAIN} model="{self.folder / "arena.gwr"}"'
        Footage.film(self.folder / "empty.raw", "--laps=3").log(f"{chain} mode=learn")
        laps = Footage.film(self.folder / "ball.raw", "--laps=2 --seed=2 --ball")
        log = laps.log(f"{chain} ! hsihistogram regions=candidates ! banditselect")
        ids: list[set[int]] = [set(), set()]
        for frame, (record, ball) in enumerate(zip(log, laps.ball_boxes, strict=True)):
            for arm in record.get("arms", []):
                if arm["visible"] and points_at(arm, ball):
                    ids[frame // LAP_FRAMES].add(arm["id"])
        self.assertEqual(ids, [{1}, {1}])


if __name__ == "__main__":
    unittest.main()
