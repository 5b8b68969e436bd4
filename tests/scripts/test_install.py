# SPDX-License-Identifier: LGPL-2.1-or-later
"""Installs into a scratch folder. The arguments are Meson, the build folder and the elements."""

import os
import sys
import unittest

from support import TestInFolder, run

MESON, BUILD, *ELEMENTS = sys.argv[1:]


class Install(TestInFolder):
    def test_gst_inspect_finds_the_installed_elements(self) -> None:
        run(MESON, "install", "-C", BUILD, "--no-rebuild", "--destdir", self.folder)
        environment = os.environ | {
            "GST_PLUGIN_PATH_1_0": str(next(self.folder.rglob("libgstnovelty.so")).parent),
            "GST_PLUGIN_SYSTEM_PATH_1_0": "",
            "GST_REGISTRY": str(self.folder / "registry"),
            "LD_LIBRARY_PATH": "",
        }
        self.assertTrue(ELEMENTS)
        for element in ELEMENTS:
            self.assertIn(str(self.folder), run("gst-inspect-1.0", element, env=environment))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
