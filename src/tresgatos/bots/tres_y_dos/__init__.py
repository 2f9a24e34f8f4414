"""How the bots play Tres y Dos."""

from __future__ import annotations

from tresgatos.bots.dice import Dice
from tresgatos.bots.strategy import CERTAIN, Option, Strategy, best_first
from tresgatos.bots.tres_y_dos import thumb
from tresgatos.engine import View
from tresgatos.locales import Phrase
from tresgatos.moves import Move


class TresYDosStrategy(Strategy):
    def easy(self, view: View, dice: Dice) -> Move:
        return thumb.greedy(view, dice)

    def normal(self, view: View, dice: Dice) -> Move:
        return thumb.by_thumb(view, dice)

    def weigh(self, view: View) -> list[Option]:
        # No estimate yet: the rules of thumb lead by a hair.
        best, fair = self.normal(view, Dice.for_view(view)), CERTAIN // len(view.hand_sizes)
        return best_first([Option(move, fair + (move is best)) for move in view.legal_moves])

    def explain(self, view: View, best: Move, other: Move) -> Phrase | None:
        return None

    def unstick(self, view: View, dice: Dice) -> Move | None:
        return dice.pick(view.legal_moves) if len(view.events) > 300 and not dice.below(8) else None


STRATEGY = TresYDosStrategy
