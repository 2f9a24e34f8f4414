"""The figures of a simulation: win rates with their intervals, and the lengths of games."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass
from itertools import accumulate
from math import sqrt
from statistics import NormalDist
from typing import Any

from tresgatos.games import GAMES, new_game
from tresgatos.lab.plan import Plan, Tally
from tresgatos.locales import language
from tresgatos.setup import Rules

Z_95 = NormalDist().inv_cdf(0.975)
PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th")


@dataclass(frozen=True)
class Score:
    """The wins of one bot or one seat."""

    name: str
    wins: int
    games: int

    @property
    def win_rate(self) -> float:
        return self.wins / self.games if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.games)

    def to_dict(self) -> dict[str, Any]:
        return {"wins": self.wins, "win_rate": self.win_rate, "interval": list(self.interval)}


@dataclass(frozen=True)
class Lengths:
    """How many games took each number of moves. An unfinished game counts at the move limit."""

    counts: dict[int, int]

    @property
    def mean(self) -> float:
        games = sum(self.counts.values())
        return sum(moves * count for moves, count in self.counts.items()) / max(games, 1)

    def percentile(self, percent: int) -> int:
        """The fewest moves within which *percent* of the games ended."""
        if not self.counts:
            return 0
        so_far = list(accumulate(self.counts.values()))
        return list(self.counts)[bisect_left(so_far, so_far[-1] * percent / 100)]

    def to_dict(self) -> dict[str, Any]:
        marks = {"min": 0, "p5": 5, "median": 50, "p95": 95, "max": 100}
        return {
            "mean": self.mean,
            **{name: self.percentile(percent) for name, percent in marks.items()},
            "counts": {str(moves): count for moves, count in self.counts.items()},
        }


class Stats:
    """The figures alone, for the tables and the plot to show."""

    def __init__(self, plan: Plan, numbers: range, tally: Tally) -> None:
        self.game = plan.game
        self.rules = plan.rules
        self.seed = plan.seed
        self.max_moves = plan.max_moves
        self.start = numbers.start
        self.requested = len(numbers)
        self.games = tally.games
        self.unfinished = tally.unfinished
        self.shared = tally.shared
        self.lengths = Lengths(dict(sorted(tally.lengths.items())))
        #: As they were listed.
        self.bots = [
            Score(spec.name, tally.wins_by_bot[place], self.games)
            for place, spec in enumerate(plan.bots)
        ]
        self._playing_order = playing_order(plan)
        #: In playing order, so the first player's is first and the dealer's last.
        self.seats = [
            Score(name, tally.wins_by_seat[seat], self.games)
            for name, seat in zip(PLACES, self._playing_order, strict=False)
        ]

    @property
    def title(self) -> str:
        """The game, its players and any house rules that were changed."""
        return title_of(self.game, self.rules, f"{len(self.bots)} players")

    @property
    def subtitle(self) -> str:
        """How many games the figures rest on, and how they ended."""
        games = f"{self.games:,} game{'' if self.games == 1 else 's'}"
        if self.games < self.requested:
            games += f" of {self.requested:,} (stopped early)"
        limit = f" at {self.max_moves:,} moves" if self.unfinished else ""
        shared = f", {self.shared:,} with a shared win" if self.shared else ""
        return f"{games}, {self.unfinished:,} unfinished{limit}{shared}, seed {self.seed}"

    def to_dict(self) -> dict[str, Any]:
        """The figures as plain JSON data."""
        return {
            "game": self.game,
            "rules": self.rules.copy(),
            "seed": self.seed,
            "start": self.start,
            "max_moves": self.max_moves,
            "requested": self.requested,
            "games": self.games,
            "unfinished": self.unfinished,
            "shared": self.shared,
            "bots": [{"level": bot.name, **bot.to_dict()} for bot in self.bots],
            "seats": [
                {"seat": seat, **score.to_dict()}
                for seat, score in zip(self._playing_order, self.seats, strict=True)
            ],
            "lengths": self.lengths.to_dict(),
        }


def wilson(wins: float, games: float) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate, which holds up near 0 and 1 too."""
    weight = games + Z_95**2
    middle = (wins + Z_95**2 / 2) / weight
    reach = Z_95 * sqrt(wins * (1 - (wins / games if games else 0)) + Z_95**2 / 4) / weight
    return middle - reach if wins else 0.0, middle + reach if wins < games else 1.0


def title_of(game: str, rules: Rules, *facts: str) -> str:
    name = language("en").say(f"game.{game}")
    return ", ".join([name, *facts, *settings_of(GAMES[game].changed(rules))])


def settings_of(rules: Rules) -> list[str]:
    """House rules as ``--rule`` takes them."""
    return [f"{name}={value}".lower() for name, value in rules.items()]


def playing_order(plan: Plan) -> list[int]:
    """Play goes round as the deal does."""
    game = new_game(plan.game, len(plan.bots), seed=0, rules=plan.rules)
    return [event.seat for event in game.view(None).events if event.kind == "dealt"]
