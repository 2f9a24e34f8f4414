"""Reading a rival's hand in Tres y Dos, from what they took, left lying and threw away.

A sensible player keeps sets and lets odd cards come and go. So a hand is tracked by its sets
alone: none, a pair, three of a kind or two pairs. Each has a weight, which Bayes' rule brings up
to date turn by turn. The odd cards are taken to be any unseen cards, less often of a rank that the
player was lately without.
"""

from __future__ import annotations

from typing import Final, final

from tresgatos.bots.tres_y_dos.memory import Turn

RANKS: Final = 13
#: How often a player is taken to do what makes no sense, so that nothing is ever ruled out.
WHIM: Final = 0.01
# Five odd cards at most, so none of them can be of one rank more often than this.
_MOST_ODD: Final = 0.18


@final
class HandEstimate:
    """One rival's hand after *turns*, where *unseen* counts by rank the cards that it may hide.

    The results are lists by rank: the chance that such a discard ``wins`` for them, the chance
    that they ``take`` it, how many the hand ``hides``, and the chance that it ``spares`` one of
    those as its next discard. ``near`` is the chance that they are one card short.
    """

    def __init__(self, unseen: list[int], turns: list[Turn]) -> None:
        self._left = [float(count) for count in unseen]
        self._shown = [0.0] * RANKS  # Taken from the pile, and still held.
        self._fresh = [1.0] * RANKS
        self._total = total = float(sum(unseen) + 8)  # Some cards now seen were once drawn too.
        # At the deal: the ways to pick the sets, then the odd cards, times how often those differ.
        twos = [count * (count - 1.0) / 2.0 for count in self._left]
        self._none = total * total * total * total * total / 120.0 * 0.38
        self._pair = [ways * total * total * total / 6.0 * 0.6 for ways in twos]
        self._three = [
            twos[r] * (self._left[r] - 2.0) / 3.0 * total * total / 2.0 * 0.78 for r in range(RANKS)
        ]
        self._pairs = [[twos[a] * twos[b] * total * 0.85 for b in range(a)] for a in range(RANKS)]
        for turn in turns:
            if turn.took:
                self._take(turn.top)
            else:
                self._leave(turn.top)
                self._draw()
            self._throw(turn.thrown)
        self.near = 0.0
        self.wins: list[float] = []
        self.takes: list[float] = []
        self.hides: list[float] = []
        self.spares: list[float] = []
        self._sum_up()

    def _odd(self) -> list[float]:
        """By rank, the chance that any one odd card is of that rank."""
        odd = [self._left[r] * self._fresh[r] + WHIM for r in range(RANKS)]
        total = 4.0
        for each in odd:
            total += each
        return [min(each / total, _MOST_ODD) for each in odd]

    def _rule_out_pair(self, rank: int) -> None:
        self._pair[rank] *= WHIM
        for other in range(RANKS):
            if other != rank:
                self._pairs[max(rank, other)][min(rank, other)] *= WHIM

    def _leave(self, rank: int) -> None:
        """They would have taken a card that made a pair or a three, or won."""
        self._rule_out_pair(rank)
        held = min(self._left[rank] * self._fresh[rank] / self._total, _MOST_ODD)
        self._none *= 1.0 - 5.0 * held
        for r in range(RANKS):
            self._pair[r] *= 1.0 - 3.0 * held
            self._three[r] *= 1.0 - 2.0 * held
        self._fresh[rank] = 0.1

    def _draw(self) -> None:
        """The card drawn may have made a set, but it didn't win."""
        odd, total, pair = self._odd(), self._total, self._pair
        second = [odd[r] * max(self._left[r] - 1.0, 0.0) / total for r in range(RANKS)]
        third = [max(self._left[r] + self._shown[r] - 2.0, 0.0) / total for r in range(RANKS)]
        pairs_up = min(2.6 / total, _MOST_ODD)  # The chance of pairing any one odd card.
        for a in range(RANKS):
            row = self._pairs[a]
            for b in range(a):
                made = 3.0 * (pair[a] * second[b] + pair[b] * second[a])
                row[b] = row[b] * max(1.0 - third[a] - third[b], WHIM) + made
        for r in range(RANKS):
            self._three[r] = self._three[r] * (1.0 - 2.0 * pairs_up) + pair[r] * third[r]
            stays = max(1.0 - 3.0 * pairs_up - third[r], WHIM)
            pair[r] = pair[r] * stays + 5.0 * self._none * second[r]
            self._fresh[r] += (1.0 - self._fresh[r]) / 4.0
        self._none *= 1.0 - 5.0 * pairs_up

    def _take(self, rank: int) -> None:
        """The card taken made a pair or a three, but it didn't win."""
        held, pair, idle = self._odd()[rank], self._pair, WHIM / 10.0
        for a in range(RANKS):
            row = self._pairs[a]
            for b in range(a):
                partner = pair[b] if a == rank else pair[a] if b == rank else 0.0
                row[b] = row[b] * idle + 3.0 * held * partner
        three = pair[rank]
        for r in range(RANKS):
            pair[r] *= idle
            self._three[r] *= idle
        self._three[rank] += three
        pair[rank] += 5.0 * held * self._none
        self._none *= idle
        self._shown[rank] += 1.0

    def _throw(self, rank: int) -> None:
        self._rule_out_pair(rank)
        self._three[rank] *= WHIM
        self._fresh[rank] = 0.0
        self._shown[rank] = max(self._shown[rank] - 1.0, 0.0)

    def _sum_up(self) -> None:
        in_pairs = [0.0] * RANKS
        any_pair = any_three = any_pairs = 0.0
        for a in range(RANKS):
            any_pair += self._pair[a]
            any_three += self._three[a]
            for b in range(a):
                weight = self._pairs[a][b]
                in_pairs[a] += weight
                in_pairs[b] += weight
                any_pairs += weight
        total = self._none + any_pair + any_three + any_pairs
        self.near = (any_three + any_pairs) / total
        for r, odd in enumerate(self._odd()):
            # The chance of holding this rank as an odd card, beside each kind of sets.
            slot = 1.1 * odd / total
            by_none = 5.0 * slot * self._none
            by_pair = 3.0 * slot * (any_pair - self._pair[r])
            by_three = 2.0 * slot * (any_three - self._three[r])
            by_pairs = slot * (any_pairs - in_pairs[r])
            in_sets = (2.0 * (self._pair[r] + in_pairs[r]) + 3.0 * self._three[r]) / total
            wins = in_pairs[r] / total + by_three
            self.wins.append(wins)
            self.takes.append(wins + self._pair[r] / total + by_none + by_pair)
            lone = by_none + by_pair + by_three + by_pairs
            self.hides.append(max(in_sets - self._shown[r], 0.0) + lone)
            self.spares.append(by_none / 6.0 + by_pair / 4.0 + by_three / 3.0 + by_pairs / 2.0)
