"""The levels and the coach's reasons, for Three Cats."""

from __future__ import annotations

from typing import Final

from tresgatos.bots.fitted import FittedStrategy, Prospect
from tresgatos.bots.network import SCALE, FeatureSet
from tresgatos.bots.playout import Playout
from tresgatos.bots.rng import Rng
from tresgatos.bots.strategy import CERTAIN, Option
from tresgatos.bots.three_cats.features import FEATURES, Position
from tresgatos.bots.three_cats.heuristics import by_heuristics, greedy
from tresgatos.bots.three_cats.memory import Memory
from tresgatos.bots.three_cats.playout import ThreeCatsPlayout
from tresgatos.bots.three_cats.reasons import BY_TOPIC, VISIBLE, habit
from tresgatos.bots.three_cats.runs import last_cards, spends_the_ending
from tresgatos.bots.three_cats.stalls import give_way, is_looping
from tresgatos.engine import Game, View
from tresgatos.games.three_cats import ThreeCatsView
from tresgatos.locales import Phrase
from tresgatos.moves import LAST_CARD, Move, SeatMove

#: The events after which a round has run far too long.
PATIENCE: Final = 1000
#: Where it can be caught, ``easy`` forgets one call in so many.
FORGETS_ONE_IN: Final = 3


class ThreeCatsStrategy(FittedStrategy):
    def __init__(self) -> None:
        self._memory = Memory()

    def easy(self, view: View, rng: Rng) -> Move:
        move = greedy(view, rng)
        if spends_the_ending(view, move.mask):  # Without this much care, rounds drag on.
            return rng.pick([each for each in view.legal_moves[:-1] if each is not move] or [move])
        return move

    def normal(self, view: View, rng: Rng) -> Move:
        assert isinstance(view, ThreeCatsView)
        return by_heuristics(view)

    def urgent(self, view: View) -> Move | None:
        if not view.rules["catch_last_card"]:
            return None
        if LAST_CARD in view.legal_moves:
            return LAST_CARD
        return view.legal_moves[-1] if isinstance(view.legal_moves[-1], SeatMove) else None

    def forgets(self, view: View, seed: str) -> bool:
        if not view.rules["catch_last_card"] or LAST_CARD not in view.legal_moves:
            return False
        # The same answer for as long as it holds this last card, and none that betrays the card.
        plays = [each for each in view.events if each.seat == view.seat and each.kind == "played"]
        return Rng(f"{seed}/{view.seat}/{len(plays)}").below(FORGETS_ONE_IN) == 0

    def break_stall(self, view: View, rng: Rng) -> Move | None:
        if len(view.hand) == 1:  # Nothing comes before the call and the win.
            return None
        if len(view.events) > PATIENCE:
            return give_way(view, rng)
        return rng.pick(view.legal_moves) if is_looping(view) else None

    def playout(self, game: Game) -> Playout:
        return ThreeCatsPlayout(game)

    def feature_set(self) -> FeatureSet:
        return FEATURES

    def prospects(self, view: View) -> list[Prospect]:
        position = self._position(view)
        return [
            (move, position.after(move))
            for move in view.legal_moves
            if move is not LAST_CARD and not isinstance(move, SeatMove)
        ]

    def reluctance(self, view: View, move: Move) -> int:
        if spends_the_ending(view, move.mask):  # The network was fitted without that rule.
            return SCALE // 2
        # Left to itself the network hoards the deck and waits, which wins but is no fun to face.
        return 0 if move.mask else SCALE * (60 + len(view.events)) // 1000

    def weigh(self, view: View) -> list[Option]:
        options = super().weigh(view)
        if len(view.hand) > 1 or LAST_CARD not in view.legal_moves:
            return options
        # The call costs nothing. Playing without it fails, and is taken to be as bad as a draw.
        idle = options[-1]
        if _must_draw_first(view) and not view.rules["catch_last_card"]:
            return [idle, Option(LAST_CARD, idle.chance, 0)]
        if len(options) == 1:
            return [Option(LAST_CARD, idle.chance, 0), idle]
        failed = Option(options[0].move, idle.chance, 0)
        return [Option(LAST_CARD, CERTAIN, 0), idle, failed]

    def evident(self, view: View, best: Move) -> Phrase | None:
        if best is LAST_CARD:
            catching = view.rules["catch_last_card"]
            return Phrase("coach.cats.call-now" if catching else "coach.cats.call", {})
        if isinstance(best, SeatMove):
            return Phrase("coach.cats.catch", {})
        if _must_draw_first(view):
            return Phrase("coach.cats.special-last", {})
        if not self._position(view).wins(best):
            return None
        if len(view.hand) > 1:
            return Phrase("coach.cats.run", {})
        return Phrase("coach.cats.go-out" if view.places else "coach.cats.win", {})

    def explain(self, view: View, best: Move, other: Move) -> Phrase | None:
        if spends_the_ending(view, other.mask):
            return Phrase("coach.cats.keep-plain", {"card": other.card.name})
        position = self._position(view)
        for topic in self.deciding_topics(view, best, other):
            for reason in BY_TOPIC[topic]:
                if phrase := reason(position, best, other):
                    return phrase
        return None

    def visible_fact(self, view: View, best: Move, other: Move) -> Phrase | None:
        if spends_the_ending(view, other.mask):
            return Phrase("coach.cats.keep-plain", {"card": other.card.name})
        position = self._position(view)
        for reason in VISIBLE:
            if phrase := reason(position, best, other):
                return phrase
        return None

    def habit(self, view: View, best: Move, played: Move) -> str:
        return f"coach.lesson.cats.{habit(self._position(view), best, played)}"

    def _position(self, view: View) -> Position:
        assert isinstance(view, ThreeCatsView)
        self._memory.catch_up(view)
        return Position(view, self._memory)


def _must_draw_first(view: View) -> bool:
    """Whether the hand is one card, which it may not end on."""
    return len(view.hand) == 1 and not view.hand[0].bit & last_cards(view)
