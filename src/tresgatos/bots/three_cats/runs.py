"""Runs: with two players, a card that costs the other the turn lets you play again."""

from __future__ import annotations

from tresgatos.bots.three_cats.memory import ALL, PLAIN
from tresgatos.bots.three_cats.seats import still_in
from tresgatos.cards import CARDS, Card, mask_of, size_of
from tresgatos.engine import View
from tresgatos.games.three_cats import ACES, JACKS, KINGS, QUEENS, SIXES, cards_matching


def stoppers(view: View) -> int:
    """The cards that surely cost the next player the turn."""
    cards = JACKS | SIXES | KINGS
    if not view.rules["stack_aces"]:
        cards |= ACES
    if view.rules["queen_skips_with_two"] and still_in(view) == 2:
        cards |= QUEENS
    return cards


def last_cards(view: View) -> int:
    """The cards that a hand may end on."""
    return ALL if view.rules["end_on_special"] else PLAIN


def spends_the_ending(view: View, card: int) -> bool:
    """Whether playing *card* leaves a hand with no card that it may end on."""
    if view.rules["end_on_special"] or len(view.hand) == 1:
        return False
    return card != 0 and mask_of(view.hand) & PLAIN == card


def left_after_run(hand: int, playable: int, free: int, by_color: bool) -> int:
    """The fewest cards that *hand* may keep after a run of *free* cards and one more."""
    run = 0
    while fresh := hand & free & playable & ~run:
        card = CARDS[fresh.bit_length() - 1]
        run |= card.bit
        playable |= cards_matching(card, by_color)
    return size_of(hand ^ run) - int(playable & (hand ^ run) != 0)


def goes_out(card: Card, hand: int, free: int, by_color: bool, last: int = ALL) -> bool:
    """Whether playing *card* starts a run that empties *hand*, and ends on one of *last*."""
    # No plain card is free, so a run that plays one ends on it.
    return hand & last != 0 and _goes_out(card, hand, free, by_color, set())


def _goes_out(card: Card, hand: int, free: int, by_color: bool, tried: set[int]) -> bool:
    rest = hand ^ card.bit
    if not rest:
        return True
    playable = cards_matching(card, by_color)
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
