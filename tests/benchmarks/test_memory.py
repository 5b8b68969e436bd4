# SPDX-License-Identifier: LGPL-2.1-or-later
"""A running chain needs its model and 16 MB, however long it runs."""

import unittest

from measuring import FULL_HD, SMALL, Route, megabytes_beyond_model, megabytes_grown_in_soak
from support import TestInFolder


class Memory(TestInFolder):
    def test_is_the_model_and_16_mb(self) -> None:
        self.assertLessEqual(megabytes_beyond_model(Route.film(self.folder, FULL_HD)), 16)

    def test_is_flat_over_100000_frames(self) -> None:
        self.assertLessEqual(megabytes_grown_in_soak(Route.film(self.folder, SMALL)), 0.5)


if __name__ == "__main__":
    unittest.main()
