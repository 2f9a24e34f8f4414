"""A table in memory, with the sockets that are open to it."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Coroutine
from time import monotonic
from typing import Any

from tresgatos.errors import IllegalMove
from tresgatos.server.attendance import Attendance
from tresgatos.server.kept import KeptTable
from tresgatos.server.limits import MAX_SOCKETS_A_PERSON, MAX_SPECTATORS
from tresgatos.server.messages import Act, HandOver, key_of
from tresgatos.server.pacing import pause_before, think
from tresgatos.server.refusals import ServerError, for_log
from tresgatos.server.settings import Settings
from tresgatos.server.wire import Guest, show_table
from tresgatos.server.workers import Workers
from tresgatos.table import Person, level_of, next_bot

log = logging.getLogger(__name__)

#: Seconds until the room tries again to save a change of its own, such as a bot's move.
RETRY = 1.0


class Room:
    """Whoever looks at the table or changes it holds ``lock``, so nobody sees an unsaved change."""

    def __init__(self, kept: KeptTable, settings: Settings, workers: Workers) -> None:
        self.kept = kept
        self.lock = asyncio.Lock()
        self.guests: list[Guest] = []
        #: When it was last asked for or left, by the monotonic clock.
        self.used = monotonic()
        self._bot_delay = settings.bot_delay
        self._workers = workers
        self._attendance = Attendance(settings.away_after, self._settle_soon)
        self._online: list[int] | None = None  # As of the current version; unknown after a load.
        self._bots_running = False
        self._retrying = False
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def idle(self) -> bool:
        return not (self.guests or self._tasks or self.lock.locked())

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    def person_at(self, guest: Guest) -> Person:
        person = self.kept.table.person(guest.person)
        if person is None or not guest.open:
            raise ServerError("spectator")
        return person

    # What people do.

    async def join(self, name: str) -> str:
        """Add a person, and return their token."""
        async with self.lock:
            token = await self.kept.issue_token(self.kept.table.join(name))
            await self._show()
            await self._settle()
            return token

    async def enter(self, guest: Guest, token: str | None) -> None:
        async with self.lock:
            if token is not None:
                guest.person = self.kept.holder_of(token)
                if guest.person is None:
                    raise ServerError("bad-token")
                self._attendance.returned.add(guest.person)
            alike = [each for each in self.guests if each.person == guest.person]
            if token is None and len(alike) >= MAX_SPECTATORS:
                raise ServerError("too-many-connections")
            if token is not None and len(alike) >= MAX_SOCKETS_A_PERSON:
                await self._dismiss(alike[:1], "replaced")
            self.guests.append(guest)
            if not await self._settle():
                await self._show([guest])

    async def leave(self, guest: Guest) -> None:
        async with self.lock:
            self.used = monotonic()
            if guest in self.guests:
                self.guests.remove(guest)
                await self._settle()

    async def act(self, guest: Guest, message: Act) -> None:
        kept, key = self.kept, key_of(message.id)
        async with self.lock:
            person = self.person_at(guest)
            if version := await kept.receipt(person.id, key):
                await guest.tell("ack", id=message.id, version=version)
                return
            if kept.is_stale(person.id, message.version):
                raise ServerError("stale")
            in_lobby = kept.table.phase == "lobby"
            await kept.act(person, message.action, key)
            await self._show()
            await guest.tell("ack", id=message.id, version=kept.version)
            if in_lobby:  # Someone may have been removed, or the game begun without someone.
                left = {None, *(each.id for each in kept.table.people)}
                await self._dismiss([g for g in self.guests if g.person not in left], "removed")
                await self._settle()
            self._wake_bots()

    async def hand_over(self, guest: Guest, message: HandOver) -> None:
        """Give the asker a new token for a seat, and shut out the old one."""
        async with self.lock:
            asker, person = self.person_at(guest), self.kept.table.person(message.person)
            if person is None or person.bot:
                raise ServerError("no-such-person")
            if person is not asker and asker is not self.kept.table.host:
                raise IllegalMove("host-only")
            if person is not asker and person.id in self._attendance.here:
                raise ServerError("still-here", name=person.name)
            token = await self.kept.issue_token(person)
            await guest.tell("hand-over", id=message.id, token=token)
            await self._dismiss([g for g in self.guests if g.person == person.id], "handed-over")
            if not await self._settle():
                await self._show()

    async def react(self, guest: Guest, reaction: str) -> None:
        async with self.lock:
            person = self.person_at(guest)
            for each in self.guests:
                await each.tell("reaction", person=person.id, reaction=reaction)

    # What follows from it. All of these need the lock.

    async def _show(self, guests: list[Guest] | None = None) -> None:
        await show_table(self.kept, self._online or [], guests or self.guests)

    async def _dismiss(self, guests: list[Guest], code: str) -> None:
        for guest in guests:
            self.guests.remove(guest)
            await guest.dismiss(ServerError(code))

    async def _settle(self) -> bool:
        """Bring the table in line with who is here. Returns whether that was shown as a change."""
        here = {guest.person for guest in self.guests if guest.person is not None}
        self._attendance.call_roll(self.kept.table, here)
        changed = self._attendance.apply(self.kept.table) or sorted(here) != self._online
        if changed:
            try:
                await self.kept.save()
            except ServerError:
                self._retry_later()
                return False
            self._online = sorted(here)
            await self._show()
        self._attendance.returned.clear()
        self._wake_bots()
        return changed

    # What the room does by itself.

    def _start(self, job: Callable[[], Coroutine[Any, Any, None]]) -> None:
        task = asyncio.create_task(job())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _settle_soon(self) -> None:
        self._start(self._settle_now)

    async def _settle_now(self) -> None:
        async with self.lock:
            self._retrying = False
            if self.guests:
                await self._settle()

    def _retry_later(self) -> None:
        if not self._retrying:
            self._retrying = True
            asyncio.get_running_loop().call_later(RETRY, self._settle_soon)

    def _next_bot(self) -> Person | None:
        if not self._attendance.here or self._attendance.returned:
            return None
        return next_bot(self.kept.table)

    def _wake_bots(self) -> None:
        if not self._bots_running and self._next_bot():
            self._bots_running = True
            self._start(self._play_bots)

    async def _play_bots(self) -> None:
        try:
            while await self._play_bot():
                pass
        except Exception as error:
            if not isinstance(error, ServerError):  # The ledger and the workers log their own.
                log.error("A bot failed at table %s: %s", self.kept.code, for_log(error))
            self._retry_later()
        finally:
            self._bots_running = False

    async def _play_bot(self) -> bool:
        """Let the next bot think and act. Returns false when none has anything to do."""
        kept = self.kept
        async with self.lock:
            bot = self._next_bot()
            if bot is None:
                return False
            last_action = kept.last_action
            due = monotonic() + pause_before(kept.table, bot) * self._bot_delay
            thought = think(kept.table, bot, self._workers)
        action = await thought
        await asyncio.sleep(due - monotonic())
        async with self.lock:
            # Meanwhile someone may have acted, left the table paused, or taken their seat back.
            person = kept.table.person(bot.id)
            if person and level_of(person) and kept.last_action == last_action and self._next_bot():
                await kept.act(person, action)
                await self._show()
        return True
