# SPDX-License-Identifier: LGPL-2.1-or-later
"""Holds the default detector to its targets on the real footage in ../shared."""

import json
import sys
import unittest

from support import DEFAULT_CHAIN, SHARED, TestInFolder, launch, points_at, read_log, run

ROUTES = SHARED / "routes"
SCORE_ROUTES = SHARED / "bench/score-routes"


def inspect(video, properties, log):
    launch(
        f'filesrc location="{video}" ! decodebin ! {DEFAULT_CHAIN} {properties}'
        f' ! noveltylog location="{log}" ! fakesink'
    )
    return read_log(log)


def learn(video, model, frames=-1):
    launch(
        f'filesrc location="{video}" ! decodebin ! identity eos-after={frames}'
        f' ! {DEFAULT_CHAIN} mode=learn model="{model}" ! fakesink'
    )


def novel(record):
    return [region for region in record["regions"] if region["novel"]]


class Routes(TestInFolder):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.scores = json.loads(run(sys.executable, SCORE_ROUTES, "--json"))

    def check(self, row, least, most):
        for figure, target in least.items():
            with self.subTest(figure):
                self.assertGreaterEqual(self.scores[row][figure], target)
        for figure, target in most.items():
            with self.subTest(figure):
                self.assertLessEqual(self.scores[row][figure], target)

    def test_dense(self):
        self.check(
            "mean dense",
            least={"found": 0.90, "grey": 0.75, "alerted": 0.90, "iou": 0.5},
            most={"false": 0.01, "events": 1, "stray": 0.05, "ids": 1.2},
        )

    def test_sparse(self):
        self.check("mean sparse", least={"found": 0.46, "alerted": 0.35}, most={"false": 0.05})

    def test_three_routes_share_a_model(self):
        names, model, logs = ("arena", "lab", "track"), self.folder / "all.gwr", self.folder / "all"
        for name in names:
            learn(ROUTES / name / "learn.mkv", model)
        for name in names:
            (logs / name).mkdir(parents=True)
            for video in ("clean", "altered"):
                inspect(
                    ROUTES / name / f"{video}.mkv",
                    f'model="{model}"',
                    logs / name / f"{video}.jsonl",
                )
        shared = json.loads(run(sys.executable, SCORE_ROUTES, "--json", "--logs", logs, *names))
        for name in names:
            self.assertGreaterEqual(shared[name]["found"], self.scores[name]["found"] - 0.03, name)

    def test_another_route_is_an_unknown_place(self):
        model = self.folder / "track.gwr"
        learn(ROUTES / "track/learn.mkv", model)
        self.assertLess(model.stat().st_size, 10e6)
        log = inspect(ROUTES / "lab/clean.mkv", f'model="{model}"', self.folder / "lost.jsonl")
        states = [record["state"] for record in log]
        self.assertEqual(set(states[20:]), {"unknown-place"})
        self.assertFalse(any(novel(record) for record in log))


class AbandonedBag(TestInFolder):
    """The boxes are model-labelled."""

    VIDEO = SHARED / "footage/abandoned-bag.avi"
    EMPTY_FRAMES, MAN_FRAME, BAG_ALONE_FRAME = 250, 350, 650
    MAN, BAG = [390, 200, 110, 230], [440, 350, 80, 80]

    def check(self, log):
        self.assertFalse(any(novel(record) for record in log[: self.EMPTY_FRAMES]))
        self.assertEqual([points_at(r, self.MAN) for r in novel(log[self.MAN_FRAME])], [True])
        ids = [
            tuple(r["id"] for r in novel(record) if points_at(r, self.BAG))
            for record in log[self.BAG_ALONE_FRAME :]
        ]
        self.assertEqual(len(set(ids)), 1)
        self.assertEqual(len(ids[0]), 1)

    def test_with_the_empty_start_learnt(self):
        model = self.folder / "bag.gwr"
        learn(self.VIDEO, model, self.EMPTY_FRAMES)
        self.check(inspect(self.VIDEO, f'model="{model}"', self.folder / "learnt.jsonl"))

    def test_with_no_settings(self):
        self.check(inspect(self.VIDEO, "", self.folder / "auto.jsonl"))


if __name__ == "__main__":
    if not ROUTES.exists():
        print(f"Skipped: there is no {ROUTES}")
        sys.exit(77)
    unittest.main()
