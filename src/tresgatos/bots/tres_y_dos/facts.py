"""What the network is told about a move in Tres y Dos. Suits mean nothing, and ranks are alike."""

from __future__ import annotations

from typing import Final, final

from tresgatos.bots.network import Panel
from tresgatos.bots.tres_y_dos.memory import ALL, NEVER, Memory, Rival
from tresgatos.cards import RANKS, mask_of, rank_counts, size_of
from tresgatos.engine import View
from tresgatos.games.tres_y_dos import HAND_SIZE, is_tres_y_dos

# How a rival stands to a rank: they took one or two, showed nothing, or shunned it ever longer ago.
TOOK_TWO: Final = 0
TOOK_ONE: Final = 1
UNKNOWN: Final = 2
SHUNNED: Final = 3
_STANCES: Final = 7
# By stance, how readily a card of that rank hides in that hand. A taken card has a partner there.
_HIDES: Final = (40, 60, 12, 1, 3, 5, 6)
_SHAPES: Final = 5

PANEL: Final = Panel()
PLAYERS: Final = PANEL.add("table", 6, 2)
STOCK: Final = PANEL.add("table", 21, 2)
ROUND: Final = PANEL.add("table", 16)
NEXT_TAKEN: Final = PANEL.add("table", 6, 4)
LAST_TAKEN: Final = PANEL.add("table", 4)
ALL_TAKEN: Final = PANEL.add("table", 8)
SHAPE: Final = PANEL.add("shape", 2, _SHAPES, ordered=False)
SET_OUTS: Final = PANEL.add("live", 18, _SHAPES)
ODD_OUTS: Final = PANEL.add("live", 24, _SHAPES)
# These three are read for each rank in the hand, in rows by how many are held and how many unseen.
FROM_LAST: Final = PANEL.add("live", _STANCES, 13, ordered=False)
TO_NEXT: Final = PANEL.add("feed", _STANCES, 13, ordered=False)
IN_STOCK: Final = PANEL.add("live", 13, 5)
FEED: Final = PANEL.add("feed", _STANCES, 13, ordered=False)
FEED_ROUND: Final = PANEL.add("feed", 6, _STANCES + 1)


def stance(rival: Rival, rank: int) -> int:
    held = rival.held >> 4 * rank & 15
    if rival.shunned[rank] == NEVER:
        return UNKNOWN if not held else TOOK_TWO if held & (held - 1) else TOOK_ONE
    age = rival.turns - rival.shunned[rank]
    return SHUNNED + (age if age < 2 else 2 if age < 5 else 3)


@final
class Position:
    """A seat's turn, ready to describe each hand that it could end with."""

    def __init__(self, view: View, memory: Memory) -> None:
        assert view.seat is not None
        players = len(view.hand_sizes)
        self.view = view
        self.memory = memory
        self.hand = mask_of(view.hand)
        self.next = memory.rivals[(view.seat - 1) % players]
        self.last = memory.rivals[(view.seat + 1) % players]
        self.rivals = [rival for seat, rival in enumerate(memory.rivals) if seat != view.seat]
        self.taken = 0
        for rival in self.rivals:
            self.taken |= rival.held
        self.pile = mask_of(view.discards)
        self.unseen = ALL & ~(self.hand | self.taken | self.pile)
        self._shares = [-1] * len(RANKS)

    def share(self, rank: int) -> int:
        """Of an unseen card of *rank* that may be in the stock, the chance that it is, in 64ths."""
        if self._shares[rank] < 0:
            stock = 10 * (self.view.stock + 1)
            hands = 0
            for rival in self.rivals:
                hands += (HAND_SIZE - size_of(rival.held)) * _HIDES[stance(rival, rank)]
            if self.memory.reshuffled:
                hands //= 4  # Most of what they hold dates from before.
            self._shares[rank] = 64 * stock // (stock + hands)
        return self._shares[rank]

    def after(self, hand: int, discard: int) -> list[int]:
        """The facts of holding *hand* after *discard*, or with a draw to come if that is 0."""
        if is_tres_y_dos(hand):
            return []
        view, draws = self.view, int(not discard)
        unseen = self.unseen & ~(hand | discard)
        waiting = size_of(self.next.held)
        facts = [
            PLAYERS.at(len(view.hand_sizes) - 2, draws),
            STOCK.at(view.stock // 2, int(self.memory.reshuffled)),
            ROUND.at(self.next.turns),
            NEXT_TAKEN.at(self.next.turns - self.next.last_take if waiting else 0, waiting),
            LAST_TAKEN.at(size_of(self.last.held)),
            ALL_TAKEN.at(size_of(self.taken)),
        ]
        self._kept(facts, hand, unseen, draws)
        if draws:
            return facts + [FEED.at(0, 12), FEED_ROUND.at(0, _STANCES)]
        rank = (discard.bit_length() - 1) // 4
        wanted = stance(self.next, rank)
        facts.append(FEED.at(wanted, 4 * min(waiting, 2) + size_of(unseen >> 4 * rank & 15)))
        facts.append(FEED_ROUND.at(self.next.turns // 2, wanted))
        return facts

    def _kept(self, facts: list[int], hand: int, unseen: int, draws: int) -> None:
        counts = rank_counts(hand)
        set_outs = odd_outs = most = ranks = 0
        for rank in range(len(RANKS)):
            held = counts >> 4 * rank & 15
            if not held:
                continue
            hidden = unseen >> 4 * rank & 15
            outs = size_of(hidden & self.memory.stock >> 4 * rank) * self.share(rank)
            if held == 1:
                odd_outs += outs
            elif held == 2:
                set_outs += outs
            most, ranks = max(most, held), ranks + 1
            row = 4 * (min(held, 3) - 1) + size_of(hidden)
            facts.append(FROM_LAST.at(stance(self.last, rank), row))
            facts.append(TO_NEXT.at(stance(self.next, rank), row))
            facts.append(IN_STOCK.at((outs + 8) // 16, held))
        for _ in range(HAND_SIZE - ranks):
            facts += [FROM_LAST.at(0, 12), TO_NEXT.at(0, 12), IN_STOCK.at(0, 0)]
        # No pair, one pair, two pairs, three of a kind, four of a kind.
        shape = most if most > 2 else HAND_SIZE - ranks
        facts.append(SHAPE.at(draws, shape))
        facts.append(SET_OUTS.at((set_outs + 8) // 16, shape))
        facts.append(ODD_OUTS.at((odd_outs + 16) // 32, shape))
