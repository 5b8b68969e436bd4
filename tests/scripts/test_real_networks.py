# SPDX-License-Identifier: LGPL-2.1-or-later
"""Fetches the grid's network, and holds cnnembed to its targets on the routes in ../shared."""

import json
import sys
import unittest

from support import SHARED, run

SCORE_ROUTES = SHARED / "bench/score-routes"
FRONT = "saliencymap ! hsihistogram ! cnnembed"


class Routes(unittest.TestCase):
    def test_scores(self) -> None:
        scores = json.loads(run(sys.executable, SCORE_ROUTES, "--json", "--front", FRONT))
        dense, sparse = scores["mean dense"], scores["mean sparse"]
        self.assertGreaterEqual(dense["found"], 0.95)
        self.assertGreaterEqual(dense["alerted"], 0.90)
        self.assertLessEqual(dense["events"], 1)
        self.assertGreaterEqual(sparse["found"], 0.75)
        self.assertLessEqual(sparse["false"], 0.05)


def skip(reason: str) -> None:
    print(f"Skipped: {reason}")
    sys.exit(77)


if __name__ == "__main__":
    if not SCORE_ROUTES.exists():
        skip(f"there is no {SCORE_ROUTES}")
    try:
        run("gst-novelty", "network", "get", "--force", "resnet18-grid")
    except RuntimeError as error:
        if "Could not fetch" not in str(error):
            raise
        skip(str(error))
    unittest.main()
