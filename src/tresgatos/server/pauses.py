"""Keeping the event loop's pauses short, and measuring them."""

from __future__ import annotations

import asyncio
import gc
from collections.abc import Callable
from time import monotonic

COLLECT_EVERY = 0.2
#: With no more tables than this in memory, a full collection takes some 20 ms.
FEW_TABLES = 50
#: A server that is never quiet collects in full this often all the same.
LONGEST_WAIT = 6 * 3600
_NEVER = 2**31 - 1


async def collect_garbage(tables: Callable[[], int]) -> None:
    """Collect new objects often, and old ones only while few *tables* would wait for it.

    A full collection at 1,000 tables stops them all for half a second, and finds little: neither
    a table that is put away nor a closed socket leaves a cycle behind.
    """
    gc.freeze()
    gc.set_threshold(20_000, 1, _NEVER)
    last_full = monotonic()
    while True:
        await asyncio.sleep(COLLECT_EVERY)
        waited = monotonic() - last_full
        if waited > (60 if tables() <= FEW_TABLES else LONGEST_WAIT):
            gc.collect()
            last_full = monotonic()
        else:
            gc.collect(1)


class PauseMeter:
    """Finds how late the event loop is, by sleeping a little at a time."""

    STEP = 0.02

    def __init__(self) -> None:
        self._longest = 0.0

    def read(self) -> float:
        """The longest delay since the last reading, in seconds."""
        longest, self._longest = self._longest, 0.0
        return longest

    async def run(self) -> None:
        while True:
            due = monotonic() + self.STEP
            await asyncio.sleep(self.STEP)
            self._longest = max(self._longest, monotonic() - due)
