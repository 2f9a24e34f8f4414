"""A table on a server: its address, its requests, and a socket that mends itself."""

from __future__ import annotations

import json
import logging
import re
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.client import HTTPException
from typing import TYPE_CHECKING, Any
from urllib.error import HTTPError
from urllib.parse import parse_qs, urlsplit

from tresgatos.errors import quoted
from tresgatos.locales import language
from tresgatos.terminal.options import Problem

if TYPE_CHECKING:
    from websockets.sync.client import ClientConnection

TIMEOUT = 5
MAX_ANSWER = 16 * 2**20
FIRST_RETRY, SLOWEST_RETRY = 0.1, 2.0
#: A server closes with one of these when trying again can't help.
FINAL_CLOSE = range(4400, 4500)

# What a proxy that drops the Upgrade header leads to.
_NO_UPGRADE = (200, 400, 403, 404, 405, 426)
_TABLE_PATH = re.compile(r"(.*?)(?:/(?:t|api/tables)/([\w-]+)(?:/ws)?)?/*", re.ASCII)
_SCHEMES = {"http": "http", "https": "https", "ws": "http", "wss": "https"}

# A dropped connection is told on the screen, not as a traceback across it.
_QUIET = logging.getLogger(__name__)
_QUIET.disabled = True


@dataclass(frozen=True)
class Address:
    """A server, with its sub-path, and perhaps a table and a seat at it.

    >>> Address.parse("cards.example/play/t/ab12cd?lang=es#seat=secret")
    Address(server='http://cards.example/play', code='AB12CD')
    """

    server: str
    code: str | None = None
    token: str | None = field(default=None, repr=False)

    @classmethod
    def parse(cls, url: str) -> Address:
        url = url.strip().strip("<>")
        with suppress(ValueError, KeyError):
            parts = urlsplit(url if "://" in url else f"http://{url}")
            path = _TABLE_PATH.fullmatch(parts.path)
            if path and parts.hostname and parts.port != 0 and not parts.username:
                server = f"{_SCHEMES[parts.scheme]}://{parts.netloc.lower()}{path[1]}"
                token = parse_qs(parts.fragment).get("seat")
                return cls(server, path[2] and path[2].upper(), token[0] if token else None)
        raise Problem("not-a-link", text=quoted(url.partition("#")[0]))

    @property
    def link(self) -> str:
        return f"{self.server}/t/{self.code}"

    @property
    def table(self) -> str:
        return f"{self.server}/api/tables/{self.code}"

    @property
    def on_this_machine(self) -> bool:
        return urlsplit(self.server).hostname in ("localhost", "127.0.0.1", "::1")

    def request(self, url: str, body: dict[str, Any] | None, *keys: str) -> dict[str, Any]:
        """The server's answer, which must have these *keys*, to a GET or a POST of *body*."""
        from urllib.request import ProxyHandler, Request, build_opener

        opener = build_opener(ProxyHandler({} if self.on_this_machine else None))
        data = None if body is None else json.dumps(body).encode()
        try:
            try:
                request = Request(url, data, {"Content-Type": "application/json"})
                with opener.open(request, timeout=TIMEOUT) as answer:
                    values: dict[str, Any] = json.loads(answer.read(MAX_ANSWER))
                return values | {key: values[key] for key in keys}
            except HTTPError as error:
                refused = refusal(json.loads(error.read(MAX_ANSWER)))
        except OSError as error:
            cause = getattr(error, "reason", error)
            cause = getattr(cause, "strerror", None) or str(cause)
            raise Problem("unreachable", server=self.server, cause=cause) from None
        except (HTTPException, ValueError, LookupError, TypeError, AttributeError):
            raise Problem("not-a-server", server=self.server) from None
        raise refused


def refusal(answer: dict[str, Any]) -> Problem:
    """A server's refusal: in the reader's language if this version has the text, else as sent."""
    phrase = answer.get("phrase")
    known = phrase and phrase["key"] in language("en").texts
    problem = Problem("refused", cause=phrase if known else answer["message"])
    problem.code = answer["code"]
    return problem


class Connection:
    """One person's socket to a table. It reconnects, and sends an unanswered action again."""

    def __init__(self, address: Address, token: str | None) -> None:
        self.address = address
        #: The latest ``table`` message, with all of its round's events.
        self.state: dict[str, Any] | None = None
        self.connected = False
        self._hello = {"type": "hello"} | ({"token": token} if token else {})
        self._socket: ClientConnection | None = None
        self._unanswered: dict[str, Any] | None = None
        self._acknowledged = 0
        self._last_error: dict[str, Any] | None = None
        self._retry_at, self._retry_after = 0.0, FIRST_RETRY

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
        """The next message, if one comes in time. Raises ``Problem`` once the server says go."""
        from websockets.exceptions import ConnectionClosed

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
        return message

    def close(self) -> None:
        socket, self._socket, self.connected = self._socket, None, False
        self._retry_at = time.monotonic() + self._retry_after
        self._retry_after = min(2 * self._retry_after, SLOWEST_RETRY)
        if socket:
            socket.close()

    def _connect(self, seconds: float) -> None:
        from websockets.exceptions import InvalidStatus, WebSocketException
        from websockets.sync.client import connect

        if (early := self._retry_at - time.monotonic()) > 0:
            time.sleep(min(early, seconds))
            return
        try:
            self._socket = connect(
                f"ws{self.address.table.removeprefix('http')}/ws",
                proxy=None if self.address.on_this_machine else True,
                open_timeout=TIMEOUT,
                close_timeout=1,
                ping_interval=2 * TIMEOUT,
                ping_timeout=2 * TIMEOUT,
                max_size=MAX_ANSWER,
                logger=_QUIET,
            ).__enter__()
        except (OSError, WebSocketException) as error:
            status = error.response.status_code if isinstance(error, InvalidStatus) else None
            if self.state is None and status in _NO_UPGRADE:
                raise Problem("no-socket", server=self.address.server) from None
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
        self.connected, self._retry_after = True, FIRST_RETRY
