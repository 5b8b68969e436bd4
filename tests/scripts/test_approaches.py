# SPDX-License-Identifier: LGPL-2.1-or-later
"""Guards the bandit's figures on the recorded approaches."""

import json
import os
import sys
import unittest

from support import EXIT_SKIPPED, SHARED, TestInFolder, run

SCORER = SHARED / "bench" / "score-approaches"


class Approaches(TestInFolder):
    def test_default_settings(self) -> None:
        cold = os.environ | {"XDG_CACHE_HOME": str(self.folder)}
        figures = json.loads(run(SCORER, env=cold))
        print(figures)
        self.assertGreaterEqual(figures["verdicts"], 0.92)
        self.assertLessEqual(figures["cost present"], 150)
        self.assertGreaterEqual(min(figures["accuracy"].values()), 0.88)


if __name__ == "__main__":
    if not SCORER.exists():
        print(f"Skipped: there is no {SCORER}")
        sys.exit(EXIT_SKIPPED)
    unittest.main()
