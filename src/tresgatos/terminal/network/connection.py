"""A socket to a server's table that mends itself."""

from __future__ import annotations

import json
import secrets
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from tresgatos.terminal.errors import Problem
from tresgatos.terminal.network.address import Address
from tresgatos.terminal.network.http_client import (
    FIRST_RETRY,
    PATIENCE,
    SLOWEST_RETRY,
    Client,
    refusal,
)

if TYPE_CHECKING:
    from websockets.sync.client import ClientConnection

#: A server closes with one of these when trying again can't help.
FINAL_CLOSE = range(4400, 4500)


class Connection:
    """One person's socket to a table. It reconnects, and sends an unanswered action again."""

    def __init__(self, client: Client, token: str | None) -> None:
        self.client = client
        #: The latest ``table`` message, with all of its round's events.
        self.state: dict[str, Any] | None = None
        self.connected = False
        #: Why the latest try to connect failed, until one succeeds.
        self.trouble: Problem | None = None
        self._give_up_at = time.monotonic() + PATIENCE
        self._hello = {"type": "hello"} | ({"token": token} if token else {})
        self._socket: ClientConnection | None = None
        self._unanswered: dict[str, Any] | None = None
        self._acknowledged = 0
        self._last_error: dict[str, Any] | None = None
        self._retry_at, self._retry_after = 0.0, FIRST_RETRY

    @property
    def address(self) -> Address:
        return self.client.address

    @property
    def answered(self) -> bool:
        return self._unanswered is None

    @property
    def settled(self) -> bool:
        """Whether :attr:`state` is live, and shows the effect of everything sent."""
        current = self.state is not None and self.state["version"] >= self._acknowledged
        return self.connected and current and self.answered

    def send(self, kind: str, **values: Any) -> None:
        self._unanswered = {"type": kind, "id": secrets.token_hex(8), **values}
        self._transmit(self._unanswered)

    def receive(self, seconds: float) -> dict[str, Any] | None:
        """The next message, if one comes in time.

        Raises ``Problem`` once the server says go, or if the first connection keeps failing.
        """
        from websockets.exceptions import ConnectionClosed

        if self.state is None and time.monotonic() > self._give_up_at:
            raise self.trouble or Problem("no-table-sent", server=self.address.server)
        if self._socket is None:
            self._connect(seconds)
            return None
        try:
            message: dict[str, Any] = json.loads(self._socket.recv(seconds))
        except TimeoutError:
            return None
        except ValueError:
            raise Problem("not-a-server", server=self.address.server) from None
        except ConnectionClosed as closed:
            self.close()
            if closed.rcvd and closed.rcvd.code in FINAL_CLOSE and self._last_error:
                raise refusal(self._last_error) from None
            return None
        if message["type"] == "table":
            self._follow(message)
        elif self._unanswered and message.get("id") == self._unanswered["id"]:
            self._unanswered = None
        if message["type"] == "ack":
            self._acknowledged = message["version"]
        elif message["type"] == "error":
            self._last_error = message
            if not self.connected:
                self.trouble = refusal(message)
        return message

    def close(self) -> None:
        socket, self._socket, self.connected = self._socket, None, False
        self._retry_at = time.monotonic() + self._retry_after
        self._retry_after = min(2 * self._retry_after, SLOWEST_RETRY)
        if socket:
            socket.close()

    def _connect(self, seconds: float) -> None:
        if (early := self._retry_at - time.monotonic()) > 0:
            time.sleep(min(early, seconds))
            return
        try:
            self._socket = self.client.open_socket()
        except Problem as problem:
            self.trouble = problem
            self.close()
            return
        self._acknowledged = 0  # A server restored from a backup is at an earlier version.
        self._transmit(self._hello)
        if self._unanswered:
            self._transmit(self._unanswered)

    def _transmit(self, message: dict[str, Any]) -> None:
        from websockets.exceptions import ConnectionClosed

        with suppress(ConnectionClosed):  # The next receive finds out, and reconnects.
            if self._socket:
                self._socket.send(json.dumps(message))

    def _follow(self, message: dict[str, Any]) -> None:
        if message["view"] and message["since"] and self.state and self.state["view"]:
            message["view"]["events"][:0] = self.state["view"]["events"][: message["since"]]
        self.state = message | {"since": 0}
        self.connected, self.trouble, self._retry_after = True, None, FIRST_RETRY
