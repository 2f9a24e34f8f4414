"""Chance for a user's bot that repeats, yet tells it nothing about the cards."""

from __future__ import annotations

import random
from hashlib import sha256
from typing import Any

from tresgatos.cards import names_of
from tresgatos.engine import View


def own_seed(number: int, view: View) -> str:
    """The seed of a user's bot in game *number*, made from its seat and its first hand.

    The run's seed is left out. Even a hash of it would give it away, since a bot could try the
    small numbers that people choose.
    """
    seen = f"{number}/{view.seat}/{' '.join(names_of(view.hand))}"
    return sha256(seen.encode()).hexdigest()[:32]


class RandomPerSeat:
    """Gives each seat its own state of the ``random`` module, as that state comes from its hand."""

    def __init__(self) -> None:
        self._seat: int | None = None
        self._states: dict[int, tuple[Any, ...]] = {}

    def switch_to(self, seat: int, seed: str) -> None:
        if seat == self._seat:
            return
        if self._seat is not None:
            self._states[self._seat] = random.getstate()
        if seat in self._states:
            random.setstate(self._states[seat])
        else:
            random.seed(f"{seed}:random")
        self._seat = seat
