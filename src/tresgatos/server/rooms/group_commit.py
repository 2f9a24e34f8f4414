"""The store as the event loop uses it: in a thread, with many tables' changes in one commit."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from tresgatos.room.changes import Change, Outcome
from tresgatos.storage.sqlite import MAX_BATCH
from tresgatos.storage.store import ServerStore

T = TypeVar("T")
Listener = Callable[[Outcome], Awaitable[None]]

# A commit costs more than a move does. So while a crowd of tables is moving, and their moves
# overlap, each commit lingers for others to share it. A quiet server commits at once.
CROWD = 50
LATELY = 2.0
LINGER = 0.02


class GroupCommit:
    def __init__(self, store: ServerStore) -> None:
        self.store = store
        self.commits = self.saved = self.failed = 0
        self._thread = ThreadPoolExecutor(1, "store")
        self._waiting: list[tuple[Change, Listener]] = []
        self._writer: asyncio.Task[None] | None = None
        self._moved: set[str] = set()
        self._counting_since = 0.0
        self._overlapped = self._crowded = False

    async def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """Call something that uses the store. Calls run in the order that they were made."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, function, *arguments)

    def save(self, change: Change, listener: Listener) -> None:
        """Tell *listener* how it went. It mustn't wait on anything, since others come after it."""
        self._waiting.append((change, listener))
        if self._writer is None:
            self._writer = asyncio.create_task(self._drain())
        else:
            self._overlapped = True

    async def close(self) -> None:
        if self._writer:
            await self._writer
        self._thread.shutdown()

    async def _drain(self) -> None:
        while self._waiting:
            if self._crowded:
                await asyncio.sleep(LINGER)
            batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
            changes = [change for change, _ in batch]
            self._gauge_traffic(changes, asyncio.get_running_loop().time())
            outcomes = await self.call(self.store.save, changes)
            saved = outcomes.count(Outcome.SAVED)
            self.commits += saved > 0
            self.saved += saved
            self.failed += len(outcomes) - saved - outcomes.count(Outcome.CLASHED)
            for (_, listener), outcome in zip(batch, outcomes, strict=True):
                await listener(outcome)
        self._writer = None

    def _gauge_traffic(self, changes: list[Change], now: float) -> None:
        self._moved.update([change.code for change in changes])
        if now - self._counting_since >= LATELY:
            self._crowded = self._overlapped and len(self._moved) >= CROWD
            self._overlapped = False
            self._moved.clear()
            self._counting_since = now
