"""A record as the frames of a replay."""

from __future__ import annotations

from typing import Any

from tresgatos.cards import cards_in, names_of
from tresgatos.engine import Game
from tresgatos.errors import RecordError
from tresgatos.record import Record, loads
from tresgatos.table import Table, state_for

#: Every frame goes to the browser at once, at up to a kilobyte each.
MAX_MOVES = 5000


def viewable(file: bytes) -> Record:
    """The record in a file. A bad one raises what ``tresgatos verify`` would report."""
    record = loads(file)
    record.replay()
    if len(record.moves) > MAX_MOVES:
        raise RecordError("too-long-to-view", most=MAX_MOVES)
    return record


def replay(record: Record) -> dict[str, Any]:
    """The table as a spectator sees it, and a frame for the deal and for each move."""
    table = Table.resume(Record(record.setup, ()), [None] * len(record.players))
    movers = [None, *(seat for seat, _ in record.moves)]
    frames, since = [], 0
    for mover, game in zip(movers, record.steps(), strict=True):
        frames.append(_frame(game, mover, since))
        since = len(game.history(None))
    return {"table": state_for(table, None) | {"view": None}, "frames": frames}


def _frame(game: Game, mover: int | None, since: int) -> dict[str, Any]:
    """A spectator's view with only the new events, and what a spectator can't see.

    ``faces`` holds, for each of those events, its cards as its own seat saw them.
    """
    events = enumerate(game.history(None)[since:], since)
    return {
        "mover": mover,
        "view": game.view(None).to_dict(since),
        "hands": [names_of(cards_in(hand)) for hand in game.hands],
        "faces": [names_of(game.history(event.seat)[place].cards) for place, event in events],
    }
