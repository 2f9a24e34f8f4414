"""uvicorn as this server runs it, with an end to every wait on a client."""

from __future__ import annotations

import asyncio
import logging
import socket
from contextlib import suppress
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.exceptions import InvalidState
from websockets.frames import Frame

from tresgatos.server.network.limits import MAX_FRAME, MAX_MESSAGE, MAX_UNREAD, PATIENCE

#: Well inside the 60 s after which nginx closes a quiet connection.
PING_EVERY = 20.0
STOP_SECONDS = 5
# uvicorn logs these for each bad client, so anyone could fill the log with them.
_CLIENTS_FAULTS = ("Invalid HTTP request", "Invalid UTF-8", "Unsupported upgrade")


class Http(H11Protocol):
    """Drops a client that dawdles over a request or an answer. uvicorn would wait for ever."""

    _watch: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # asyncio skips this on a listener of ours, and each ack would wait 40 ms behind its table.
        _set_option(transport, socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._watch = self.loop.call_later(PATIENCE, self._check, None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._watch.cancel()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self, event: Any) -> None:
        self._watch.cancel()
        super().handle_websocket_upgrade(event)

    def _check(self, last_seen: object) -> None:
        cycle = self.cycle
        our_move = cycle is not None and not cycle.response_complete and not self.flow.write_paused
        if cycle is last_seen and not our_move:
            self.transport.abort()
        else:
            self._watch = self.loop.call_later(PATIENCE, self._check, cycle)


class Socket(WebSocketsSansIOProtocol):
    """Drops a client that stops reading, where uvicorn would make the sender wait for it."""

    _fragments = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.transport.set_write_buffer_limits(MAX_UNREAD)
        # Or the system would take in megabytes more.
        _set_option(transport, socket.SOL_SOCKET, socket.SO_SNDBUF, 2**16)

    async def send(self, message: Any) -> None:
        # A long round's first message may be over the limit by itself, with nobody at fault.
        if (size := len(message.get("text") or "")) > MAX_UNREAD // 8:
            allowed = self.transport.get_write_buffer_limits()[1]
            self.transport.set_write_buffer_limits(max(allowed, MAX_UNREAD + size))
        await super().send(message)

    def pause_writing(self) -> None:
        self.transport.abort()

    def handle_cont(self, event: Frame) -> None:
        super().handle_cont(event)
        self._fragments = 0 if event.fin else self._fragments + 1
        if self._fragments > MAX_MESSAGE:  # Empty fragments never add up to the size limit.
            self.transport.abort()

    def shutdown(self) -> None:
        with suppress(InvalidState):  # The client has just closed it too.
            super().shutdown()

    # A close waits for what is unsent, which a client that has stopped reading never takes.

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()

    def on_task_complete(self, task: asyncio.Task[None]) -> None:
        super().on_task_complete(task)
        if self.transport.get_write_buffer_size():
            self.loop.call_later(PATIENCE, self.transport.abort)


def _set_option(transport: asyncio.BaseTransport, level: int, option: int, value: int) -> None:
    with suppress(OSError):  # The client has gone already.
        transport.get_extra_info("socket").setsockopt(level, option, value)


def _is_ours(record: logging.LogRecord) -> bool:
    if record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError):
        return False  # A request that a stop has cut short. uvicorn has said so already.
    return not str(record.msg).startswith(_CLIENTS_FAULTS)


def configure(app: ASGIApp, proxies: list[str] | None = None) -> uvicorn.Config:
    logging.getLogger("uvicorn.error").addFilter(_is_ours)
    return uvicorn.Config(
        app,
        loop="asyncio",
        http=Http,
        ws=Socket,
        lifespan="off",
        ws_max_size=MAX_FRAME,
        ws_per_message_deflate=False,  # It costs memory for each socket and time for each message.
        ws_ping_interval=PING_EVERY,
        ws_ping_timeout=PING_EVERY,
        proxy_headers=proxies is not None,
        forwarded_allow_ips=proxies,
        server_header=False,
        timeout_graceful_shutdown=STOP_SECONDS,
        # Below a warning, uvicorn logs each query string and websockets each message.
        access_log=False,
        log_config=None,
        log_level="warning",
    )
