"""The levels and the coach's reasons, for Tres y Dos."""

from __future__ import annotations

from typing import Final

from tresgatos.bots.fitted import FittedStrategy, Prospect
from tresgatos.bots.network import FeatureSet
from tresgatos.bots.playout import Playout
from tresgatos.bots.rng import Rng
from tresgatos.bots.strategy import Option
from tresgatos.bots.tres_y_dos.features import FEATURES, Position
from tresgatos.bots.tres_y_dos.heuristics import by_heuristics, greedy, need, stall_breaker
from tresgatos.bots.tres_y_dos.memory import Memory
from tresgatos.bots.tres_y_dos.playout import TresYDosPlayout
from tresgatos.bots.tres_y_dos.reasons import BY_TOPIC, VISIBLE, habit
from tresgatos.cards import mask_of
from tresgatos.engine import Game, View
from tresgatos.locales import Phrase
from tresgatos.moves import ANNOUNCE, DRAW, TAKE, Move

#: The events after which a round has run far too long: some three passes through the stock.
PATIENCE: Final = 240


class TresYDosStrategy(FittedStrategy):
    def __init__(self) -> None:
        self._memory = Memory()

    def easy(self, view: View, rng: Rng) -> Move:
        return greedy(view, rng)

    def normal(self, view: View, rng: Rng) -> Move:
        return by_heuristics(view, rng)

    def break_stall(self, view: View, rng: Rng) -> Move | None:
        return stall_breaker(view, rng) if len(view.events) > PATIENCE else None

    def playout(self, game: Game) -> Playout:
        return TresYDosPlayout(game)

    def second_opinion(self, view: View) -> list[Option]:
        # With several rivals to read, the master's network alone loses slightly to the expert.
        return TresYDosStrategy().weigh(view) if len(view.hand_sizes) > 2 else []

    def feature_set(self) -> FeatureSet:
        return FEATURES

    def prospects(self, view: View) -> list[Prospect]:
        position = self._position(view)
        hand = position.hand
        if view.legal_moves[0] is not DRAW:
            return [
                (move, position.after(hand ^ move.mask, move.mask)) for move in view.legal_moves
            ]
        six = hand | view.discards[-1].bit
        prospects = [(DRAW, position.after(hand, 0))]
        return prospects + [(TAKE, position.after(six ^ c.bit, c.bit)) for c in view.hand]

    def evident(self, view: View, best: Move) -> Phrase | None:
        hand = mask_of(view.hand)
        if best is ANNOUNCE:
            return Phrase("coach.tres.announce", {})
        if best is TAKE and not need(hand | view.discards[-1].bit):
            return Phrase("coach.tres.take-to-win", {"card": view.discards[-1].name})
        if best.mask and not need(hand ^ best.mask):
            return Phrase("coach.tres.discard-to-win", {})
        return None

    def explain(self, view: View, best: Move, other: Move) -> Phrase | None:
        position = self._position(view)
        for topic in self.deciding_topics(view, best, other):
            for reason in BY_TOPIC[topic]:
                if phrase := reason(position, best, other):
                    return phrase
        return None

    def visible_fact(self, view: View, best: Move, other: Move) -> Phrase | None:
        position = self._position(view)
        for reason in VISIBLE:
            if phrase := reason(position, best, other):
                return phrase
        return None

    def habit(self, view: View, best: Move, played: Move) -> str:
        return f"coach.lesson.tres.{habit(self._position(view), best, played)}"

    def _position(self, view: View) -> Position:
        self._memory.catch_up(view)
        return Position(view, self._memory)
