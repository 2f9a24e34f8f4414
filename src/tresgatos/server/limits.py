"""Every limit on what clients send. Each leaves room for a classroom behind one address."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv6Address
from time import monotonic

from starlette.requests import HTTPConnection

from tresgatos.server.refusals import ServerError

MAX_BODY = 4096
MAX_MESSAGE = 4096
#: Past this a message isn't read to its end, so the answer is a close and not an ``error``.
MAX_FRAME = 2**17
MAX_ID = 128
#: A client that has left this much unread is dropped.
MAX_UNREAD = 2**19
#: Seconds to send a request's headers, its body, or a socket's ``hello``.
PATIENCE = 10.0
MAX_SOCKETS = 10_000
MAX_SOCKETS_AN_ADDRESS = 500
MAX_SOCKETS_A_PERSON = 8
MAX_SPECTATORS = 100


class Rate:
    """Lets each key do something *burst* times at once, and once more *every* so many seconds."""

    def __init__(self, code: str, burst: int, every: float, enforced: bool = True) -> None:
        self.code = code
        self.burst = burst
        self.every = every if enforced else 0.0
        self._rested_at: dict[Hashable, float] = {}

    def exhausted(self, key: Hashable) -> bool:
        owed = self._rested_at.get(key, 0.0) - monotonic()
        return owed > (self.burst - 1) * self.every + 1e-6  # Rounding mustn't cost the last use.

    def spend(self, key: Hashable) -> None:
        """Count one use, or raise if *key* has none left."""
        if self.exhausted(key):
            raise ServerError(self.code)
        self._rested_at[key] = max(self._rested_at.get(key, 0.0), monotonic()) + self.every

    def forget_rested(self) -> None:
        now = monotonic()
        self._rested_at = {key: time for key, time in self._rested_at.items() if time > now}


class Limits:
    """The running counts. When they aren't *enforced*, only the cap on all sockets holds."""

    def __init__(self, enforced: bool, max_sockets: int = MAX_SOCKETS) -> None:
        self.requests = Rate("too-fast", 1500, 1 / 50, enforced)  # An address.
        self.tables = Rate("too-many-tables", 120, 10, enforced)  # An address.
        self.wrong_codes = Rate("too-many-codes", 120, 2, enforced)  # An address.
        self.reviews = Rate("too-fast", 60, 5, enforced)  # An address.
        self.replays = Rate("too-fast", 60, 2, enforced)  # An address.
        self.messages = Rate("too-fast", 200, 1 / 50, enforced)  # A socket.
        self.hints = Rate("too-many-hints", 10, 2, enforced)  # A person.
        self.reactions = Rate("too-fast", 5, 1, enforced)  # A person.
        self.sockets = 0
        self._max_sockets = max_sockets
        self._max_an_address = MAX_SOCKETS_AN_ADDRESS if enforced else max_sockets
        self._sockets_of: Counter[str] = Counter()

    @contextmanager
    def socket_from(self, address: str) -> Iterator[None]:
        """Count a socket while it is open, or raise if it is one too many."""
        if self.sockets >= self._max_sockets or self._sockets_of[address] >= self._max_an_address:
            raise ServerError("too-many-connections")
        self.sockets += 1
        self._sockets_of[address] += 1
        try:
            yield
        finally:
            self.sockets -= 1
            self._sockets_of[address] -= 1
            if not self._sockets_of[address]:
                del self._sockets_of[address]

    def forget_rested(self) -> None:
        for rate in vars(self).values():
            if isinstance(rate, Rate):
                rate.forget_rested()


def address_of(connection: HTTPConnection) -> str:
    """Whom a limit counts against. One home has a whole /64 of IPv6, so that is one address."""
    host = connection.client.host if connection.client else ""
    if ":" in host:
        with suppress(ValueError):
            address = IPv6Address(host)
            return str(address.ipv4_mapped or address.packed[:8].hex())
    return host
