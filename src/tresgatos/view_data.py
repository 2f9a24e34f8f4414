"""Reading a view back from its JSON data, for ``View.from_dict``."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from tresgatos.cards import Card, mask_of, parse_card
from tresgatos.engine import View, deal
from tresgatos.errors import SetupError, quoted
from tresgatos.events import Event, History, shared_event
from tresgatos.games import describe
from tresgatos.knowledge import knowledge_of
from tresgatos.knowledge.sampler import Sampler
from tresgatos.moves import parse_move


def read_view(data: object) -> View:
    if not isinstance(data, Mapping):
        raise SetupError("view-data", value=quoted(data))
    description = describe(_value(data, "game"))
    sizes = _value(data, "hand_sizes")
    if not isinstance(sizes, list | tuple):
        raise SetupError("view-value", name="hand_sizes", value=quoted(sizes))
    setup = description.set_up(
        len(sizes), seed=0, dealer=_value(data, "dealer"), rules=_value(data, "rules")
    )
    field = _Fields(data, len(sizes), description.deck).read
    view = deal(setup).view(None)  # Of the right class. The rest is written over.
    view.seat, view.turn = field("seat", "seat"), field("turn", "seat")
    view.over, view.winners = field("over", "flag"), field("winners", "seats")
    view.hand, view.hand_sizes = field("hand", "cards"), field("hand_sizes", "counts")
    view.stock, view.top = field("stock", "count"), field("top", "card")
    view.legal_moves, view.revealed = field("legal_moves", "moves"), field("revealed", "revealed")
    view.events = History(list(field("events", "events")))
    view.read_own(field)
    if [event.kind for event in view.events[: len(sizes)]] != ["dealt"] * len(sizes):
        raise SetupError("view-partial")
    _check(view)
    return view


def _check(view: View) -> None:
    """Work out the discards, and make sure that some game gives this view."""
    if view.over != (view.turn is None) or view.over != bool(view.winners):
        raise SetupError("view-differs", name="over")
    try:
        view.discards = tuple(knowledge_of(view).pile)
        ours = Sampler(view).sample("0")[0].view(view.seat).to_dict(len(view.events))
        theirs = view.to_dict(len(view.events))
    except (ValueError, LookupError, ArithmeticError):  # Events that contradict each other.
        raise SetupError("view-impossible") from None
    for name, value in ours.items():
        if theirs[name] != value:
            raise SetupError("view-differs", name=name)


def _value(data: Mapping[Any, Any], name: str) -> Any:
    if name not in data:
        raise SetupError("view-missing", name=name)
    return data[name]


class _Fields:
    """A view's data, read by the kind of value that each key holds."""

    def __init__(self, data: Mapping[Any, Any], players: int, deck: tuple[Card, ...]) -> None:
        self._data = data
        self._players = players
        self._deck = mask_of(deck)
        self._counts = range(len(deck) + 1)
        self._kinds: dict[str, Callable[[Any], Any]] = {
            "flag": _flag,
            "flags": lambda value: _each(_flag, value, players),
            "direction": lambda value: _number(value, range(-1, 2, 2)),
            "count": self._count,
            "counts": lambda value: _each(self._count, value, players),
            "seat": lambda value: None if value is None else self._seat(value),
            "seats": lambda value: _each(self._seat, value),
            "card": lambda value: None if value is None else self._card(value),
            "cards": self._cards,
            "revealed": lambda value: _each(
                lambda cards: None if cards is None else self._cards(cards), value, players
            ),
            "moves": lambda value: _each(lambda move: parse_move(_text(move)), value),
            "events": lambda value: _each(self._event, value),
        }

    def read(self, name: str, kind: str) -> Any:
        value = _value(self._data, name)
        try:
            return self._kinds[kind](value)
        except _Misfit as misfit:
            value = misfit.args[0]
        except ValueError:
            pass
        raise SetupError("view-value", name=name, value=quoted(value))

    def _count(self, value: object) -> int:
        return _number(value, self._counts)

    def _seat(self, value: object) -> int:
        return _number(value, range(self._players))

    def _card(self, value: object) -> Card:
        card = parse_card(_text(value))
        if not card.bit & self._deck:
            raise _Misfit(value)
        return card

    def _cards(self, value: object) -> tuple[Card, ...]:
        return _each(self._card, value)

    def _event(self, value: object) -> Event:
        if not isinstance(value, Mapping) or not {"kind", "seat", "cards", "count"} <= set(value):
            raise _Misfit(value)
        cards, size = self._cards(value["cards"]), self._count(value["count"])
        if cards and len(set(cards)) != size:
            raise _Misfit(value)
        return shared_event(_text(value["kind"]), self._seat(value["seat"]), mask_of(cards), size)


class _Misfit(Exception):
    """Holds the part of a value that is at fault."""


def _each(read: Callable[[Any], Any], value: object, size: int | None = None) -> tuple[Any, ...]:
    if not isinstance(value, list | tuple) or size not in (None, len(value)):
        raise _Misfit(value)
    return tuple([read(item) for item in value])


def _number(value: object, allowed: range) -> int:
    if type(value) is not int or value not in allowed:
        raise _Misfit(value)
    return value


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise _Misfit(value)
    return value


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise _Misfit(value)
    return value
