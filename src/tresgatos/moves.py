"""Moves and their notation."""

from __future__ import annotations

import re
from functools import cache
from typing import Any, Final, final

from tresgatos.cards import CARDS, Card, cards_in, mask_of, parse_card, size_of
from tresgatos.errors import UnreadableMove, quoted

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

    def __init__(self, verb: str, mask: int = 0) -> None:
        self.verb: Final = verb
        self.mask: Final = mask

    @property
    def card(self) -> Card:
        """The card of a ``play`` or a ``discard``."""
        if not self.mask:
            raise ValueError(f"{self.verb} names no card")
        return CARDS[self.mask.bit_length() - 1]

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


DRAW: Final = Move("draw")
TAKE: Final = Move("take")
PASS: Final = Move("pass")
ANNOUNCE: Final = Move("announce")
LAST_CARD: Final = Move("last-card")
# By a card's index.
PLAYS: Final = tuple(Move("play", card.bit) for card in CARDS)
DISCARDS: Final = tuple(Move("discard", card.bit) for card in CARDS)

_BARE: Final = {move.verb: move for move in (DRAW, TAKE, PASS, ANNOUNCE, LAST_CARD)}
_ONE_CARD: Final = {"play": PLAYS, "discard": DISCARDS}
_SELECTIONS: Final = {"show": (5, 5), "exchange": (1, 3)}
#: Every move but the selections. The adapters number their actions in this order.
SIMPLE_MOVES: Final = (*_BARE.values(), *PLAYS, *DISCARDS)
_CLEAN: Final = {str(move): move for move in SIMPLE_MOVES}
_CALL: Final = re.compile(r"last[\s_-]*card")


def moves_in(moves: tuple[Move, ...], mask: int) -> list[Move]:
    """One of *moves*, ``PLAYS`` or ``DISCARDS``, for each card of *mask*."""
    found = []
    while mask:
        lowest = mask & -mask
        found.append(moves[lowest.bit_length() - 1])
        mask ^= lowest
    return found


def is_among(move: Move, moves: tuple[Move, ...]) -> bool:
    """The same as ``move in moves``, but quicker for a shared move once compiled."""
    for each in moves:
        if each is move:
            return True
    return move in moves


def parse_move(text: str) -> Move:
    """The move that *text* names. Case, spacing and the order of cards don't matter.

    >>> parse_move("Play  10♥"), parse_move("last card!")
    (<Move play TH>, <Move last-card>)
    """
    if text in _CLEAN:
        return _CLEAN[text]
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
    if verb in _SELECTIONS:
        mask = mask_of([parse_card(word) for word in words])
        least, most = _SELECTIONS[verb]
        if size_of(mask) != len(words) or not least <= len(words) <= most:
            raise UnreadableMove(verb)
        return Selection(verb, mask)
    raise UnreadableMove("move", text=quoted(text))
