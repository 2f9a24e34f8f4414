"""Processes for work that would hold up the event loop."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, TypeVar

from tresgatos.errors import Refusal
from tresgatos.server import jobs
from tresgatos.server.refusals import ServerError, for_log

log = logging.getLogger(__name__)
T = TypeVar("T")


class Workers:
    """Up to *size* processes, started when first needed.

    A job is a module-level function whose arguments and result pickle. The processes are spawned
    and not forked, so they hold neither the server's port nor its lock.
    """

    def __init__(self, size: int, most_asked: int) -> None:
        self.size = size
        #: How many jobs of :meth:`in_turn` are running or in line.
        self.waiting = 0
        self._asked = 0
        self._most_asked = most_asked
        self._turns = asyncio.Semaphore(size)
        self._pool: ProcessPoolExecutor | None = None

    async def in_turn(self, job: Callable[..., T], *arguments: Any) -> T:
        """Run a job for a bot, which can wait however long the line is."""
        self.waiting += 1
        try:
            async with self._turns:
                return await self._run(job, *arguments)
        finally:
            self.waiting -= 1

    async def ask(self, job: Callable[..., T], *arguments: Any) -> T:
        """Run a job that a person waits for: ahead of the bots' line, or refused as ``busy``."""
        if self._asked >= self._most_asked:
            raise ServerError("busy")
        self._asked += 1
        try:
            return await self._run(job, *arguments)
        finally:
            self._asked -= 1

    async def _run(self, job: Callable[..., T], *arguments: Any) -> T:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(self.size, get_context("spawn"), jobs.begin)
        pool = self._pool
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, job, *arguments)
        except BrokenExecutor:
            if self._pool is pool:
                log.error("A worker process died. Another will take its place.")
                self._pool = None
            raise ServerError("busy") from None
        except Refusal:
            raise
        except Exception as error:
            log.error("The job %s failed: %s", job.__name__, for_log(error))
            raise ServerError("failed") from None

    def close(self) -> None:
        if self._pool:
            # A review may have a minute to go, and nobody is left to read it.
            for process in self._pool._processes.values():
                process.kill()
            self._pool.shutdown(cancel_futures=True)
