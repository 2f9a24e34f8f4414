"""Who is at a table, and what follows when someone stays away or comes back."""

from __future__ import annotations

from math import inf

from tresgatos.table import Person, Table
from tresgatos.table.table import Attendance


class Presence:
    def __init__(self, attendance: Attendance, away_after: float) -> None:
        #: Those who have come back since the table was last saved whole.
        self.returned: set[int] = set()
        self._attendance = attendance
        self._away_after = away_after
        self._gone_at: dict[int, float] = {}

    @property
    def online(self) -> list[int]:
        """With nobody here, the table is paused."""
        return self._attendance.online

    def update(self, table: Table, online: set[int], now: float) -> bool:
        """Note who is *online*, and start the wait for each of the others. True if that is news."""
        if not self.online:  # When everyone was away, whoever returns waits for the rest afresh.
            self._gone_at = {person: time for person, time in self._gone_at.items() if time > now}
        absent = [each.id for each in table.people if not each.bot and each.id not in online]
        self._gone_at = {
            person: self._gone_at.get(person, now + self._away_after)
            for person in absent
            if online or person in self._gone_at
        }
        before, self._attendance.online = self.online, sorted(online)
        return before != self.online

    def welcome_back(self, table: Table) -> bool:
        """Give those who have returned their places. Returns whether anything changed."""
        changed = False
        for person in filter(None, map(table.person, self.returned)):
            changed |= person.stand_in
            person.stand_in = False
            if person.id == table.absent_host:
                # They were probably away in another app, sending the invitation.
                table.host, table.absent_host, changed = person, None, True
        return changed

    def next_absence(self, table: Table) -> float:
        """When :meth:`cover_absences` will next have something to do."""
        if not self.online:
            return inf
        times = [inf]
        for number, time in self._gone_at.items():
            person = table.person(number)
            if person and (self._has_heir(table, person) or _needs_stand_in(table, person)):
                times.append(time)
        return min(times)

    def cover_absences(self, table: Table, now: float) -> None:
        """Seat stand-ins for those who have been away too long, and replace such a host."""
        gone = {person for person, time in self._gone_at.items() if time <= now}
        self.returned -= gone
        for person in table.people:
            if person.id in gone and _needs_stand_in(table, person):
                person.stand_in = True
        if table.host and table.host.id in gone and self._has_heir(table, table.host):
            if table.phase == "lobby" and table.absent_host is None:
                table.absent_host = table.host.id
            table.host = table.heir()

    def _has_heir(self, table: Table, person: Person) -> bool:
        """Whether *person* is the host, and a human is here who could take over."""
        here = (each for each in table.people if each.id in self.online)
        return person is table.host and not all(each.program for each in here)


def _needs_stand_in(table: Table, person: Person) -> bool:
    return table.stand_ins and person.playing and not (person.stand_in or table.is_out(person))
