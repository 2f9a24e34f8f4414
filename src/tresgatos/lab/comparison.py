"""The same deals with and without a house rule, and the differences that it makes."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from typing import Any, NamedTuple

from tresgatos.lab.game_files import PlayedGame
from tresgatos.lab.plan import Plan, Tally, playing
from tresgatos.lab.stats import Z_95, Stats, playing_order, settings_of


@dataclass
class PairTally:
    """Both sides' counts, and for each deal how much the side with the rule had more."""

    without: Tally = field(default_factory=Tally)
    with_rule: Tally = field(default_factory=Tally)
    moves: Counter[int] = field(default_factory=Counter)
    #: By seat and difference in wins.
    wins: Counter[tuple[int, int]] = field(default_factory=Counter)
    played: list[PlayedGame] = field(default_factory=list)
    seconds: float = 0.0

    def __add__(self, other: PairTally) -> PairTally:
        sides = (self.without + other.without, self.with_rule + other.with_rule)
        return PairTally(*sides, self.moves + other.moves, self.wins + other.wins)


@dataclass(frozen=True)
class PairPlan:
    without: Plan
    with_rule: Plan

    @property
    def has_own_bots(self) -> bool:
        return self.without.has_own_bots

    @property
    def names(self) -> list[str]:
        return self.without.names

    @property
    def seed(self) -> str:
        return self.without.seed

    def play(self, numbers: range) -> PairTally:
        tally = PairTally()
        with playing(tally):
            for number in numbers:
                old, before = self.without.play_game(number, tally.without, tally.played, "without")
                new, after = self.with_rule.play_game(number, tally.with_rule, tally.played, "with")
                tally.moves[after - before] += 1
                for seat in range(old.players):
                    tally.wins[seat, (seat in new.winners) - (seat in old.winners)] += 1
        return tally


class Difference(NamedTuple):
    """A mean without the rule and with it, and the 95% interval of the change."""

    name: str
    without: float
    with_rule: float
    interval: tuple[float, float]

    @property
    def change(self) -> float:
        return self.with_rule - self.without

    @property
    def clear(self) -> bool:
        return not self.interval[0] <= 0 <= self.interval[1]

    def to_dict(self) -> dict[str, Any]:
        means = {"without": self.without, "with": self.with_rule}
        return means | {"difference": self.change, "interval": list(self.interval)}


class Differences:
    """The figures alone, for the table and the plot to show."""

    def __init__(self, plan: PairPlan, numbers: range, tally: PairTally) -> None:
        self.without = old = Stats(plan.without, numbers, tally.without)
        self.with_rule = new = Stats(plan.with_rule, numbers, tally.with_rule)
        self.games = old.games
        #: The house rules that were compared, with their new values.
        self.changed = {
            name: value for name, value in new.rules.items() if value != old.rules[name]
        }
        self.length = Difference(
            "Moves", old.lengths.mean, new.lengths.mean, _interval(tally.moves)
        )
        self._order = playing_order(plan.without)
        #: In playing order.
        self.seats = [
            Difference(
                *(before.name, before.win_rate, after.win_rate),
                _interval(Counter({change: tally.wins[seat, change] for change in (-1, 0, 1)})),
            )
            for seat, before, after in zip(self._order, old.seats, new.seats, strict=True)
        ]

    @property
    def title(self) -> str:
        return f"{self.without.title}: what {', '.join(settings_of(self.changed))} changes"

    @property
    def subtitle(self) -> str:
        old, new = self.without, self.with_rule
        early = f" of {old.requested:,} (stopped early)" if old.games < old.requested else ""
        unfinished = (
            f"{old.unfinished:,} unfinished without the rule and {new.unfinished:,} with it"
        )
        return f"{old.games:,}{early} deals played both ways, {unfinished}, seed {old.seed}"

    def to_dict(self) -> dict[str, Any]:
        """The figures without the rule as plain JSON data, and the rest under ``compare``."""
        seats = zip(self._order, self.seats, strict=True)
        compare = {
            "rules": self.changed.copy(),
            "with": self.with_rule.to_dict(),
            "length": self.length.to_dict(),
            "seats": [{"seat": seat, **change.to_dict()} for seat, change in seats],
        }
        return self.without.to_dict() | {"compare": compare}


def _interval(changes: Counter[int]) -> tuple[float, float]:
    """For the mean of paired differences. Two more of size 1 keep a few zeros from being proof."""
    deals = max(changes.total(), 1)
    mean = sum(change * count for change, count in changes.items()) / deals
    squares = sum((change - mean) ** 2 * count for change, count in changes.items()) + 2
    reach = Z_95 * sqrt(squares / max(deals - 1, 1) / deals)
    return mean - reach, mean + reach
