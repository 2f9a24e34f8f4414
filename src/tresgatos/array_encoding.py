"""Moves as numbers and views as arrays, for the research adapters.

Nothing here knows a game. The actions are the moves that the engine accepts as that game's, and
the observation is the common part of a view plus whatever that game's view adds.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tresgatos.cards import Card, cards_in, mask_of
from tresgatos.engine import Game, View, deal
from tresgatos.errors import quoted
from tresgatos.games import describe
from tresgatos.lab.errors import LabError
from tresgatos.moves import SIMPLE_MOVES, Move, Selection

#: An episode or an OpenSpiel game that gets this long ends with nothing for anyone.
MAX_MOVES = 1000
SAMPLE_MOVES = 50

#: A selection's verb, and the positions of its cards.
Shape = tuple[str, tuple[int, ...]]


@dataclass(frozen=True)
class Field:
    """One part of an observation: where it lies, its bounds, and how to write it."""

    name: str
    place: slice
    low: int
    high: int
    write: Callable[[View, NDArray[Any], Any], None]


class Encoding:
    """The actions and the observation of one game, for a number of players and its house rules."""

    def __init__(
        self, game: str, players: int | None = None, rules: Mapping[str, int] | None = None
    ) -> None:
        description = describe(game)
        self.game = game
        self.rules = description.check_rules(rules)
        for rule in description.out_of_turn_rules(self.rules):
            raise LabError("out-of-turn", rule=rule)
        self.players = description.check_players(players, self.rules)
        self.deck = tuple(cards_in(mask_of(description.deck)))
        self._places = {card: place for place, card in enumerate(self.deck)}

        self.setup = description.set_up(self.players, seed=0, rules=self.rules)
        sample = deal(self.setup)
        self.fields = tuple(self._fields(sample))
        self.size = self.fields[-1].place.stop
        simple = [move for move in SIMPLE_MOVES.values() if self._belongs(move, sample)]
        shapes = _sample_shapes(sample)
        keys: list[Move | Shape] = [*simple, *shapes]
        self._numbers = {key: number for number, key in enumerate(keys)}
        #: Each action's name: a move's notation, or a verb and positions, as in ``exchange #0 #3``.
        self.actions = tuple(
            [str(move) for move in simple]
            + [" ".join([verb, *(f"#{at}" for at in places)]) for verb, places in shapes]
        )

    def legal(self, view: View) -> dict[int, Move]:
        """The view's legal moves by their action numbers, rising."""
        moves = {self._numbers[key]: move for key, move in _keyed(view)}
        return dict(sorted(moves.items()))

    def move(self, view: View, action: Any) -> Move:
        """The legal move that *action* stands for, or a ``LabError``."""
        legal = self.legal(view)
        try:
            return legal[action.__index__()]
        except (AttributeError, TypeError, KeyError):
            raise LabError("action", value=quoted(action), known=list(legal)) from None

    def observe(self, view: View) -> NDArray[np.int8]:
        """The view of a seat as an array, laid out as ``fields`` says."""
        array = np.zeros(self.size, np.int8)
        for field in self.fields:
            field.write(view, array[field.place], getattr(view, field.name))
        return array

    def describe(self, view: View) -> str:
        """The same fields as text, one a line, with seats by their own numbers."""
        lines = [f"{field.name}: {_words(getattr(view, field.name))}" for field in self.fields]
        winners = [f"winners: {_words(view.winners)}"] if view.over else []
        return "\n".join([f"seat: {view.seat}", *lines, *winners])

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoding, (self.game, self.players, self.rules)

    def _belongs(self, move: Move, sample: Game) -> bool:
        refusal = sample.why_not(sample.turn, move)
        foreign = refusal is not None and refusal.code == "wrong-game"
        return not foreign and all(card in self._places for card in move.cards)

    def _fields(self, sample: Game) -> Iterator[Field]:
        """A field's kind is read off its value just after a deal."""
        view, common = sample.view(0), View(sample, 0).to_dict()
        own = [name for name in view.to_dict() if name not in common and hasattr(view, name)]
        cards, seats, start = len(self.deck), self.players, 0
        for name in ("hand", "top", "discards", "stock", "hand_sizes", "turn", "dealer", *own):
            value = getattr(view, name)
            write: Callable[[View, NDArray[Any], Any], None]
            if name in ("turn", "dealer"):
                size, low, high, write = seats, 0, 1, _write_seat
            elif name == "places":
                size, low, high, write = seats, 0, seats, _write_places
            elif isinstance(value, int):
                size, write = 1, _write_number
                low, high = (0, 1) if isinstance(value, bool) else (-cards, cards)
            elif value and isinstance(value, tuple) and isinstance(value[0], int):
                size, write = seats, _write_by_seat
                low, high = (0, 1) if isinstance(value[0], bool) else (-cards, cards)
            else:
                size, low, high, write = cards, 0, 1, self._write_cards
            yield Field(name, slice(start, start + size), low, high, write)
            start += size

    def _write_cards(self, view: View, out: NDArray[Any], cards: Any) -> None:
        for card in (cards,) if isinstance(cards, Card) else cards or ():
            out[self._places[card]] = 1


def payoffs(game: Game) -> list[float]:
    """Zero-sum: 1 for a sole winner, paid evenly by the others. Winners who tie split the pot.

    With places, the reward falls evenly from 1 for the first to -1 for the last.
    """
    if not game.winners:
        return [0.0] * game.players
    if game.places:
        last = game.players - 1
        return [(last - 2 * game.places.index(seat)) / last for seat in range(game.players)]
    pot = game.players / len(game.winners)
    return [(pot * (seat in game.winners) - 1) / (game.players - 1) for seat in range(game.players)]


# Seats are counted clockwise from the observer's own, so one policy can play in any seat.


def _write_seat(view: View, out: NDArray[Any], seat: int | None) -> None:
    if seat is not None:
        out[seat - (view.seat or 0)] = 1


def _write_by_seat(view: View, out: NDArray[Any], values: tuple[int, ...]) -> None:
    out[:] = values[view.seat :] + values[: view.seat or 0]


def _write_places(view: View, out: NDArray[Any], places: tuple[int, ...]) -> None:
    for place, seat in enumerate(places, 1):
        out[seat - (view.seat or 0)] = place


def _write_number(view: View, out: NDArray[Any], value: int) -> None:
    out[0] = value


def _words(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(map(_words, value)) or "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "-" if value is None else str(value)


def _keyed(view: View) -> Iterator[tuple[Move | Shape, Move]]:
    """Each legal move with its key: itself, or for a selection its shape.

    Positions count through the sorted hand, then through the other cards within reach.
    """
    reach = 0
    for move in view.legal_moves:
        reach |= move.mask
    row = [*view.hand, *cards_in(reach & ~mask_of(view.hand))]
    for move in view.legal_moves:
        if isinstance(move, Selection):
            places = tuple([at for at, card in enumerate(row) if card.bit & move.mask])
            yield (move.verb, places), move
        else:
            yield move, move


def _sample_shapes(game: Game) -> list[Shape]:
    """Selections have the same shapes in every round, so the start of one shows them all."""
    shapes: set[Shape] = set()
    random = Random(0)
    for _ in range(SAMPLE_MOVES):
        if game.over:
            break
        view = game.view(game.turn)
        shapes.update(key for key, _ in _keyed(view) if isinstance(key, tuple))
        game.play(game.turn, random.choice(view.legal_moves))
    return sorted(shapes, key=lambda shape: (shape[0], len(shape[1]), shape[1]))
