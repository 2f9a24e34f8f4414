"""What has happened in a round, as one seat saw it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple, overload

from tresgatos.cards import Card, cards_in, names_of


class Event(NamedTuple):
    """One thing that a seat did, or that happened to it.

    ``cards`` is empty where they lay face down for the viewer; ``size`` counts them all the same.
    """

    kind: str
    seat: int
    cards: tuple[Card, ...]
    size: int

    def to_dict(self) -> dict[str, Any]:
        kind, seat, cards, size = self
        return {"kind": kind, "seat": seat, "cards": names_of(cards), "count": size}


@lru_cache(maxsize=1 << 13)
def shared_event(kind: str, seat: int, mask: int, size: int) -> Event:
    return Event(kind, seat, tuple(cards_in(mask)), size)


class History(Sequence[Event]):
    """The events so far, oldest first.

    It is a fixed length of a seat's growing list, so that a view costs the same however long the
    round has run.
    """

    __slots__ = ("_events", "_length")

    def __init__(self, events: list[Event]) -> None:
        self._events = events
        self._length = len(events)

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, place: int) -> Event: ...
    @overload
    def __getitem__(self, place: slice) -> list[Event]: ...
    def __getitem__(self, place: int | slice) -> Event | list[Event]:
        places = range(self._length)[place]
        if isinstance(places, int):
            return self._events[places]
        return [self._events[each] for each in places]

    def __iter__(self) -> Iterator[Event]:
        return islice(self._events, self._length)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, History) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return History, (list(self),)
