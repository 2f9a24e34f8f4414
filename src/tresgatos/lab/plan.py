"""The games of a simulation. Each depends on the plan and its own number, and on nothing else."""

from __future__ import annotations

import random
import shlex
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from typing import Protocol

from tresgatos.engine import Game
from tresgatos.games import new_game
from tresgatos.lab.bot_specs import BotSpec, Chooser
from tresgatos.lab.errors import BotError, located
from tresgatos.lab.game_files import Keep, PlayedGame
from tresgatos.lab.own_seeds import RandomPerSeat, own_seed
from tresgatos.lab.thinking import asked
from tresgatos.lab.turns import answer, play_out
from tresgatos.locales import Phrase
from tresgatos.setup import Rules

_ONE_AT_A_TIME = threading.RLock()


@dataclass
class Tally:
    """Counts only, so they add up the same however the games were shared out."""

    unfinished: int = 0
    shared: int = 0
    wins_by_bot: Counter[int] = field(default_factory=Counter)
    wins_by_seat: Counter[int] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    seconds: float = field(default=0.0, compare=False)
    #: A batch's games, on their way to the files. A sum leaves them out.
    played: list[PlayedGame] = field(default_factory=list, compare=False)

    @property
    def games(self) -> int:
        return self.lengths.total()

    def __add__(self, other: Tally) -> Tally:
        counts = vars(self).keys() - {"played"}
        return Tally(**{name: getattr(self, name) + getattr(other, name) for name in counts})


@dataclass(frozen=True)
class Plan:
    """What is played, and by whom."""

    game: str
    bots: tuple[BotSpec, ...]
    rules: Rules
    seed: str
    max_moves: int
    keep: Keep = field(default_factory=Keep)

    @property
    def names(self) -> list[str]:
        return [bot.name for bot in self.bots]

    @property
    def has_own_bots(self) -> bool:
        return any(bot.own for bot in self.bots)

    def seating(self, number: int) -> list[int]:
        """Which of the bots has each seat in game *number*.

        Everyone moves one seat on after each game. After a full circle the order is drawn anew,
        since it also matters who plays just before whom.
        """
        players = len(self.bots)
        circle, step = divmod(number - 1, players)
        order = random.Random(f"{self.seed}:circle:{circle}").sample(range(players), players)
        return [order[(seat - step) % players] for seat in range(players)]

    def play(self, numbers: range) -> Tally:
        """Play the games with these numbers."""
        tally = Tally()
        with playing(tally):
            for number in numbers:
                self.play_game(number, tally, tally.played)
        return tally

    def play_game(
        self, number: int, tally: Tally, played: list[PlayedGame], side: str | None = None
    ) -> tuple[Game, int]:
        """Play and count one game, and return it with its length. *side* is a comparison's."""
        seating = self.seating(number)
        seated = [self.bots[each] for each in seating]
        game, moves = self._play_one(number, seated)
        tally.lengths[moves] += 1
        tally.unfinished += not game.over
        tally.shared += len(game.winners) > 1
        for seat in game.winners:
            tally.wins_by_seat[seat] += 1
            tally.wins_by_bot[seating[seat]] += 1
        labels: dict[str, str | int] = {"game": number, **({"house_rule": side} if side else {})}
        played += self.keep.of(game, moves, [bot.name for bot in seated], labels)
        return game, moves

    def _play_one(self, number: int, seated: list[BotSpec]) -> tuple[Game, int]:
        seed = f"{self.seed}:{number}"
        game = new_game(self.game, len(seated), seed=seed, rules=self.rules)
        bots: dict[int, Chooser] = {}
        seeds: dict[int, str] = {}
        random_module = RandomPerSeat()
        askings = [(number, bot.name, threading.get_ident()) for bot in seated]

        def ask(seat: int, may_decline: bool) -> object:
            view, own = game.view(seat), seated[seat].own
            if seat not in seeds:
                seeds[seat] = own_seed(number, view) if own else f"{seed}:{seat}"
            if own:
                random_module.switch_to(seat, seeds[seat])
            asked[0] = askings[seat]
            try:
                if seat not in bots:
                    bots[seat] = seated[seat].make(seeds[seat])
                move = answer(bots[seat], view, may_decline)
            except (Exception, SystemExit) as error:
                asked[0] = None
                raise self._bot_error(
                    "raised", seated[seat], number, cause=located(error)
                ) from error
            asked[0] = None
            return move

        def refuse(seat: int, move: str, cause: Phrase) -> None:
            raise self._bot_error("illegal", seated[seat], number, move=move, cause=cause.to_dict())

        return game, play_out(game, ask, refuse, self.max_moves)

    def _bot_error(self, code: str, bot: BotSpec, number: int, **values: object) -> BotError:
        return BotError(code, bot=bot.name, seed=shlex.quote(self.seed), number=number, **values)


class Timed(Protocol):
    """What a batch of games comes to."""

    seconds: float


@contextmanager
def playing(tally: Timed) -> Iterator[None]:
    """Times a batch, whose bots may use the ``random`` module and may print, to stderr.

    Both belong to the whole process, so the threads of a Dask worker take turns. Python would run
    only one of them at a time anyway. Dask itself draws on ``random`` too, so there only a bot
    that keeps to its own seed repeats exactly.
    """
    with _ONE_AT_A_TIME, redirect_stdout(sys.stderr):
        state, began = random.getstate(), time.perf_counter()
        try:
            yield
            tally.seconds = time.perf_counter() - began
        finally:
            random.setstate(state)
