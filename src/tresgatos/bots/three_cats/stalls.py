"""Ways out of a round of Three Cats that would go on for ever."""

from __future__ import annotations

from typing import Final

from tresgatos.bots.dice import Dice
from tresgatos.engine import View
from tresgatos.games.three_cats import ACES, JACKS, SIXES
from tresgatos.moves import Move

_REPEATED: Final = 36
_LONGEST_LAP: Final = 24


def going_round(view: View) -> bool:
    """Whether the same few cards have been played and drawn again, lap after lap."""
    if view.stock + len(view.discards) > 4 or len(view.events) < _REPEATED + _LONGEST_LAP:
        return False
    events = view.events[-_REPEATED - _LONGEST_LAP :]
    latest = events[-_REPEATED:]
    return any(events[-_REPEATED - lap : -lap] == latest for lap in range(1, _LONGEST_LAP + 1))


def give_way(view: View, dice: Dice) -> Move | None:
    """Sometimes draw with the longest hand, or spare a shorter one, so that somebody goes out."""
    legal = view.legal_moves
    if len(view.hand) == 1 or dice.below(4) == 0:
        return None
    if len(view.hand) == max(view.hand_sizes):
        return legal[-1]
    harmless = [move for move in legal[:-1] if not move.mask & (JACKS | ACES | SIXES)]
    return dice.pick(harmless or list(legal))
