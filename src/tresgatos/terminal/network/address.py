"""The address of a table on a server, and where a redirect may move it."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from urllib.parse import parse_qs, urljoin, urlsplit

from tresgatos.errors import quoted
from tresgatos.terminal.errors import Problem

_TABLE_PATH = re.compile(r"(.*?)(?:/(?:t|api/tables)/([\w-]+)(?:/ws)?)?/*", re.ASCII)
_SCHEMES = {"http": "http", "https": "https", "ws": "http", "wss": "https"}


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
    def route(self) -> str:
        return f"/api/tables/{self.code}"

    def redirected(self, route: str, location: str) -> Address:
        """This address once the server has sent a request for *route* on to *location*.

        A token goes wherever the address does, so it moves only within its site, or to https on
        the same host.
        """
        try:
            old, new = urlsplit(self.server), urlsplit(urljoin(self.server + route, location))
            there = Address.parse(f"{new.scheme}://{new.netloc}{new.path.removesuffix(route)}")
        except (ValueError, Problem):
            raise Problem("not-a-server", server=self.server) from None
        if not new.path.endswith(route):  # Such as a network's sign-in page.
            raise Problem("diverted", server=self.server, link=there.server)
        moved, secure = replace(self, server=there.server), there.server.startswith("https:")
        if old.scheme == "https" and not secure:
            raise Problem("insecure-redirect", server=self.server)
        if new.hostname != old.hostname or not (secure or (new.port or 80) == (old.port or 80)):
            raise Problem(
                "moved", server=self.server, link=moved.link if self.code else moved.server
            )
        return moved
