"""A round in which chance picks each card as it is dealt or drawn.

A stored deck would show a search the future. So a move is tried on a copy of the game, and when it
wants a card that chance hasn't picked yet, it waits for one and is tried again.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from tresgatos.array_encoding import Encoding
from tresgatos.cards import Card, mask_of
from tresgatos.engine import Game, deal
from tresgatos.moves import Move


class Step(NamedTuple):
    """A move, and the cards that it drew from the stock."""

    seat: int
    move: Move
    draws: tuple[Card, ...]


class CardWanted(Exception):
    """A move wants a card from this stock (a mask), and wasn't given one that is in it."""

    def __init__(self, stock: int) -> None:
        super().__init__(stock)
        self.stock = stock


def deal_cards(encoding: Encoding, cards: Sequence[Card]) -> Game:
    """The game whose deal takes *cards*. The order of the rest never matters."""
    rest = [card for card in encoding.deck if card not in cards]
    return deal(encoding.setup._replace(deck=(*cards, *rest)))


def take_step(game: Game, step: Step) -> list[int]:
    """Play *step*, and return the stock that each of its cards came from, as masks."""
    stocks: list[int] = []

    def pick(stock: list[Card]) -> Card:
        stocks.append(mask_of(stock))
        if len(stocks) > len(step.draws) or step.draws[len(stocks) - 1] not in stock:
            raise CardWanted(stocks[-1])
        return step.draws[len(stocks) - 1]

    game.chance = pick
    game.play(step.seat, step.move)
    game.chance = None
    return stocks


@dataclass(frozen=True, eq=False)
class Position:
    """It never changes, so the clones of a state share it."""

    encoding: Encoding
    max_moves: int
    #: The cards that chance picks among now, as a mask; 0 when it isn't up to chance.
    outcomes: int
    dealt: tuple[Card, ...] = ()
    game: Game | None = None
    steps: tuple[Step, ...] = ()
    #: A move that waits for a card. It isn't in ``game`` yet.
    waiting: Step | None = None

    @property
    def turn(self) -> int | None:
        """The seat to move, unless it is up to chance or the round has ended."""
        if self.game is None or self.outcomes or len(self.steps) >= self.max_moves:
            return None
        return self.game.turn

    @cached_property
    def legal(self) -> dict[int, Move]:
        if self.game is None or self.turn is None:
            return {}
        return self.encoding.legal(self.game.view(self.turn))

    def after_move(self, move: Move) -> Self:
        assert self.turn is not None
        return self._after(Step(self.turn, move, ()))

    def after_card(self, card: Card) -> Self:
        if self.waiting:
            return self._after(self.waiting._replace(draws=self.waiting.draws + (card,)))
        dealt = self.dealt + (card,)
        # How many cards a deal takes can depend on them, as when an opening Jack has its effect.
        game = deal_cards(self.encoding, dealt)
        if len(dealt) + len(game.stock) < len(self.encoding.deck):
            return replace(self, dealt=dealt, outcomes=self.outcomes ^ card.bit)
        return replace(self, dealt=dealt, outcomes=0, game=game)

    def _after(self, step: Step) -> Self:
        assert self.game is not None
        game = self.game.copy()
        try:
            take_step(game, step)
        except CardWanted as wanted:
            return replace(self, waiting=step, outcomes=wanted.stock)
        return replace(self, game=game, steps=self.steps + (step,), waiting=None, outcomes=0)

    def __deepcopy__(self, memo: object) -> Self:
        return self
