"""Bots: a view in, a move out."""

from __future__ import annotations

from random import Random

from tresgatos.cards import RANK_MASKS, mask_of, size_of
from tresgatos.engine import View
from tresgatos.errors import SetupError, quoted
from tresgatos.games.poker import strength
from tresgatos.moves import ANNOUNCE, DRAW, LAST_CARD, TAKE, Move
from tresgatos.setup import check_seed

LEVELS = ("random", "easy", "normal", "expert")


def _need(hand: int) -> int:
    most, second, *_ = sorted((size_of(hand & rank) for rank in RANK_MASKS.values()), reverse=True)
    return 5 - min(most, 3) - min(second, 2)


class Bot:
    """Plays greedily at every level above ``random``."""

    def __init__(self, level: str, seed: str) -> None:
        self.level = level
        self._random = Random(seed)

    def choose(self, view: View) -> Move:
        legal, hand = view.legal_moves, mask_of(view.hand)
        if self.level == "random":
            return self._random.choice(legal)
        for urgent in (ANNOUNCE, LAST_CARD):
            if urgent in legal:
                return urgent
        if TAKE in legal and view.top:
            return TAKE if _need(hand | view.top.bit) < _need(hand) else DRAW
        if legal[0].verb == "discard":
            least = min(_need(hand ^ move.mask) for move in legal)
            return self._random.choice([m for m in legal if _need(hand ^ m.mask) == least])
        if legal[0].verb == "show":
            return max(legal, key=lambda move: strength(move.mask))
        return self._random.choice([move for move in legal if move.verb == "play"] or legal[:1])


def check_level(level: object) -> str:
    if isinstance(level, str) and level in LEVELS:
        return level
    raise SetupError("level", value=quoted(level), known=list(LEVELS))


def new_bot(level: str, seed: int | str | None = None) -> Bot:
    """A bot of one of the ``LEVELS``. The same seed and views give the same moves."""
    return Bot(check_level(level), check_seed(seed))
