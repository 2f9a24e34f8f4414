"""A WebSocket for code that doesn't use asyncio, with all of its traffic on one thread.

websockets' own threaded client reads on one thread while it writes on another. OpenSSL doesn't
allow that on one connection, and now and then a TLS connection then stops for good. The thread
here also answers the server's pings while the person is busy with something else.
"""

from __future__ import annotations

import asyncio
import logging
import socket
from collections.abc import Coroutine
from functools import cache
from threading import Thread
from typing import Any, TypeVar

from websockets.asyncio.client import connect

T = TypeVar("T")

# A dropped connection is told on the screen, not as a traceback across it.
_QUIET = logging.getLogger(__name__)
_QUIET.disabled = True


class WebSocket:
    """Opens *url* over a connected *stream*. It raises what websockets raises."""

    def __init__(self, url: str, stream: socket.socket, timeout: float, max_size: int) -> None:
        async def opened() -> Any:
            # Given a stream, websockets neither picks a proxy nor follows a redirect.
            return await connect(
                url,
                sock=stream,
                open_timeout=timeout,
                close_timeout=1,
                ping_interval=2 * timeout,
                ping_timeout=2 * timeout,
                max_size=max_size,
                max_queue=None,
                logger=_QUIET,
            )

        self._connection = _run(opened())

    def send(self, text: str) -> None:
        _run(self._connection.send(text))

    def receive(self, seconds: float) -> str | bytes:
        async def received() -> str | bytes:
            async with asyncio.timeout(seconds):
                message: str | bytes = await self._connection.recv()
                return message

        return _run(received())

    def close(self) -> None:
        _run(self._connection.close())


def _run(work: Coroutine[Any, Any, T]) -> T:
    return asyncio.run_coroutine_threadsafe(work, _loop()).result()


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, daemon=True).start()
    return loop
