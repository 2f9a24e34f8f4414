"""What the network is told about a move in Tres y Dos. Suits mean nothing, and ranks are alike."""

from __future__ import annotations

from math import isqrt
from typing import Final, final

from tresgatos.bots.network import FeatureSet
from tresgatos.bots.tres_y_dos.hand_estimate import RANKS, HandEstimate
from tresgatos.bots.tres_y_dos.memory import ALL, Memory
from tresgatos.cards import mask_of, rank_counts, size_of
from tresgatos.engine import View
from tresgatos.games.tres_y_dos import HAND_SIZE, is_tres_y_dos

# No pair, one pair, two pairs, three of a kind, four of a kind.
_SHAPES: Final = 5

FEATURES: Final = FeatureSet()
PLAYERS: Final = FEATURES.add("table", 6, 2)
STOCK: Final = FEATURES.add("table", 21, 2)
NEXT_NEAR: Final = FEATURES.add("table", 11)
ALL_NEAR: Final = FEATURES.add("table", 24)
SHAPE: Final = FEATURES.add("shape", 2, _SHAPES, ordered=False)
SET_OUTS: Final = FEATURES.add("live", 32, _SHAPES)
SET_LIVE: Final = FEATURES.add("live", 5, _SHAPES)
ODD_OUTS: Final = FEATURES.add("live", 64, _SHAPES)
ODD_DEPTH: Final = FEATURES.add("live", 48, _SHAPES)
ODD_SAFEST: Final = FEATURES.add("feed", 16, _SHAPES)
FEED_WINS: Final = FEATURES.add("feed", 48, 2)
FEED_HELPS: Final = FEATURES.add("feed", 32, 2)


def _risk(chance: float) -> int:
    """A value up to 60 that is finest for small chances."""
    return isqrt(int(3600.0 * max(chance, 0.0)))


@final
class Position:
    """A seat's turn, ready to describe each hand that it could end with."""

    def __init__(self, view: View, memory: Memory) -> None:
        assert view.seat is not None
        players = len(view.hand_sizes)
        rivals = [memory.rivals[(view.seat - step) % players] for step in range(1, players)]
        self.view = view
        self.memory = memory
        self.hand = mask_of(view.hand)
        self.next = rivals[0]
        self.taken = 0
        for rival in rivals:
            self.taken |= rival.held
        self.unseen = ALL & ~(self.hand | self.taken | mask_of(view.discards))
        self._counts = [size_of(self.unseen >> 4 * rank & 15) for rank in range(RANKS)]
        self._estimates = [HandEstimate(self._counts, rival.turns) for rival in rivals]
        self.arrivals = self._arrivals()

    def _arrivals(self) -> list[float]:
        """By rank, the chance of being offered one next turn, by the stock or the player before."""
        stocked, total = [], 0.001
        for rank, count in enumerate(self._counts):
            odds = 1.0  # Against an unseen card of this rank being in the stock.
            for estimate in self._estimates:
                hidden = min(estimate.hides[rank] / (float(count) + 0.001), 0.97)
                odds += hidden / (1.0 - hidden)
            stocked.append(size_of((self.unseen & self.memory.stock) >> 4 * rank & 15) / odds)
            total += stocked[-1]
        before = self._estimates[-1]
        # They also throw away about a quarter of the cards that they draw and can't use.
        return [
            stocked[rank] / total * (1.25 - before.takes[rank] / 4.0) + before.spares[rank]
            for rank in range(RANKS)
        ]

    def after(self, hand: int, discard: int) -> list[int]:
        """The facts of holding *hand* after *discard*, or with a draw to come if that is 0."""
        if is_tres_y_dos(hand):
            return []
        view, ahead, draws = self.view, self._estimates[0], int(not discard)
        near = 0.0
        for estimate in self._estimates:
            near += estimate.near
        rank = (discard.bit_length() - 1) // 4
        wins, takes = (0.0, 0.0) if draws else (ahead.wins[rank], ahead.takes[rank])
        return [
            PLAYERS.at(len(view.hand_sizes) - 2, draws),
            STOCK.at(view.stock // 2, int(self.memory.reshuffled)),
            NEXT_NEAR.at(int(10.5 * ahead.near)),
            ALL_NEAR.at(int(6.0 * near)),
            FEED_WINS.at(_risk(wins), draws),
            FEED_HELPS.at(int(64.0 * (takes - wins)), draws),
            *self._kept(hand, draws),
        ]

    def _kept(self, hand: int, draws: int) -> list[int]:
        counts = rank_counts(hand)
        set_outs = odd_outs = depth = 0.0
        safest = 1.0
        live = most = ranks = 0
        for rank in range(RANKS):
            held = counts >> 4 * rank & 15
            most, ranks = max(most, held), ranks + int(held > 0)
            if held == 1:
                odd_outs += self.arrivals[rank]
                depth += self.arrivals[rank] * float(max(self._counts[rank] - 1, 0))
                safest = min(safest, self._estimates[0].wins[rank])
            elif held == 2:
                set_outs += self.arrivals[rank]
                live += self._counts[rank]
        shape = most if most > 2 else HAND_SIZE - ranks
        return [
            SHAPE.at(draws, shape),
            SET_OUTS.at(int(100.0 * set_outs), shape),
            SET_LIVE.at(live, shape),
            ODD_OUTS.at(int(100.0 * odd_outs), shape),
            ODD_DEPTH.at(int(40.0 * depth), shape),
            ODD_SAFEST.at(_risk(safest) // 2, shape),
        ]
