"""The rooms that other servers have for the same table.

Any room may change the table, and the store's versions keep them in order. What isn't stored, each
room announces: who is connected to it, and, from the one that leads, the clock. Only that one moves
the bots. If two believe for a moment that they lead, the second's save clashes and no harm is done.
"""

from __future__ import annotations

from typing import Any

from tresgatos.errors import Refusal
from tresgatos.room.connections import Connections
from tresgatos.room.effects import Announce
from tresgatos.room.errors import ServerError
from tresgatos.room.stored_table import StoredTable
from tresgatos.room.turn_clock import TurnClock


class OtherRooms:
    def __init__(self, saved: StoredTable, clock: TurnClock) -> None:
        self.leads = True
        #: The people who are connected to them.
        self.online: set[int] = set()
        self._saved = saved
        self._clock = clock
        self._report: dict[str, Any] | None = None

    def follow(self) -> set[int]:
        """Take in what was last loaded. Returns those for this room to welcome back."""
        stored = self._saved.stored
        online = {person for report in stored.peers.reports for person in report["online"]}
        arrived, self.online = online - self.online, online
        took_over, self.leads = stored.peers.leads and not self.leads, stored.peers.leads
        acted, self._saved.acted_elsewhere = self._saved.acted_elsewhere, set()
        if took_over:  # A server's end mustn't cost anyone their time.
            self._clock.restart()
        if not self.leads:
            return set()
        # No other room moves for anyone, so these people have acted for themselves.
        for person in arrived | acted:
            self._clock.heard_from(person)
        return arrived

    def copy_clock(self) -> bool:
        """Show the leader's clock, unless that is a move behind. Returns whether it is news."""
        leader, version = self._saved.stored.peers.reports[0], self._saved.stored.version
        return leader.get("at", version) == version and self._clock.copy(leader.get("clock"))

    def stalled(self) -> Refusal | None:
        code = self._saved.stored.peers.reports[0].get("stalled")
        return ServerError(code) if code else None

    def announce(self, here: Connections, stalled: Refusal | None) -> list[Announce]:
        """Tell them what they can't find in the store, if that has changed."""
        before = self._report
        # A room that has only answered requests, or has lost its table, mustn't be left to lead.
        present = self._saved.loaded and (before is not None or len(here) > 0)
        self._report = self._make_report(here, stalled) if present else None
        return [] if self._report == before else [Announce(self._report)]

    def _make_report(self, here: Connections, stalled: Refusal | None) -> dict[str, Any]:
        report: dict[str, Any] = {"online": sorted(here.people())}
        if self.leads and self._saved.stored.peers.reports:
            if reading := self._clock.reading():
                report |= {"clock": reading, "at": self._saved.stored.version}
            if stalled:
                report["stalled"] = stalled.code
        return report
