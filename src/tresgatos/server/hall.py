"""All of a server's tables, and what they share."""

from __future__ import annotations

import asyncio
import logging
import os
import re
import secrets
import time
from contextlib import suppress
from typing import Any

from tresgatos.server.kept import RECEIPTS, KeptTable
from tresgatos.server.ledger import Ledger
from tresgatos.server.limits import Limits
from tresgatos.server.refusals import ServerError, for_log
from tresgatos.server.room import Room
from tresgatos.server.settings import Settings
from tresgatos.server.store import Store
from tresgatos.server.workers import Workers
from tresgatos.table import Table

log = logging.getLogger(__name__)

# No vowels, so that a code spells no word, and none of 0, 1, L and Y, which pass for others.
CODE_LETTERS = "23456789BCDFGHJKMNPQRSTVWXZ"
CODE_LENGTH = 7
_CODE = re.compile(f"[{CODE_LETTERS}]{{{CODE_LENGTH}}}")

#: For each worker. At a tenth of a second a move, the last in line waits a quarter of a minute.
MAX_BOTS_WAITING = 150
EXPIRED_AT_ONCE = 20


class Hall:
    """Finds a table by its code, and keeps in memory only those in use."""

    def __init__(self, settings: Settings, store: Store, limits: Limits) -> None:
        self.settings = settings
        self.limits = limits
        self.ledger = Ledger(store)
        #: For jobs of a fraction of a second: bots' moves and hints.
        self.workers = Workers(min(8, max(1, (os.cpu_count() or 1) - 1)), most_asked=40)
        #: For jobs of many seconds, which mustn't keep a bot waiting: reviews.
        self.slow_workers = Workers(min(4, self.workers.size), most_asked=32)
        #: The latest reviews, finished or not, by record and seat.
        self.reviews: dict[tuple[str, int | None], asyncio.Task[dict[str, Any]]] = {}
        self.rooms: dict[str, Room] = {}
        self._loading: dict[str, asyncio.Task[Room | None]] = {}

    def tables_in_play(self) -> int:
        return sum(1 for room in self.rooms.values() if room.guests)

    async def open_table(self, table: Table) -> tuple[str, str]:
        """Keep a new *table* that has only its host, and return its code and the host's token."""
        bots_lag = self.workers.waiting >= MAX_BOTS_WAITING * self.workers.size
        if bots_lag or self.tables_in_play() >= self.settings.max_tables:
            raise ServerError("server-full")
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        kept = KeptTable(code, self.ledger)
        kept.table = table
        token = await kept.issue_token(table.people[0])
        log.info("Table %s: %s for %d.", code, table.description.name, table.players)
        return code, token

    async def find(self, code: str, address: str, token: str | None = None) -> Room:
        """The room for a code as someone at *address* typed it.

        An address that has tried too many wrong codes learns nothing of any code. A seat's
        *token* still gets in, so that one guesser can't lock out a whole classroom.
        """
        guessing = self.limits.wrong_codes.exhausted(address)
        if guessing and token is None:
            raise ServerError("too-many-codes")
        room = await self._room(re.sub(r"[\s-]", "", code).upper())
        if guessing and not (room and token and room.kept.holder_of(token) is not None):
            raise ServerError("too-many-codes")
        if room is None:
            self.limits.wrong_codes.spend(address)
            raise ServerError("no-such-table")
        room.used = time.monotonic()
        return room

    async def _room(self, code: str) -> Room | None:
        if code in self.rooms or not _CODE.fullmatch(code):
            return self.rooms.get(code)
        if code not in self._loading:
            self._loading[code] = asyncio.create_task(self._load(code))
        return await self._loading[code]

    async def _load(self, code: str) -> Room | None:
        try:
            stored = await self.ledger.ask(self.ledger.store.read, code, RECEIPTS)
            if stored is None:
                return None
            kept = KeptTable.load(code, self.ledger, stored)
        except ServerError:
            raise
        except Exception as error:
            log.error("Table %s is damaged and can't be loaded: %s", code, for_log(error))
            raise ServerError("damaged-table") from None
        finally:
            del self._loading[code]
        room = self.rooms[code] = Room(kept, self.settings, self.workers)
        return room

    async def keep_house(self) -> None:
        """For as long as the server runs, put idle tables away and delete expired ones."""
        while True:
            since = time.monotonic() - self.settings.unload_after
            for code in [c for c, room in self.rooms.items() if room.used < since and room.idle]:
                del self.rooms[code]
            self.limits.forget_rested()
            if self.settings.keep_days:
                with suppress(ServerError):  # The ledger has logged it.
                    await self._expire()
            await asyncio.sleep(min(30.0, self.settings.unload_after / 2))

    async def _expire(self) -> None:
        before = time.time() - self.settings.keep_days * 86_400
        # A few at a time, so that moves are saved in between.
        while count := await self.ledger.ask(
            self.ledger.store.expire, before, [*self.rooms, *self._loading], EXPIRED_AT_ONCE
        ):
            log.info("Expired tables deleted: %d.", count)

    async def close(self) -> None:
        for room in self.rooms.values():
            room.close()
        await self.ledger.close()
        self.workers.close()
        self.slow_workers.close()
