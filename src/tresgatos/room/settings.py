"""What a driver chooses for its rooms."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class RoomSettings:
    #: A bot's usual pause before a move, in seconds.
    bot_delay: float = 1.0
    #: Seconds that someone is gone before a bot stands in.
    away_after: float = 30.0
    rate_limits: bool = True
    #: Whether bots play on with only spectators there. A server's tables pause instead.
    exhibition: bool = False
    #: Whether other servers may have a room for the same table.
    shared: bool = False
