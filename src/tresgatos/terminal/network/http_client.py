"""Requests and sockets to a server. Each failure is a ``Problem`` that names its cause."""

from __future__ import annotations

import json
import re
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from email.utils import parsedate_to_datetime
from functools import partial
from http.client import HTTPException
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit

from tresgatos.locales import language
from tresgatos.terminal.errors import Problem
from tresgatos.terminal.network.address import Address
from tresgatos.terminal.network.proxy import connection_to, proxy_for

if TYPE_CHECKING:
    from tresgatos.terminal.network.websocket import WebSocket

T = TypeVar("T")

TIMEOUT = 5
#: How long a server that hasn't answered yet is given, which is enough for a restart.
PATIENCE = 15.0
FIRST_RETRY, SLOWEST_RETRY = 0.1, 2.0
MAX_ANSWER = 16 * 2**20
MAX_REDIRECTS = 5

_REDIRECTS = (301, 302, 303, 307, 308)
# What a proxy says while the server behind it is down.
_OUTAGES = (502, 503, 504)
# What a proxy that drops the Upgrade header leads to.
_NO_UPGRADE = (200, 400, 403, 404, 405, 426)
# http.client gives a refused tunnel's status only in its message.
_TUNNEL_STATUS = re.compile(r"Tunnel connection failed: (\d+)")


class _Redirect(Exception):
    def __init__(self, location: str) -> None:
        self.location = location


class Client:
    """Speaks to the server of *address*. *on_outage* is told when a wait for the server begins."""

    def __init__(
        self, address: Address, on_outage: Callable[[Problem], None] | None = None
    ) -> None:
        #: It follows the redirects that are safe to follow.
        self.address = address
        self._on_outage = on_outage

    def request(self, route: str, body: dict[str, Any] | None, *keys: str) -> dict[str, Any]:
        """The server's answer, which must have these *keys*, to a GET or a POST of *body*."""
        send = partial(self._send, route, body, keys)
        return self._patiently(lambda: self._redirected(route, send))

    def open_socket(self) -> WebSocket:
        """Try once to open the table's socket."""
        # A server takes a socket before it looks for the table, so any code does for a check.
        route = f"/api/tables/{self.address.code or 0}/ws"
        return self._redirected(route, partial(self._upgrade, route))

    def check_socket(self) -> None:
        """Raise unless a socket gets through. A seat without one would only block the table."""
        self._patiently(self.open_socket).close()

    def _patiently(self, attempt: Callable[[], T]) -> T:
        """Try again through a restart, or after the wait that a busy server asks for."""
        end, pause = time.monotonic() + PATIENCE, FIRST_RETRY
        while True:
            try:
                return attempt()
            except Problem as problem:
                asked = problem.retry_after
                if asked is None and problem.code != "outage":
                    raise
                if time.monotonic() + (asked or 0) > end:
                    raise
                if self._on_outage and pause == FIRST_RETRY:
                    self._on_outage(problem)
            time.sleep(max(pause, asked or 0))
            pause = min(2 * pause, SLOWEST_RETRY)

    def _redirected(self, route: str, attempt: Callable[[], T]) -> T:
        route = route.partition("?")[0]
        for _ in range(MAX_REDIRECTS):
            try:
                return attempt()
            except _Redirect as redirect:
                self.address = self.address.redirected(route, redirect.location)
        raise Problem("redirect-loop", server=self.address.server)

    def _send(
        self, route: str, body: dict[str, Any] | None, keys: tuple[str, ...]
    ) -> dict[str, Any]:
        server = self.address.server
        url = urlsplit(server + route)
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
        headers = {"Content-Type": "application/json", "User-Agent": "tresgatos"}
        with (
            self._explained(),
            closing(connection_to(server, TIMEOUT, tls=url.scheme == "https")) as connection,
        ):
            path = f"{url.path}?{url.query}" if url.query else url.path
            connection.request(method, path, data, headers)
            with connection.getresponse() as answer:
                self._check_status(answer.status, answer.getheader("Location"))
                content = answer.read(MAX_ANSWER)
        try:
            values: dict[str, Any] = json.loads(content)
            if answer.status < 300:
                return values | {key: values[key] for key in keys}
            problem = refusal(values)
        except (ValueError, LookupError, TypeError, AttributeError):
            # A page of some other site, or of a proxy that keeps us from the server.
            code = "not-a-server" if answer.status < 400 or answer.status == 404 else "status"
            problem = Problem(code, server=server, status=answer.status)
        problem.retry_after = _wait_asked(answer.status, answer.getheader("Retry-After"))
        raise problem

    def _upgrade(self, route: str) -> WebSocket:
        from websockets.exceptions import InvalidStatus, WebSocketException

        from tresgatos.terminal.network.websocket import WebSocket

        server = self.address.server
        with self._explained(), closing(connection_to(server, TIMEOUT, tls=False)) as way:
            way.connect()
            stream, way.sock = way.sock, None
            try:
                url = f"ws{server.removeprefix('http')}{route}"
                return WebSocket(url, stream, TIMEOUT, MAX_ANSWER)
            except (WebSocketException, ValueError) as error:
                # It complains of the redirect that it can't follow.
                refused = error if isinstance(error, InvalidStatus) else error.__context__
                if not isinstance(refused, InvalidStatus):
                    raise ConnectionError(str(error)) from None
        status, headers = refused.response.status_code, refused.response.headers
        self._check_status(status, next(iter(headers.get_all("Location")), None))
        code = "no-socket" if status in _NO_UPGRADE else "status"
        problem = Problem(code, server=server, status=status)
        problem.retry_after = _wait_asked(status, next(iter(headers.get_all("Retry-After")), None))
        raise problem

    def _check_status(self, status: int, location: str | None) -> None:
        if status in _REDIRECTS and location:
            raise _Redirect(location)
        if status in _OUTAGES:
            raise Problem("outage", server=self.address.server, status=status)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        server = self.address.server
        try:
            yield
        except OSError as error:
            cause = (error.strerror or str(error)).rstrip(".")
            if tunnel := _TUNNEL_STATUS.match(cause):
                self._check_status(int(tunnel[1]), None)
            proxy = proxy_for(server)
            code = "proxy-failed" if proxy else "unreachable"
            raise Problem(code, server=server, proxy=str(proxy), cause=cause) from None
        except (HTTPException, UnicodeError):
            if proxy := proxy_for(server):
                raise Problem("not-http", server=server, proxy=str(proxy)) from None
            raise Problem("not-a-server", server=server) from None


def _wait_asked(status: int, header: str | None) -> float | None:
    """The seconds in a 429's ``Retry-After``, which holds a number or a date."""
    if status == 429 and header:
        with suppress(ValueError):
            if header.strip().isdecimal():
                return float(header)
            return max(0.0, parsedate_to_datetime(header).timestamp() - time.time())
    return None


def refusal(answer: dict[str, Any]) -> Problem:
    """A server's refusal: in the reader's language if this version has the text, else as sent."""
    phrase = answer.get("phrase")
    known = phrase and phrase["key"] in language("en").texts
    problem = Problem("refused", cause=phrase if known else answer["message"])
    problem.code = answer["code"]
    return problem
