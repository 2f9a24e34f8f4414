"""The people and bots at a table."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

from tresgatos.errors import SetupError

MAX_NAME = 24
BOT_NAMES = ("Michi", "Pelusa", "Barsik", "Canela", "Murka", "Tigre", "Luna")
# Joiners hold emoji and some scripts together; other invisible characters only disguise a name.
_JOINERS = "\u200c\u200d"


class Total(NamedTuple):
    """Rounds played, rounds won and matches won."""

    rounds: int = 0
    wins: int = 0
    matches: int = 0

    def plus(self, other: Total) -> Total:
        return Total(
            self.rounds + other.rounds, self.wins + other.wins, self.matches + other.matches
        )


@dataclass(slots=True, eq=False)
class Person:
    """Someone at a table. ``id`` is theirs for the table's life, and ``seat`` for a round."""

    id: int
    name: str
    #: A bot's level, or ``None`` for a human.
    bot: str | None = None
    seat: int | None = None
    #: In the current match.
    wins: int = 0
    #: Whether a bot is playing for this human.
    stand_in: bool = False
    #: The cards drawn for a seat (T2), in notation: one, and one more for each tie.
    draws: list[str] = field(default_factory=list)
    #: Whether they are in the round or, before it, in the draw for seats.
    playing: bool = False
    #: Whether they have asked not to be dealt in.
    sitting_out: bool = False
    #: How often they have sat out and in again since the last deal.
    changes_of_mind: int = 0
    #: Rounds played in a row or, below zero, deals in a row spent waiting for a seat.
    streak: int = 0
    #: Whether the host has given or taken their hints. ``None`` follows the table's setting.
    hints: bool | None = None
    #: Over the table's whole life, by game.
    totals: dict[str, Total] = field(default_factory=dict)
    #: Whether somebody's own bot plays here. It is shown as a bot, and is never the host.
    program: bool = False

    @property
    def total(self) -> Total:
        return reduce(Total.plus, self.totals.values()) if self.totals else Total()


def check_name(name: str) -> str:
    """A name with its spacing tidied, or a ``SetupError``."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not 0 < len(name) <= MAX_NAME or not name.strip(_JOINERS + " "):
        raise SetupError("name-length", most=MAX_NAME)
    if any(unicodedata.category(c) in ("Cc", "Cf", "Cs") and c not in _JOINERS for c in name):
        raise SetupError("name-characters")
    return name


def unique_name(name: str, people: list[Person]) -> str:
    """*name*, with a number after it if someone has it already."""
    taken = {person.name.casefold() for person in people}
    unique, number = name, 1
    while unique.casefold() in taken:
        number += 1
        unique = f"{name[: MAX_NAME - 1 - len(str(number))]} {number}"
    return unique


def bot_name(people: list[Person]) -> str:
    taken = {person.name.casefold() for person in people}
    free = [name for name in BOT_NAMES if name.casefold() not in taken]
    return free[0] if free else unique_name(BOT_NAMES[0], people)
