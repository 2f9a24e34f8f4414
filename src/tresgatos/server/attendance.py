"""Who is at a table, and what follows when someone stays away or comes back."""

from __future__ import annotations

import asyncio
from collections.abc import Callable

from tresgatos.table import Table

FOUNDER = 0


class Attendance:
    def __init__(self, away_after: float, alarm: Callable[[], None]) -> None:
        """*alarm* is called when someone has been away for *away_after* seconds."""
        #: The people who have a socket open. With none, the table is paused.
        self.here: set[int] = set()
        #: Those who have come back and aren't yet saved as such.
        self.returned: set[int] = set()
        self._away_after = away_after
        self._alarm = alarm
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._gone: set[int] = set()

    def call_roll(self, table: Table, here: set[int]) -> None:
        """Note who is *here*, and start the clock for each of the others."""
        self.here = here
        absent = {person.id for person in table.people if not person.bot} - here
        self._gone = self._gone & absent if here else set()
        for number in self._timers.keys() - absent:
            self._timers.pop(number).cancel()
        if here:
            later = asyncio.get_running_loop().call_later
            for number in absent - self._gone - self._timers.keys():
                self._timers[number] = later(self._away_after, self._give_up_on, number)

    def _give_up_on(self, number: int) -> None:
        del self._timers[number]
        if self.here:  # When everyone was away, whoever returns first waits for the rest afresh.
            self._gone.add(number)
            self._alarm()

    def apply(self, table: Table) -> bool:
        """Seat or unseat stand-ins and replace an absent host. Returns whether anything changed."""
        before = table.host, [person.stand_in for person in table.people]
        for person in table.people:
            if person.id in self.returned:
                person.stand_in = False
            elif person.id in self._gone and table.phase != "lobby":
                person.stand_in = True
        if table.phase == "lobby" and FOUNDER in self.returned:
            # They were probably away in another app, sending the invitation.
            table.host = table.person(FOUNDER)
        elif table.host is None or table.host.id in self._gone:
            present = [person for person in table.people if person.id in self.here]
            table.host = min(present, key=lambda person: person.stand_in, default=table.host)
        return before != (table.host, [person.stand_in for person in table.people])
