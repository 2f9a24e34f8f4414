"""Ways out of a round of Three Cats that would go on for ever."""

from __future__ import annotations

from typing import Final

from tresgatos.bots.rng import Rng
from tresgatos.bots.three_cats.runs import spends_the_ending
from tresgatos.engine import View
from tresgatos.games.three_cats import ACES, JACKS, KINGS, SIXES, ThreeCatsView
from tresgatos.moves import DRAW, Move

_REPEATED: Final = 36
_LONGEST_LAP: Final = 24


def is_looping(view: View) -> bool:
    """Whether the same few cards have been played and drawn again, lap after lap."""
    if view.stock + len(view.discards) > 4 or len(view.events) < _REPEATED + _LONGEST_LAP:
        return False
    events = view.events[-_REPEATED - _LONGEST_LAP :]
    latest = events[-_REPEATED:]
    return any(events[-_REPEATED - lap : -lap] == latest for lap in range(1, _LONGEST_LAP + 1))


def give_way(view: View, rng: Rng) -> Move:
    """Let somebody go out: the longest hand draws what it can, and nobody strikes."""
    assert isinstance(view, ThreeCatsView)
    legal = view.legal_moves
    if not rng.below(8):  # Any fixed way of playing can go round in laps.
        return rng.pick(legal)
    if len(view.hand) == max(view.hand_sizes) and (legal[-1] is DRAW or view.drawn):
        return legal[-1]
    plays = [move for move in legal[:-1] if not spends_the_ending(view, move.mask)]
    harmless = [move for move in plays if not move.mask & (JACKS | ACES | SIXES | KINGS)]
    return rng.pick(harmless or plays or legal[:-1])
