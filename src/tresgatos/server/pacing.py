"""How long a bot takes, and where it does its thinking."""

from __future__ import annotations

from collections.abc import Awaitable

from tresgatos.server import jobs
from tresgatos.server.workers import Workers
from tresgatos.table import Person, Table, bot_action, level_of

#: The levels that search. The others decide in less time than it takes to ask a worker.
SEARCHING = ("expert",)


def pause_before(table: Table, bot: Person) -> float:
    """How long *bot* waits before it acts, as a multiple of the server's bot delay."""
    if table.game is None:
        return 0.4  # Drawing for seats, sitting and cutting are only chores.
    if bot.seat != table.game.turn:
        return 0.5
    events = table.game.history(None)
    if any(event.kind == "dealt" for event in events[-2:]):
        return 2.0  # People are still picking up their cards.
    return 0.7 if events[-1].seat == bot.seat else 1.0


def think(table: Table, bot: Person, workers: Workers) -> Awaitable[str]:
    """The bot's action at the table as it is now, even if that changes before it is awaited."""
    level = level_of(bot)
    if table.game and level in SEARCHING and len(table.game.legal_moves(bot.seat)) > 1:
        return workers.in_turn(jobs.choose, level, table.game.view(bot.seat))
    return _ready(bot_action(table, bot))


async def _ready(action: str) -> str:
    return action
