"""All of a server's rooms, and what they share."""

from __future__ import annotations

import asyncio
import logging
import os
import time
from collections.abc import Coroutine
from random import SystemRandom
from typing import TYPE_CHECKING, Any

from tresgatos.errors import Refusal
from tresgatos.room import Room, RoomSettings
from tresgatos.room.codes import new_code, read_code
from tresgatos.room.errors import ServerError
from tresgatos.room.events import CheckToken, Create, Describe, Notice
from tresgatos.server.network.limits import WRONG_CODES, Limits
from tresgatos.server.pauses import PauseMeter, collect_garbage
from tresgatos.server.rooms.clock import Clock
from tresgatos.server.rooms.driver import Driver, Services
from tresgatos.server.rooms.group_commit import GroupCommit
from tresgatos.server.rooms.workers import Workers
from tresgatos.server.settings import Settings
from tresgatos.storage.store import ServerStore
from tresgatos.table import Table

if TYPE_CHECKING:
    from tresgatos.storage.postgres.database import Database

log = logging.getLogger(__name__)

#: For each worker. At a tenth of a second a move, the last in line waits a quarter of a minute.
MAX_BOTS_WAITING = 150
EXPIRED_AT_ONCE = 20
#: How long a table that its people keep lasts after its last use.
KEPT_DAYS = 400
#: Seconds between tries to write again, while saves are failing.
RECOVERY = 0.5


class Registry:
    """Finds a room by its code, and keeps in memory only those in use."""

    def __init__(
        self,
        settings: Settings,
        store: ServerStore,
        limits: Limits,
        database: Database | None = None,
    ) -> None:
        self.settings = settings
        self.limits = limits
        self.commits = GroupCommit(store)
        cores = os.cpu_count() or 1
        #: For jobs of a fraction of a second: bots' moves, hints and replays.
        self.workers = Workers(min(8, max(1, cores - 1)), most_asked=40, patience=15)
        #: For jobs of many seconds, which mustn't keep a bot waiting: reviews.
        self.slow_workers = Workers(min(4, self.workers.size), most_asked=32, patience=600)
        #: The latest reviews, finished or not, by record, seat and bots.
        self.reviews: dict[
            tuple[bytes, int | None, tuple[str | None, ...]], asyncio.Task[bytes]
        ] = {}
        self.drivers: dict[str, Driver] = {}
        self.pauses = PauseMeter()
        self._others = None
        if database:
            from tresgatos.storage.postgres.notifications import Notifications

            self._others = Notifications(database, self._pass_on)
        self._services = Services(self.commits, self.workers, Clock(), self._others)
        self._random = SystemRandom()
        self._room_settings = RoomSettings(
            settings.bot_delay, settings.away_after, settings.rate_limits, shared=bool(database)
        )

    def tables_in_play(self) -> int:
        return sum(1 for driver in self.drivers.values() if driver.room.connections)

    async def open_table(self, table: Table) -> tuple[str, list[str]]:
        """Keep a new *table*, and return its code and its people's tokens."""
        bots_lag = self.workers.waiting >= MAX_BOTS_WAITING * self.workers.size
        most = self.settings.max_tables
        if bots_lag or (len(self.drivers) >= most and self.tables_in_play() >= most):
            raise ServerError("server-full")
        code = new_code(self._random)
        made = await self._driver(code).ask(Create, table)
        log.info("Table %s: %s for %d.", code, table.description.name, table.players)
        return code, made["tokens"]

    async def find(self, typed: str, address: str, token: str | None = None) -> Driver:
        """The room for a code as someone at *address* typed it.

        An address that has tried too many wrong codes learns nothing of any code. A seat's
        *token* still gets in, so that one guesser can't lock out a whole classroom.
        """
        guessing = self.limits.exhausted(WRONG_CODES, address)
        if guessing and token is None:
            raise ServerError("too-many-codes")
        driver = await self._loaded(read_code(typed))
        if guessing and not (driver and await driver.ask(CheckToken, token)):
            raise ServerError("too-many-codes")
        if driver is None:
            self.limits.spend(WRONG_CODES, address)
            raise ServerError("no-such-table")
        return driver

    async def _loaded(self, code: str | None) -> Driver | None:
        if code is None:
            return None
        driver = self._driver(code)
        if driver.room.table is None:
            try:
                await driver.ask(Describe)
            except Refusal as refusal:
                if not driver.room.backlog and self.drivers.get(code) is driver:
                    self._put_away(code)
                if refusal.code == "no-such-table":
                    return None
                raise
        return driver

    def _driver(self, code: str) -> Driver:
        if code not in self.drivers:
            room = Room(code, self._room_settings, self._random)
            self.drivers[code] = Driver(room, self._services)
        self.drivers[code].used = self._services.clock.now()
        return self.drivers[code]

    def _put_away(self, code: str) -> None:
        self.drivers.pop(code).stop()
        if self._others:
            self._others.announce(code, None)

    async def _pass_on(self, code: str, notice: Notice) -> None:
        if driver := self.drivers.get(code):
            await driver.tell(notice)

    def chores(self) -> list[Coroutine[Any, Any, None]]:
        """What must run for as long as the server does."""
        chores = [self.tidy(), self.watch_store(), collect_garbage(self.drivers.__len__)]
        if self.settings.metrics:
            chores.append(self.pauses.run())
        if self._others:
            chores.append(self._others.run())
        return chores

    async def tidy(self) -> None:
        """Put idle rooms away and delete expired tables."""
        while True:
            since = self._services.clock.now() - self.settings.unload_after
            for code in [c for c, each in self.drivers.items() if each.used < since and each.idle]:
                self._put_away(code)
            self.limits.forget_rested()
            if self.settings.keep_days:
                await self._expire(self.settings.keep_days, kept=False)
                await self._expire(max(self.settings.keep_days, KEPT_DAYS), kept=True)
            await asyncio.sleep(min(30.0, self.settings.unload_after / 2))

    async def watch_store(self) -> None:
        """Notice when a store that failed can be written again."""
        store = self.commits.store
        while True:
            await asyncio.sleep(RECOVERY)
            if not store.saving:
                await self.commits.call(store.try_a_write)

    async def _expire(self, days: float, kept: bool) -> None:
        before, store = time.time() - days * 86_400, self.commits.store
        # A few at a time, so that moves are saved in between.
        while count := await self.commits.call(
            store.expire, before, kept, list(self.drivers), EXPIRED_AT_ONCE
        ):
            log.info("Expired tables deleted: %d.", count)

    async def close(self) -> None:
        for driver in self.drivers.values():
            driver.stop()
        await self.commits.close()
        if self._others:
            await self._others.leave()
        self.workers.close()
        self.slow_workers.close()
