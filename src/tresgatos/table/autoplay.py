"""Which bot acts next at a table."""

from __future__ import annotations

from tresgatos.shuffle import commitment
from tresgatos.table.people import Person
from tresgatos.table.table import Table

STAND_IN_LEVEL = "normal"


def level_of(person: Person) -> str:
    """The level of the bot that plays for *person*, when one does."""
    return person.bot or STAND_IN_LEVEL


def next_bot(table: Table) -> Person | None:
    """A bot or stand-in with something to do. One out of turn goes first: it may have a call."""
    timed_out = table.attendance.timed_out
    bots = [each for each in table.everyone() if each.bot or each.stand_in or each.id in timed_out]
    if not bots:
        return None
    game, waiting = table.game, table.waiting_for()
    ready = [bot for bot in bots if (game.legal_moves(bot.seat) if game else bot in waiting)]
    return min(ready, key=lambda person: person in waiting, default=None)


def bot_seed(table: Table, person: Person) -> str:
    """The seed for what *person*'s bot does now. It says nothing of the deal's."""
    if table.seed is None:
        return table.seed_for("bot")
    step = len(table.game.history(None)) if table.game else 0
    return commitment(f"{table.seed}/bot/{table.round_number}/{person.name}/{step}")
