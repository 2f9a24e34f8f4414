"""The people and bots at a table."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass, field

from tresgatos.errors import SetupError

MAX_NAME = 24
BOT_NAMES = ("Michi", "Pelusa", "Barsik", "Canela", "Murka", "Tigre", "Luna")
# Joiners hold emoji and some scripts together; other invisible characters only disguise a name.
_JOINERS = "\u200c\u200d"


@dataclass(slots=True, eq=False)
class Person:
    """Someone who plays. ``id`` is theirs for the table's life; ``seat`` comes with the start."""

    id: int
    name: str
    #: A bot's level, or ``None`` for a human.
    bot: str | None = None
    seat: int | None = None
    wins: int = 0
    #: Whether a bot is playing for this human.
    stand_in: bool = False
    #: The cards drawn for a seat (T2), in notation: one, and one more for each tie.
    draws: list[str] = field(default_factory=list)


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
        unique = f"{name[: MAX_NAME - 2]} {number}"
    return unique


def bot_name(people: list[Person]) -> str:
    taken = {person.name.casefold() for person in people}
    return next(name for name in BOT_NAMES if name.casefold() not in taken)
