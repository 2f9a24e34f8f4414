"""Carrying out what a room answers, with sockets, the store, workers and timers."""

from __future__ import annotations

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import orjson
from starlette.websockets import WebSocket, WebSocketDisconnect

from tresgatos.errors import Refusal
from tresgatos.room import Room
from tresgatos.room.effects import (
    Announce,
    Answer,
    Close,
    Effect,
    Fault,
    Query,
    Relay,
    Save,
    Send,
    WakeAt,
    Work,
)
from tresgatos.room.errors import ServerError, for_log
from tresgatos.room.events import Changed, Event, Relayed, Request, StoreAnswered, Tick, Worked
from tresgatos.server.rooms.clock import Clock
from tresgatos.server.rooms.group_commit import GroupCommit
from tresgatos.server.rooms.workers import Workers
from tresgatos.storage import look_up

if TYPE_CHECKING:
    from tresgatos.storage.postgres.notifications import Notifications

log = logging.getLogger(__name__)

#: While a room has this many inputs unfinished, its sockets aren't read.
BACKLOG = 16
# What writing to a socket raises, by layer, once the other end has gone.
_GONE = (WebSocketDisconnect, OSError, RuntimeError)
# A room that only follows another server's moves can be put away.
_FROM_ELSEWHERE = (Changed, Relayed, StoreAnswered)


class Client:
    """One socket. Sending never waits: the transport drops a client that doesn't keep up."""

    __slots__ = ("_send", "open", "socket")

    def __init__(self, socket: WebSocket) -> None:
        self.socket = socket
        self.open = True
        self._send: Callable[[Any], Awaitable[None]] = socket.state.send

    async def send(self, message: dict[str, Any]) -> None:
        if self.open:
            text = orjson.dumps(message).decode()
            try:
                await self._send({"type": "websocket.send", "text": text})
            except _GONE:
                self.open = False

    async def close(self, code: int) -> None:
        self.open = False
        with suppress(*_GONE):
            await self.socket.close(code)


class Services(NamedTuple):
    """What all of a server's rooms share."""

    commits: GroupCommit
    workers: Workers
    clock: Clock
    #: Only where servers share a database.
    others: Notifications | None


class Driver:
    """A room's connections are ``Client`` values here, and its requests are futures."""

    def __init__(self, room: Room, services: Services) -> None:
        self.room = room
        self.code = room.code
        #: When this server last had a use for it.
        self.used = services.clock.now()
        self._services = services
        self._effects: deque[Effect] = deque()
        self._busy = self._stopped = False
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._caught_up: asyncio.Event | None = None

    @property
    def idle(self) -> bool:
        return not (self.room.connections or self.room.backlog or self._tasks)

    def stop(self) -> None:
        """Begin nothing new. A save that is under way still gets its answer."""
        self._stopped = True
        if self._timer:
            self._timer.cancel()
        for task in self._tasks:
            task.cancel()

    async def tell(self, event: Event) -> None:
        now = self._services.clock.now()
        if not isinstance(event, _FROM_ELSEWHERE):
            self.used = now
        self._effects.extend(self.room.handle(event, now))
        if self._busy:  # Whoever is at work will get to these, in order.
            return
        self._busy = True
        while self._effects:
            try:
                await self._carry_out(self._effects.popleft())
            except Exception as error:
                log.error("Table %s has met a fault: %s", self.code, for_log(error))
        self._busy = False
        if self._caught_up and self.room.backlog < BACKLOG:
            self._caught_up.set()
            self._caught_up = None

    async def ask(self, kind: Callable[..., Request], *arguments: Any) -> Any:
        """The room's answer to a request of this *kind*. A refusal is raised."""
        answer = asyncio.get_running_loop().create_future()
        await self.tell(kind(answer, *arguments))
        result = await answer
        try:
            if isinstance(result, Refusal):
                raise result
            return result
        finally:
            del result, answer  # Or a refusal and this frame would keep each other, and the room.

    async def catch_up(self) -> None:
        """Wait until the room can take more, so that a client can send ahead without loss."""
        while self.room.backlog >= BACKLOG:
            self._caught_up = self._caught_up or asyncio.Event()
            await self._caught_up.wait()

    async def _carry_out(self, effect: Effect) -> None:
        match effect:
            case Send():
                await cast(Client, effect.connection).send(effect.message)
            case Save():
                self._services.commits.save(effect.change, self._store_answered)
            case Close():
                await cast(Client, effect.connection).close(effect.code)
            case Answer():
                answer = cast(asyncio.Future[Any], effect.request)
                if not answer.cancelled():
                    answer.set_result(effect.result)
            case Fault():
                log.error("Table %s %s: %s", self.code, effect.what, for_log(effect.error))
            case _ if self._stopped:
                pass
            case WakeAt():
                self._wake_at(effect.time)
            case Work():
                self._start(self._work(effect))
            case Announce():
                assert self._services.others
                self._services.others.announce(self.code, effect.report)
            case Relay():
                assert self._services.others
                self._services.others.relay(self.code, effect.message)
            case _:
                self._start(self._look_up(effect))

    async def _store_answered(self, result: object) -> None:
        await self.tell(StoreAnswered(result))

    async def _look_up(self, query: Query) -> None:
        commits = self._services.commits
        await self._store_answered(await commits.call(look_up, commits.store, self.code, query))

    async def _work(self, work: Work) -> None:
        workers = self._services.workers
        try:
            if not work.slow:
                result = work.job(*work.arguments)
            elif work.urgent:
                result = await workers.ask(work.job, *work.arguments)
            else:
                result = await workers.in_turn(work.job, *work.arguments)
        except Refusal as refusal:
            result = refusal.with_traceback(None)  # Or it and this frame would form a cycle.
        except Exception as error:
            log.error("A bot failed at table %s: %s", self.code, for_log(error))
            result = ServerError("failed")
        await self.tell(Worked(work.ticket, result))

    def _wake_at(self, time: float) -> None:
        if self._timer:
            self._timer.cancel()
        delay = time - self._services.clock.now()
        self._timer = asyncio.get_running_loop().call_later(
            delay, lambda: self._start(self.tell(Tick()))
        )

    def _start(self, job: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
