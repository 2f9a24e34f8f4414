"""Which bot this process is waiting for, so that an interrupted simulation can name it."""

from __future__ import annotations

import sys
import threading
import traceback
from typing import NamedTuple

from tresgatos.lab.errors import place_in


class Thinking(NamedTuple):
    number: int
    bot: str
    #: The bot's own file and line, if it has one.
    place: str


#: The game's number, the bot's name and the thread, while a bot has the move.
asked: list[tuple[int, str, int] | None] = [None]


def thinking() -> Thinking | None:
    """Call it from another thread, or from the same one while it handles the interruption."""
    if (now := asked[0]) is None:
        return None
    number, bot, thread = now
    if thread == threading.get_ident():
        frames = traceback.extract_tb(sys.exc_info()[2])
    else:
        frames = traceback.extract_stack(sys._current_frames()[thread])
    return Thinking(number, bot, place_in(frames))
