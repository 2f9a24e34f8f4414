"""The games of a tournament. Each depends on the set-up and its own number, and nothing else."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random

from tresgatos.bots import Bot, new_bot
from tresgatos.games import new_game
from tresgatos.lab.bot_cache import CACHE
from tresgatos.lab.bot_process import BotProcess, Forfeit, Limits
from tresgatos.lab.entries import Entry
from tresgatos.lab.game_files import Keep, PlayedGame
from tresgatos.lab.own_seeds import own_seed
from tresgatos.lab.schedule import Schedule
from tresgatos.lab.turns import answer, play_out
from tresgatos.locales import Phrase
from tresgatos.setup import Rules

STAND_IN = "easy"


@dataclass
class Scores:
    """Counts only, so they add up the same however the deals were shared out."""

    games: int = 0
    unfinished: int = 0
    #: How many deals gave a table's entries these wins: by the table's number and the wins.
    deals: Counter[tuple[int, tuple[int, ...]]] = field(default_factory=Counter)
    forfeits: Counter[int] = field(default_factory=Counter)
    #: The forfeits that cost an entry its process.
    fatal: Counter[int] = field(default_factory=Counter)
    #: Each entry's first, with the number of its game.
    first_forfeits: dict[int, tuple[int, Forfeit]] = field(default_factory=dict)
    played: list[PlayedGame] = field(default_factory=list)
    seconds: float = 0.0

    def add(self, later: Scores) -> None:
        self.games += later.games
        self.unfinished += later.unfinished
        self.deals.update(later.deals)
        self.forfeits.update(later.forfeits)
        self.fatal.update(later.fatal)
        self.first_forfeits = later.first_forfeits | self.first_forfeits


@dataclass(frozen=True)
class Referee:
    game: str
    entries: tuple[Entry, ...]
    schedule: Schedule
    rules: Rules
    seed: str
    max_moves: int
    limits: Limits
    keep: Keep
    #: Tells this run's processes from another's, on a worker that serves both.
    run: str
    #: The number of the one game to play, if it is being repeated.
    only: int | None = None
    #: The entries that forfeit without being asked, and the kind of their first forfeit.
    withdrawn: dict[int, str] = field(default_factory=dict)

    has_own_bots = False  # None is ever loaded in a worker itself.

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self.entries]

    def play(self, numbers: range) -> Scores:
        """Play the deals with these numbers, each from every seat."""
        scores = Scores()
        with CACHE.used_for(self.run):
            began = time.perf_counter()
            for deal in numbers:
                self._play_deal(deal, scores)
            scores.seconds = time.perf_counter() - began
        return scores

    def _play_deal(self, deal: int, scores: Scores) -> None:
        table = self.schedule.table_of(deal)
        members = self.schedule.tables[table]
        players, order = len(members), list(members)
        if players > 2:  # It also matters who plays just before whom.
            chance = Random(f"{self.seed}:order:{deal}")
            order.sort(key=lambda _: chance.random())
        wins = dict.fromkeys(members, 0)
        for step in range(players):
            number = (deal - 1) * players + step + 1
            if self.only in (None, number):
                seating = order[players - step :] + order[: players - step]
                for entry in self._play_game(number, deal, seating, scores):
                    wins[entry] += 1
        scores.deals[table, tuple(wins.values())] += 1

    def _play_game(
        self, number: int, deal: int, seating: list[int], scores: Scores
    ) -> Iterable[int]:
        """Play one game, and return the entries that won it."""
        game = new_game(self.game, len(seating), seed=f"{self.seed}:{deal}", rules=self.rules)
        levels: dict[int, Bot] = {}
        processes: dict[int, BotProcess] = {}
        forfeits: dict[int, str] = {}

        def seat_level(seat: int, level: str) -> None:
            levels[seat] = new_bot(level, f"{self.seed}:bot:{number}:{seat}")

        def forfeit(seat: int, fault: Forfeit) -> None:
            entry, forfeits[seat] = seating[seat], fault.kind
            scores.forfeits[entry] += 1
            scores.fatal[entry] += fault.fatal
            scores.first_forfeits.setdefault(entry, (number, Forfeit(*fault.args)))
            seat_level(seat, STAND_IN)

        def ask(seat: int, may_decline: bool) -> object:
            view = game.view(seat)
            if seat not in levels:
                try:
                    return processes[seat].ask(view, may_decline)
                except Forfeit as fault:
                    forfeit(seat, fault)
            return answer(levels[seat], view, may_decline)

        def refuse(seat: int, move: str, cause: Phrase) -> None:
            assert seat not in levels, f"A built-in level chose {move}."
            forfeit(seat, Forfeit("illegal", f"It chose {move}. {cause}", processes[seat].place))

        for seat, index in enumerate(seating):
            entry = self.entries[index]
            if not entry.place:
                seat_level(seat, entry.level)
            elif index in self.withdrawn:
                forfeit(seat, Forfeit(self.withdrawn[index]))
            else:
                try:
                    heard = self.only is not None
                    processes[seat] = CACHE.process(entry, seat, game.players, self.limits, heard)
                    processes[seat].begin(own_seed(number, game.view(seat)))
                except Forfeit as fault:
                    forfeit(seat, fault)

        moves = play_out(game, ask, refuse, self.max_moves)
        scores.games += 1
        scores.unfinished += not game.over
        names = [self.entries[each].name for each in seating]
        scores.played += self.keep.of(game, moves, names, {"game": number, "deal": deal}, forfeits)
        return [seating[seat] for seat in game.winners if seat not in forfeits]
