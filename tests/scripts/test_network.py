# SPDX-License-Identifier: LGPL-2.1-or-later
"""`gst-novelty network` against a hub of our own that gets everything wrong."""

import os
import signal
import subprocess
import tempfile
import threading
import unittest
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

NAME, SIZE = "resnet18", 46_807_446


class Hub(BaseHTTPRequestHandler):
    """The first part of the path names the fault."""

    stalled = threading.Event()

    def do_GET(self) -> None:
        fault = self.path.split("/")[1]
        if fault == "missing":
            self.send_error(404)
            return
        size = SIZE + (fault == "long")
        self.send_response(302 if fault == "moved" else 200)
        self.send_header("Location", "/missing")
        self.send_header("Content-Length", "0" if fault == "moved" else str(size))
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(bytes({"short": 1000, "stall": 1000, "moved": 0}.get(fault, size)))
            if fault == "stall":
                self.stalled.set()
                self.rfile.read()

    def log_message(self, *_: object) -> None:
        pass


class Network(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.cache = Path(scratch.name)
        self.networks = self.cache / "gst-novelty" / "networks"
        self.hub = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
        threading.Thread(target=self.hub.serve_forever, args=[0.01]).start()
        self.addCleanup(self.hub.server_close)
        self.addCleanup(self.hub.shutdown)

    def start(self, arguments: str, fault: str = "missing") -> subprocess.Popen[str]:
        environment = os.environ | {
            "HF_ENDPOINT": f"http://127.0.0.1:{self.hub.server_port}/{fault}/",
            "XDG_CACHE_HOME": str(self.cache),
            "no_proxy": "*",
        }
        command = ["gst-novelty", "network", *arguments.split()]
        return subprocess.Popen(
            command, env=environment, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )

    def check(self, tool: subprocess.Popen[str], status: int, says: str) -> None:
        self.assertRegex(tool.communicate()[0], says)
        self.assertEqual(tool.returncode, status)

    def test_a_bad_download_is_named_and_leaves_nothing(self) -> None:
        for fault, says in {
            "missing": "missing/timm/resnet18.*404",
            "moved": "404",
            "short": "Could not fetch",
            "long": "longer than it should be",
            "wrong": "has the checksum",
        }.items():
            with self.subTest(fault):
                self.check(self.start(f"get {NAME}", fault), 1, says)
                self.assertEqual(list(self.networks.iterdir()), [])

    def test_an_interrupted_download_leaves_nothing(self) -> None:
        tool = self.start(f"get {NAME}", "stall")
        self.assertTrue(Hub.stalled.wait(120))
        tool.send_signal(signal.SIGTERM)
        self.check(tool, 1, "cancelled")
        self.assertEqual(list(self.networks.iterdir()), [])

    def test_a_cached_network_is_listed_and_outlives_a_failed_fetch(self) -> None:
        self.check(self.start("list"), 0, rf"{NAME} +- ")
        self.networks.mkdir(parents=True)
        path = self.networks / f"{NAME}.onnx"
        path.write_text("kept")
        self.check(self.start("list"), 0, rf"{NAME} +cached")
        self.check(self.start(f"get {NAME}"), 0, str(path))
        self.check(self.start(f"get --force {NAME}"), 1, "404")
        self.assertEqual(path.read_text(), "kept")

    def test_a_cache_that_cannot_be_made(self) -> None:
        self.networks.parent.touch()
        self.check(self.start(f"get {NAME}"), 1, "Could not write .*networks")

    def test_misuse(self) -> None:
        self.check(self.start(f"get {NAME} vgg61"), 2, 'no network "vgg61"')
        for arguments in ("", "get", "list all", "fetch"):
            self.check(self.start(arguments), 2, 'Say "list"')


if __name__ == "__main__":
    unittest.main()
