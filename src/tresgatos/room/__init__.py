"""Running a table: the whole protocol, with no input, output, thread or clock.

A driver tells a :class:`Room` what has happened (``events.py``) and carries out what it answers
(``effects.py``). ``docs/architecture.md`` follows a move through it. None of this is public.
"""

from tresgatos.room.room import Room
from tresgatos.room.settings import RoomSettings

__all__ = ["Room", "RoomSettings"]
