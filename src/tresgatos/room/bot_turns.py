"""The bot that is about to act: what it has decided, and when it will."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

from tresgatos.room import jobs
from tresgatos.room.effects import Work
from tresgatos.table import Person, Table, level_of, plays
from tresgatos.table.autoplay import bot_seed

#: The levels that search. The others decide in less time than it takes to ask another process.
SEARCHING = ("expert",)


@dataclass(slots=True)
class BotTurn:
    person: int
    #: The last action that the bot has seen. Any later one cancels its turn.
    after: int
    due: float
    #: The ticket of its ``Work``, and then what it has decided.
    ticket: int
    action: str | None = None


def pause_before(table: Table, bot: Person) -> float:
    """How long *bot* waits before it acts, as a multiple of the bot delay."""
    if table.game is None:
        return 0.4  # Drawing for seats, sitting and cutting are only chores.
    if bot.seat != table.game.turn:
        return 0.5
    events = table.game.history(None)
    if any(event.kind == "dealt" for event in events[-2:]):
        return 2.0  # People are still picking up their cards.
    return 0.7 if events[-1].seat == bot.seat else 1.0


def decide(table: Table, bot: Person, ticket: int) -> str | Work:
    """The bot's action if that takes no thought, or else the work that will find it."""
    seed, game, level = bot_seed(table, bot), table.game, level_of(bot)
    if game is None:
        return Random(seed).choice(plays(table, bot))
    legal = game.legal_moves(bot.seat)
    if len(legal) == 1:
        return str(legal[0])
    arguments = (level, seed, game.view(bot.seat))
    return Work(ticket, jobs.choose, arguments, slow=level in SEARCHING, urgent=False)
