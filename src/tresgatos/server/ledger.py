"""The store as the event loop uses it: in a thread, with many tables' changes in one commit."""

from __future__ import annotations

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from tresgatos.server.refusals import ServerError, for_log
from tresgatos.server.store import MAX_BATCH, Change, Store

log = logging.getLogger(__name__)
T = TypeVar("T")

# A commit costs more than a move does. So while a crowd of tables is moving, and their moves
# overlap, each commit lingers for others to share it. A quiet server commits at once.
CROWD = 50
LATELY = 2.0
LINGER = 0.02


class Ledger:
    def __init__(self, store: Store) -> None:
        self.store = store
        #: Whether the last commit reached the disk.
        self.saving = True
        self.commits = self.saved = self.failed = 0
        self._thread = ThreadPoolExecutor(1, "store")
        self._waiting: list[tuple[Change, asyncio.Future[bool]]] = []
        self._writer: asyncio.Task[None] | None = None
        self._moved: set[str] = set()
        self._counting_since = 0.0
        self._overlapped = self._crowded = False

    async def ask(self, question: Callable[..., T], *arguments: Any) -> T:
        """Call one of the store's methods. Calls run in the order that they were made."""
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._thread, question, *arguments)
        except sqlite3.Error as error:
            log.error("The database failed: %s", for_log(error))
            passing = isinstance(error, sqlite3.OperationalError)
            raise ServerError("not-read" if passing else "damaged-table") from None

    def commit(self, change: Change) -> asyncio.Future[bool]:
        """Resolves to true once *change* is on disk, or to false if it couldn't be put there."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((change, done))
        if self._writer is None:
            self._writer = asyncio.create_task(self._drain())
        else:
            self._overlapped = True
        return done

    async def close(self) -> None:
        if self._writer:
            await self._writer
        self._thread.shutdown()

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            if self._crowded:
                await asyncio.sleep(LINGER)
            batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
            changes = [change for change, _ in batch]
            self._gauge_traffic(changes, loop.time())
            results = await loop.run_in_executor(self._thread, self._write, changes)
            for (_, done), saved in zip(batch, results, strict=True):
                if not done.cancelled():
                    done.set_result(saved)
        self._writer = None

    def _gauge_traffic(self, changes: list[Change], now: float) -> None:
        self._moved.update([change.code for change in changes])
        if now - self._counting_since >= LATELY:
            self._crowded = self._overlapped and len(self._moved) >= CROWD
            self._overlapped = False
            self._moved.clear()
            self._counting_since = now

    def _write(self, changes: list[Change]) -> list[bool]:
        try:
            self.store.write(changes)
        except Exception as error:
            # An operational error is the disk's. Any other may be one table's, so try each alone.
            if len(changes) > 1 and not isinstance(error, sqlite3.OperationalError):
                return [self._write([change])[0] for change in changes]
            if self.saving:
                log.error("Can't save, so actions are being refused: %s", for_log(error))
            self.saving = False
            self.failed += len(changes)
            return [False] * len(changes)
        if not self.saving:
            log.info("Saving works again.")
        self.saving = True
        self.commits += 1
        self.saved += len(changes)
        return [True] * len(changes)
