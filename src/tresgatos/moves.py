"""Moves and their notation."""

from __future__ import annotations

import operator
import re
from functools import cache
from typing import Any, Final, final

from tresgatos.cards import CARDS, COMPILED, Card, cards_in, mask_of, parse_card, size_of
from tresgatos.errors import UnreadableMove, quoted
from tresgatos.setup import MAX_PLAYERS

MAX_NOTATION: Final = 200
_QUARTER: Final = 2**13 - 1


@cache
def _spelt(cards: int) -> str:
    """A server spells 56 shows for each view. A quarter of the deck is small enough to cache."""
    return "".join([" " + card.name for card in cards_in(cards)])


class Move:
    """A verb and the cards that it names; ``str()`` gives the notation.

    Moves come from ``legal_moves`` or :func:`parse_move`. Each is made once and shared.
    """

    def __init__(self, verb: str, mask: int = 0, serial: int = -1) -> None:
        self.verb: Final = verb
        #: Its place among ``SIMPLE_MOVES``, or -1.
        self.serial: Final = serial
        self.mask: Final = mask
        #: A simple move's bit in ``Game.choices``: its card's, or else one above the cards.
        self.bit: Final = mask or (1 << len(CARDS) + len(_BARE) if serial >= 0 else 0)
        self._card: Final = CARDS[mask.bit_length() - 1] if mask else None

    @property
    def card(self) -> Card:
        """The card of a move that names one, such as a ``play``."""
        if self._card is None:
            raise ValueError(f"{self.verb} names no card")
        return self._card

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(cards_in(self.mask))

    def __str__(self) -> str:
        mask = self.mask
        low = _spelt(mask & _QUARTER) + _spelt(mask & _QUARTER << 13)
        return self.verb + low + _spelt(mask & _QUARTER << 26) + _spelt(mask & _QUARTER << 39)

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return parse_move, (str(self),)


@final
class Selection(Move):
    """A move of several cards. There are too many to share, so these compare by value."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Selection) and self.mask == other.mask and self.verb == other.verb

    def __hash__(self) -> int:
        return hash((self.verb, self.mask))


@final
class SeatMove(Move):
    """A move that names a seat, such as ``catch 2``."""

    def __init__(self, verb: str, seat: int) -> None:
        super().__init__(verb)
        self.seat: Final = seat

    def __str__(self) -> str:
        return f"{self.verb} {self.seat}"


# The notation that all games share. A game's file adds any verbs of its own as it is imported.
_BARE: Final[dict[str, Move]] = {}
_ONE_CARD: Final[dict[str, tuple[Move, ...]]] = {}
_SELECTIONS: Final[dict[str, tuple[int, int]]] = {}
_ONE_SEAT: Final[dict[str, dict[str, Move]]] = {}
#: Every move of one card or none that names no seat. The adapters number actions in this order.
SIMPLE_MOVES: Final[dict[str, Move]] = {}
_CALL: Final = re.compile(r"last[\s_-]*card")


def bare_verb(verb: str) -> Move:
    """Add a verb that names no card, and return its move."""
    _check_new(verb)
    move = _BARE[verb] = SIMPLE_MOVES[verb] = Move(verb, 0, len(SIMPLE_MOVES))
    return move


def card_verb(verb: str) -> tuple[Move, ...]:
    """Add a verb that names one card, and return its moves by the card's index."""
    _check_new(verb)
    first = len(SIMPLE_MOVES)
    moves = _ONE_CARD[verb] = tuple([Move(verb, card.bit, first + card.index) for card in CARDS])
    SIMPLE_MOVES.update({str(move): move for move in moves})
    return moves


def seat_verb(verb: str) -> tuple[Move, ...]:
    """Add a verb that names a seat, and return its moves by that seat."""
    _check_new(verb)
    _ONE_SEAT[verb] = {str(seat): SeatMove(verb, seat) for seat in range(MAX_PLAYERS)}
    return tuple(_ONE_SEAT[verb].values())


def selection_verb(verb: str, least: int, most: int) -> None:
    """Add a verb that names from *least* to *most* cards. Its moves are ``Selection`` values."""
    _check_new(verb)
    _SELECTIONS[verb] = least, most


def _check_new(verb: str) -> None:
    if verb in _BARE or verb in _ONE_CARD or verb in _ONE_SEAT or verb in _SELECTIONS:
        raise ValueError(f"{verb} is a verb already")


DRAW: Final = bare_verb("draw")
TAKE: Final = bare_verb("take")
PASS: Final = bare_verb("pass")
ANNOUNCE: Final = bare_verb("announce")
LAST_CARD: Final = bare_verb("last-card")
PLAYS: Final = card_verb("play")
DISCARDS: Final = card_verb("discard")
CATCHES: Final = seat_verb("catch")
selection_verb("show", 5, 5)
selection_verb("exchange", 1, 3)


def moves_in(moves: tuple[Move, ...], mask: int) -> tuple[Move, ...]:
    """Those of a verb's *moves*, such as ``PLAYS``, whose bit is set in *mask*."""
    found = []
    while mask:
        lowest = mask & -mask
        found.append(moves[lowest.bit_length() - 1])
        mask ^= lowest
    return tuple(found)


@final
class MoveTable:
    """The moves that a game's ``choices`` stand for: those of its card verb, then bare verbs.

    Listing them card by card took a third of a move's time, so each three ranks are remembered.
    """

    def __init__(self, moves: tuple[Move, ...]) -> None:
        self._moves: Final = moves + tuple(_BARE.values())
        self._low: Final[list[tuple[Move, ...] | None]] = [None] * 4096  # Six to Eight.
        self._middle: Final = self._low.copy()
        self._high: Final = [self._low.copy()] * (1 << len(_BARE))  # By the bare verbs.
        self._blank: Final = self._high[0]

    def of(self, choices: int) -> tuple[Move, ...]:
        upper = choices >> 28
        low = self._low[choices >> 16 & 4095]
        middle = self._middle[upper & 4095]
        high = self._high[upper >> 24][upper >> 12 & 4095]
        if low is None or middle is None or high is None:
            self._remember(choices)
            return self.of(choices)
        if choices & 0xFFFF:  # Two to Five.
            low = moves_in(self._moves, choices & 0xFFFF) + low
        return low + middle + high

    def _remember(self, choices: int) -> None:
        self._low[choices >> 16 & 4095] = moves_in(self._moves, choices & 4095 << 16)
        self._middle[choices >> 28 & 4095] = moves_in(self._moves, choices & 4095 << 28)
        if self._high[choices >> 52] is self._blank:
            self._high[choices >> 52] = self._blank.copy()
        self._high[choices >> 52][choices >> 40 & 4095] = moves_in(self._moves, choices >> 40 << 40)


def has_move(moves: tuple[Move, ...], move: Move) -> bool:
    """The same as ``move in moves``, but quicker for a shared move once compiled."""
    for each in moves:
        if each is move:
            return True
    return move in moves


if not COMPILED:
    globals()["has_move"] = operator.contains


def parse_move(text: str) -> Move:
    """The move that *text* names. Case, spacing and the order of cards don't matter.

    >>> parse_move("Play  10♥"), parse_move("last card!")
    (<Move play TH>, <Move last-card>)
    """
    if text in SIMPLE_MOVES:
        return SIMPLE_MOVES[text]
    if len(text) > MAX_NOTATION:
        raise UnreadableMove("move", text=quoted(text))
    words = _CALL.sub("last-card", text.lower()).strip().strip("¡!.").replace(",", " ").split()
    verb = words.pop(0) if words else ""
    if verb in _BARE:
        if words:
            raise UnreadableMove("no-cards", verb=verb)
        return _BARE[verb]
    if verb in _ONE_CARD:
        if len(words) != 1:
            raise UnreadableMove("one-card", verb=verb)
        return _ONE_CARD[verb][parse_card(words[0]).index]
    if verb in _ONE_SEAT:
        if len(words) != 1 or words[0] not in _ONE_SEAT[verb]:
            raise UnreadableMove("one-seat", verb=verb, most=MAX_PLAYERS - 1)
        return _ONE_SEAT[verb][words[0]]
    if verb in _SELECTIONS:
        mask = mask_of([parse_card(word) for word in words])
        least, most = _SELECTIONS[verb]
        if size_of(mask) != len(words) or not least <= len(words) <= most:
            raise UnreadableMove(verb)
        return Selection(verb, mask)
    raise UnreadableMove("move", text=quoted(text))
