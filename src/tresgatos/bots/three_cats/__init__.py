"""How the bots play Three Cats."""

from __future__ import annotations

from tresgatos.bots.dice import Dice
from tresgatos.bots.strategy import CERTAIN, Option, Strategy, best_first
from tresgatos.bots.three_cats import thumb
from tresgatos.engine import View
from tresgatos.games.three_cats import ThreeCatsView
from tresgatos.locales import Phrase
from tresgatos.moves import Move


class ThreeCatsStrategy(Strategy):
    def easy(self, view: View, dice: Dice) -> Move:
        assert isinstance(view, ThreeCatsView)
        return thumb.greedy(view, dice)

    def normal(self, view: View, dice: Dice) -> Move:
        assert isinstance(view, ThreeCatsView)
        return thumb.by_thumb(view)

    def weigh(self, view: View) -> list[Option]:
        # No estimate yet: the rules of thumb lead by a hair.
        best, fair = self.normal(view, Dice.for_view(view)), CERTAIN // len(view.hand_sizes)
        return best_first([Option(move, fair + (move is best)) for move in view.legal_moves])

    def explain(self, view: View, best: Move, other: Move) -> Phrase | None:
        return None

    def unstick(self, view: View, dice: Dice) -> Move | None:
        return (
            dice.pick(view.legal_moves) if len(view.events) > 1000 and not dice.below(8) else None
        )


STRATEGY = ThreeCatsStrategy
