"""Which bot acts next at a table, and what it does."""

from __future__ import annotations

from random import Random

from tresgatos.bots import new_bot
from tresgatos.table.people import Person
from tresgatos.table.table import Table

STAND_IN_LEVEL = "normal"


def level_of(person: Person) -> str | None:
    """The level of the bot that plays for *person*, if one does."""
    return person.bot or (STAND_IN_LEVEL if person.stand_in else None)


def next_bot(table: Table) -> Person | None:
    """A bot or stand-in with something to do. One out of turn goes first: it may have a call."""
    game, waiting = table.game, table.waiting_for()
    bots = [person for person in table.people if level_of(person)]
    ready = [bot for bot in bots if (game.legal_moves(bot.seat) if game else bot in waiting)]
    return min(ready, key=lambda person: person in waiting, default=None)


def bot_action(table: Table, person: Person, seed: str | None = None) -> str:
    """What the bot that plays for *person* does now."""
    level = level_of(person)
    assert level is not None
    if table.game:
        return str(new_bot(level, seed).choose(table.game.view(person.seat)))
    return Random(seed).choice(table.plays(person))
