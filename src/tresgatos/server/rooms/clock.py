"""The time as rooms are told it."""

from __future__ import annotations

import time


class Clock:
    """Unix time that never goes back, even if the system's clock is set back."""

    def __init__(self) -> None:
        self._offset = float("-inf")

    def now(self) -> float:
        steady = time.monotonic()
        self._offset = max(self._offset, time.time() - steady)
        return steady + self._offset
