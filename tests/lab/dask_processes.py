"""A Dask scheduler and workers of the tests' own, on loopback."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress


class Dask:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        folder.mkdir()
        card = folder / "scheduler.json"
        self.scheduler = self.start("scheduler", "--port=0", f"--scheduler-file={card}")
        self.address = None
        deadline = time.monotonic() + 120
        while not self.address:
            assert self.scheduler.poll() is None
            assert time.monotonic() < deadline
            time.sleep(0.05)
            with suppress(FileNotFoundError, ValueError):
                self.address = json.loads(card.read_text())["address"]

    def start(self, *arguments):
        local = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *arguments, *local],
            cwd=self.folder,
            env={**os.environ, "DASK_TEMPORARY_DIRECTORY": str(self.folder)},
        )
        self.stack.callback(process.wait)
        self.stack.callback(process.kill)
        return process

    def add_worker(self):
        return self.start("worker", self.address, "--nthreads=2", "--no-nanny")
