"""What anyone watching Three Cats can tell of one player's hand, and of how they play."""

from __future__ import annotations

from typing import Final, final

from tresgatos.bots.master.network import ONE
from tresgatos.bots.three_cats.memory import PLAIN, CardGroup
from tresgatos.cards import size_of
from tresgatos.games.three_cats import ACES, JACKS, KINGS, QUEENS, SIXES

#: The cards by what they do.
EFFECTS: Final = [PLAIN, QUEENS, KINGS, SIXES, JACKS, ACES]
#: A player's first few cards say most about how they play.
EARLY: Final = 4


@final
class Clues:
    """Unlike the expert's ``Rival``, this leaves out the watcher's own cards until it is asked.

    So one serves every seat of a playout. Counts and chances come in units of ``ONE``.
    """

    def __init__(self) -> None:
        self.groups: list[CardGroup] = []  # Oldest first.
        self.sly = 0  # The times caught drawing when they could have played.
        self.last_played = 0  # Since they last drew.
        self.early_plays = 0
        self.early_strikes = 0  # Those of them that were no plain card or Queen.
        self.needless_aces = 0  # Played early from a long hand.

    def copy(self) -> Clues:
        twin = Clues()
        twin.groups = [CardGroup(each.size, each.pool, each.likely) for each in self.groups]
        twin.sly, twin.last_played, twin.needless_aces = (
            self.sly,
            self.last_played,
            self.needless_aces,
        )
        twin.early_plays, twin.early_strikes = self.early_plays, self.early_strikes
        return twin

    def receive(self, size: int, pool: int, likely: int) -> None:
        self.last_played = 0
        if self.groups and self.groups[-1].pool == pool and self.groups[-1].likely == likely:
            self.groups[-1].size += size
        else:
            self.groups.append(CardGroup(size, pool, likely))

    def shun(self, cards: int) -> None:
        """They drew or passed, so they probably hold none of *cards*."""
        for group in self.groups:
            group.likely &= ~cards

    def draw(self, size: int, pool: int, matching: int) -> None:
        """The cards drawn are taken not to match, until the last is played or kept."""
        self.shun(matching)
        self.receive(size, pool, pool & ~matching)

    def keep_drawn(self, matching: int) -> None:
        pool = self.groups[-1].pool
        self._take_from(self.groups[-1])
        self.receive(1, pool, pool & matching)
        self.sly += 1

    def rule_out(self, cards: int) -> None:
        for group in self.groups:
            group.pool &= ~cards
            group.likely &= ~cards

    def play(self, card: int, hidden: int, just_drawn: bool) -> None:
        """Take *card* from the group that most probably held it."""
        if just_drawn:
            self._take_from(self.groups[-1])
            return
        source, most, size = self.groups[0], -1, 0
        for group in self.groups:
            size += group.size
            if group.pool & card:
                likely = group.likely & hidden
                odds = 1000 * group.size // size_of(likely) if likely & card else 0
                if odds > most:
                    source, most = group, odds
        if not most:
            self.sly += 1
            for group in self.groups:
                group.likely = group.pool
        self._take_from(source)
        self.last_played = card
        self.needless_aces += int(card & ACES != 0 and size > 4)
        if self.early_plays < EARLY:
            self.early_plays += 1
            self.early_strikes += int(not card & (PLAIN | QUEENS))

    def _take_from(self, group: CardGroup) -> None:
        group.size -= 1
        if not group.size:
            self.groups = [each for each in self.groups if each.size]

    def expected(self, cards: int, unseen: int) -> int:
        """How many of *cards* they hold on average, by where their cards came from alone."""
        total = 0
        for group in self.groups:
            among = group.pool & unseen
            if among & cards:
                total += 16 * ONE * group.size * size_of(among & cards) // size_of(among)
        return (total + 8) >> 4

    def likely(self, cards: int, unseen: int) -> int:
        """As ``expected``, if they only ever drew for want of a card to play."""
        total = 0
        for group in self.groups:
            among = _guess(group, unseen)
            total += 16 * ONE * group.size * size_of(among & cards) // size_of(among)
        return (total + 8) >> 4

    def likely_none(self, cards: int, unseen: int) -> int:
        """On the same footing, the chance that they hold none of *cards*."""
        chance = ONE << 12
        for group in self.groups:
            among = _guess(group, unseen)
            total, others = size_of(among), size_of(among & ~cards)
            if others < group.size:
                return 0
            for taken in range(group.size):
                chance = chance * (others - taken) // (total - taken)
        return (chance + 2048) >> 12

    def surprises(self, hand: int) -> int:
        """At least how many cards of *hand* they could have played, and drew instead."""
        most = size = likely = 0
        for group in self.groups:
            size += group.size
            likely |= group.likely
            most = max(most, size - size_of(hand & likely))
        return most


def _guess(group: CardGroup, unseen: int) -> int:
    likely = group.likely & unseen
    return group.pool & unseen if size_of(likely) < group.size else likely
