"""A limit on how often something is done."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from tresgatos.room.errors import ServerError


class Rate(NamedTuple):
    """*burst* times at once, and once more *every* so many seconds. Past it, refuse with *code*."""

    code: str
    burst: int
    every: float


class RateLimiter:
    """The running counts, for any rates and keys. Unless it is *enforced*, it allows anything."""

    __slots__ = ("_enforced", "_rested_at")

    def __init__(self, enforced: bool) -> None:
        self._enforced = enforced
        self._rested_at: dict[tuple[Rate, Hashable], float] = {}

    def exhausted(self, rate: Rate, key: Hashable, now: float) -> bool:
        owed = self._rested_at.get((rate, key), now) - now
        return owed > (rate.burst - 0.99) * rate.every  # Rounding mustn't cost the last use.

    def spend(self, rate: Rate, key: Hashable, now: float) -> None:
        """Count one use, or raise if *key* has none left."""
        if not self._enforced:
            return
        if self.exhausted(rate, key, now):
            raise ServerError(rate.code)
        self._rested_at[rate, key] = max(self._rested_at.get((rate, key), now), now) + rate.every

    def forget(self, rate: Rate, key: Hashable) -> None:
        self._rested_at.pop((rate, key), None)

    def forget_rested(self, now: float) -> None:
        self._rested_at = {key: time for key, time in self._rested_at.items() if time > now}
