"""The one way to a server, for requests and the socket alike: direct, or by a proxy's tunnel."""

from __future__ import annotations

from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import unquote, urlsplit

from tresgatos.terminal.errors import Problem

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Proxy:
    host: str
    port: int
    headers: dict[str, str] = field(default_factory=dict, repr=False)

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def proxy_for(server: str) -> Proxy | None:
    """The proxy that the user's settings name for the URL *server*, if any."""
    from urllib.request import getproxies, proxy_bypass

    scheme, (host, port) = urlsplit(server).scheme, _host_and_port(server)
    setting = getproxies().get(scheme)
    if not setting or host in _THIS_MACHINE or proxy_bypass(f"{host}:{port}"):
        return None
    url = setting if "://" in setting else f"http://{setting}"
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme == "http" and parts.hostname:
            login = unquote(f"{parts.username}:{parts.password or ''}").encode()
            headers = {"Proxy-Authorization": f"Basic {b64encode(login).decode()}"}
            return Proxy(*_host_and_port(url), headers if parts.username else {})
    # Not the setting itself, which may hold a password.
    raise Problem("bad-proxy", variable=f"{scheme}_proxy", host=host)


def connection_to(server: str, timeout: float, tls: bool) -> HTTPConnection:
    """A connection to *server*, not yet open."""
    kind, proxy = HTTPSConnection if tls else HTTPConnection, proxy_for(server)
    if proxy is None:
        return kind(*_host_and_port(server), timeout=timeout)
    # Plain requests take the tunnel too, so that they fail wherever the socket would.
    connection = kind(proxy.host, proxy.port, timeout=timeout)
    connection.set_tunnel(*_host_and_port(server), proxy.headers)
    return connection


def _host_and_port(url: str) -> tuple[str, int]:
    parts = urlsplit(url)
    return parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80)
