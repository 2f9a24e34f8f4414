"""What the bots and the coach need to know about a game."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from typing import Final, NamedTuple

from tresgatos.bots.playout import Playout
from tresgatos.bots.rng import Rng
from tresgatos.engine import Game, View
from tresgatos.locales import Phrase
from tresgatos.moves import Move

#: Chances are whole millionths, so that no machine's rounding can change a move.
CERTAIN: Final = 1_000_000


class Option(NamedTuple):
    """A move, its chance of winning the round, and how far off its gap to the best may be.

    The master also says how far it is ``behind`` the best in log-odds, times ``SCALE``. That gap
    stays plain to see when the round is all but lost.
    """

    move: Move
    chance: int
    doubt: int = 0
    behind: int = 0


class Strategy:
    """One seat's thinking in one round. Give it that seat's views, in order.

    A game's bot file is named after the game and has a subclass as ``STRATEGY``.
    """

    def easy(self, view: View, rng: Rng) -> Move:
        """The move of someone who has just learnt the rules."""
        raise NotImplementedError

    def normal(self, view: View, rng: Rng) -> Move:
        """The move by rules of thumb."""
        raise NotImplementedError

    def weigh(self, view: View) -> list[Option]:
        """Every legal move but a catch as the expert sees it, best first."""
        raise NotImplementedError

    def playout(self, game: Game) -> Playout | None:
        """*game* as the master reads it. Where there is none, the master plays as the expert."""
        return None

    def second_opinion(self, view: View) -> list[Option]:
        """Options, best first, that the master is to set beside its own. Any view may come next."""
        return []

    def weigh_against(self, view: View, rivals: list[str]) -> list[Option]:
        """In a game with no ``playout``: as ``weigh``, against rivals of these levels."""
        return self.weigh(view)

    def evident(self, view: View, best: Move) -> Phrase | None:
        """A reason for *best* that needs no weighing, such as that it wins."""
        raise NotImplementedError

    def explain(self, view: View, best: Move, other: Move) -> Phrase | None:
        """The fact that did most to put *best* above *other*, if one can be told."""
        raise NotImplementedError

    def visible_fact(self, view: View, best: Move, other: Move) -> Phrase | None:
        """Something that speaks for *best* over *other*, and that can be checked on the table."""
        return self.explain(view, best, other)

    def habit(self, view: View, best: Move, played: Move) -> str:
        """The key of the lesson for someone who makes the move *played* in place of *best*."""
        return "coach.lesson.compare"

    def urgent(self, view: View) -> Move | None:
        """A move that costs no turn and can't wait, so that nothing else need be weighed."""
        return None

    def forgets(self, view: View, seed: str) -> bool:
        """Whether a beginner overlooks what they could now do out of turn."""
        return False

    def break_stall(self, view: View, rng: Rng) -> Move | None:
        """Now and then, in a round that has run far too long, a move that helps it end."""
        return None


def best_first(options: list[Option]) -> list[Option]:
    return sorted(options, key=lambda option: -option.chance)


@cache
def strategy_for(game: str) -> type[Strategy]:
    strategy: type[Strategy] = import_module(f"tresgatos.bots.{game.replace('-', '_')}").STRATEGY
    return strategy
