"""Runs: with two players, a card that costs the other the turn lets you play again."""

from __future__ import annotations

from tresgatos.bots.three_cats.memory import fits
from tresgatos.cards import CARDS, Card, size_of
from tresgatos.engine import View
from tresgatos.games.three_cats import ACES, JACKS, KINGS, QUEENS, SIXES


def stoppers(view: View) -> int:
    """The cards that surely cost the next player the turn."""
    cards = JACKS | SIXES | KINGS
    if not view.rules["stack_aces"]:
        cards |= ACES
    if view.rules["queen_skips_with_two"] and len(view.hand_sizes) == 2:
        cards |= QUEENS
    return cards


def left_after_run(hand: int, playable: int, free: int, by_color: bool) -> int:
    """The fewest cards that *hand* may keep after a run of *free* cards and one more."""
    run = 0
    while fresh := hand & free & playable & ~run:
        card = CARDS[fresh.bit_length() - 1]
        run |= card.bit
        playable |= fits(card, by_color)
    return size_of(hand ^ run) - int(playable & (hand ^ run) != 0)


def goes_out(card: Card, hand: int, free: int, by_color: bool) -> bool:
    """Whether playing *card* starts a run that empties *hand*."""
    return _goes_out(card, hand, free, by_color, set())


def _goes_out(card: Card, hand: int, free: int, by_color: bool, tried: set[int]) -> bool:
    rest = hand ^ card.bit
    if not rest:
        return True
    playable = fits(card, by_color)
    if not card.bit & free or left_after_run(rest, playable, free, by_color):
        return False
    if rest << 6 | card.index in tried:
        return False
    tried.add(rest << 6 | card.index)
    choices = rest & playable
    while choices:
        following = CARDS[choices.bit_length() - 1]
        if _goes_out(following, rest, free, by_color, tried):
            return True
        choices ^= following.bit
    return False
