"""Three Cats without memory: the greedy player, and the rules of thumb of ``normal``."""

from __future__ import annotations

from typing import Final

from tresgatos.bots.rng import Rng
from tresgatos.bots.three_cats.memory import ALL
from tresgatos.bots.three_cats.runs import (
    goes_out,
    last_cards,
    left_after_run,
    spends_the_ending,
    stoppers,
)
from tresgatos.bots.three_cats.seats import seat_after, still_in
from tresgatos.cards import BLACK, RED, Card, mask_of, size_of
from tresgatos.engine import View
from tresgatos.games.three_cats import (
    ACES,
    JACKS,
    KINGS,
    QUEENS,
    SIXES,
    ThreeCatsView,
    cards_matching,
)
from tresgatos.moves import LAST_CARD, Move

_STRIKES: Final = JACKS | ACES | SIXES | KINGS

#: Each rule of thumb's weight in a duel and at a fuller table, from scripts/fit_heuristics.py.
RULES: Final = (
    ("a Jack", 3, 2),
    ("an Ace", -38, -47),
    ("a Six", -8, -6),
    ("a King", 0, -7),
    ("a Queen", 2, -1),
    ("a Jack, by how near the next player is to going out", 16, 20),
    ("an Ace, by the same", 26, 20),
    ("a Six, by the same", 14, 12),
    ("a King, by the same", 6, 6),
    ("a Queen, by the same", 0, 10),
    ("a Queen, by how near the player before is to going out", 0, -13),
    ("a Jack, Ace, Six or King, by how near the player after next is", 3, -11),
    ("a Jack, Ace, Six or King, by the plain cards still in hand", 0, 4),
    ("a Jack, by how short the stock is", 1, -3),
    ("an Ace or a Six, by the same", -2, 0),
    ("it leaves both colours in hand", 3, 0),
    ("by the cards in hand that go on it", -11, 4),
    ("it splits a red and a black card of one rank", -9, -2),
    ("by the cards out of sight that go on it", -6, -3),
    ("by the cards that a run would leave in hand", 1, -3),
)


def greedy(view: View, rng: Rng) -> Move:
    """Call, else play any card that can be played, else draw or pass."""
    legal = view.legal_moves
    if legal[-1] is LAST_CARD:
        return LAST_CARD
    return legal[rng.below(len(legal) - 1)]  # The draw or the pass is last.


def by_heuristics(view: ThreeCatsView) -> Move:
    """As greedy, but go out in a run where there is one, and else play the card rated highest."""
    legal = view.legal_moves
    if legal[-1] is LAST_CARD:
        return LAST_CARD
    duel = still_in(view) == 2
    best, most = legal[0], -1_000_000
    for move in legal[:-1]:
        if duel and goes_out(
            move.card, mask_of(view.hand), stoppers(view), _by_color(view), last_cards(view)
        ):
            return move
        rating = -1000 if spends_the_ending(view, move.mask) else 0
        for (_, in_duel, at_table), value in zip(RULES, rule_values(view, move.card), strict=True):
            rating += value * (in_duel if duel else at_table)
        if rating > most:
            best, most = move, rating
    return best


def rule_values(view: ThreeCatsView, card: Card) -> list[int]:
    """How far each of the ``RULES`` applies to playing *card*."""
    rest = mask_of(view.hand) ^ card.bit
    matching = cards_matching(card, _by_color(view))
    kinds = [int(card.bit & rank != 0) for rank in (JACKS, ACES, SIXES, KINGS, QUEENS)]
    strikes = int(card.bit & _STRIKES != 0)
    danger = _danger(view, 1)
    shortage = max(0, 4 - view.stock // 4)
    return [
        *kinds,
        *[kind * danger for kind in kinds],
        kinds[-1] * _danger(view, -1),
        strikes * _danger(view, 2),
        strikes * min(size_of(rest & ~_STRIKES), 4),
        kinds[0] * shortage,
        (kinds[1] + kinds[2]) * shortage,
        int(rest & RED != 0 and rest & BLACK != 0),
        min(size_of(rest & matching), 3),
        int(rest & card.same_rank & ~card.same_color != 0),
        size_of(matching & ALL & ~rest & ~mask_of(view.discards)),
        min(left_after_run(rest, matching, _STRIKES, _by_color(view)), 4),
    ]


def _danger(view: ThreeCatsView, steps: int) -> int:
    """From 0 for a seat with five cards or more, to 4 for a seat on its last."""
    return max(0, 5 - view.hand_sizes[seat_after(view, steps * view.direction)])


def _by_color(view: View) -> bool:
    return bool(view.rules["match_color"])
