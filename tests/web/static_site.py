"""The static site, served as plainly as can be from a sub-path."""

import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

RUNTIME = Path(__file__).parents[2] / "node_modules" / "pyodide"


def runtime():
    if not RUNTIME.exists() and not os.environ.get("CI"):
        pytest.skip("without npm, there is no runtime for the static site")
    return RUNTIME


class StaticHost:
    """Python's own ``http.server``. The site goes in ``folder``."""

    def __init__(self, root):
        self.folder = root / "cards"
        self.asked = []
        self._handler = partial(_Noting, self.asked, directory=root)
        self._port, self._server = 0, None

    @property
    def url(self):
        return f"http://127.0.0.1:{self._port}/cards/"

    def start(self):
        if self._server is None:
            self._server = ThreadingHTTPServer(("127.0.0.1", self._port), self._handler)
            self._port = self._server.server_port
            threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
        self._server = None


class _Noting(SimpleHTTPRequestHandler):
    def __init__(self, asked, *arguments, **options):
        self.asked = asked
        super().__init__(*arguments, **options)

    def log_message(self, *_):
        self.asked.append(self.path)


def wait_until_installed(page):
    page.wait_for_function("() => navigator.serviceWorker.controller", polling=100)
