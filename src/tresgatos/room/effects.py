"""What a room asks its driver to do, in order."""

from __future__ import annotations

from collections.abc import Callable, Generator, Hashable
from typing import Any, NamedTuple, TypeVar

from tresgatos.room.changes import Change

T = TypeVar("T")


class Send(NamedTuple):
    connection: Hashable
    message: dict[str, Any]


class Close(NamedTuple):
    connection: Hashable
    code: int


class Answer(NamedTuple):
    request: Hashable
    #: JSON data, or a ``Refusal``.
    result: Any


class Save(NamedTuple):
    change: Change


class Load(NamedTuple):
    """Find the table's ``Stored``, or ``None``."""


class FindReceipt(NamedTuple):
    """Find the version that this person's action made, or ``None``."""

    person: int
    id: str


class FindRounds(NamedTuple):
    """Find at *most* so many finished rounds numbered below *before*, newest first, by number."""

    before: int
    most: int


class Work(NamedTuple):
    """Call one of the functions in ``jobs.py``, and tell the room with ``Worked``."""

    ticket: int
    job: Callable[..., Any]
    arguments: tuple[Any, ...]
    #: Whether it takes long enough to be worth another process.
    slow: bool
    #: Whether a person is waiting for it, as opposed to a bot.
    urgent: bool


class WakeAt(NamedTuple):
    """Tell the room with ``Tick`` at this time, in place of any asked for before."""

    time: float


class Announce(NamedTuple):
    """Make this what other servers' rooms find in ``Peers``, and tell them with ``Changed``."""

    #: ``None`` takes this room off the list.
    report: dict[str, Any] | None


class Relay(NamedTuple):
    """Pass this to other servers' rooms with ``Relayed``. It may get lost."""

    message: dict[str, Any]


class Fault(NamedTuple):
    """Something went wrong that is the program's fault. The room has dealt with it."""

    what: str
    #: Its text could name a card or a seed.
    error: BaseException


#: Each of these is answered with ``StoreAnswered``, and a room has one open at a time.
Query = Load | FindReceipt | FindRounds
Effect = Send | Close | Answer | Save | Query | Work | WakeAt | Announce | Relay | Fault

#: The handling of one input. It yields what it needs of the store, and is resumed with the answer.
Steps = Generator[Save | Query, Any, T]
