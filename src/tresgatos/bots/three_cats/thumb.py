"""Three Cats without memory: the greedy player, and the rules of thumb of ``normal``."""

from __future__ import annotations

from tresgatos.bots.dice import Dice
from tresgatos.cards import BLACK, RED, mask_of
from tresgatos.games.three_cats import ACES, JACKS, KINGS, QUEENS, SIXES, ThreeCatsView
from tresgatos.moves import LAST_CARD, Move


def greedy(view: ThreeCatsView, dice: Dice) -> Move:
    """Call, else play any card that can be played, else draw or pass."""
    legal = view.legal_moves
    if legal[-1] is LAST_CARD:
        return LAST_CARD
    return legal[dice.below(len(legal) - 1)]  # The draw or the pass is last.


def by_thumb(view: ThreeCatsView) -> Move:
    legal = view.legal_moves
    if legal[-1] is LAST_CARD:
        return LAST_CARD
    hand = mask_of(view.hand)
    best, most = legal[-1], -1000
    for move in legal[:-1]:
        rest = hand ^ move.mask
        worth = int(rest & RED != 0 and rest & BLACK != 0)
        worth -= 2 * int(move.mask & (ACES | JACKS | KINGS | QUEENS | SIXES) != 0)
        if worth > most:
            best, most = move, worth
    return best
