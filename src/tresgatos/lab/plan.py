"""The games of a simulation. Each depends on the plan and its own number, and on nothing else."""

from __future__ import annotations

import random
import shlex
import sys
import threading
import time
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from tresgatos.bots import Bot
from tresgatos.engine import Game
from tresgatos.errors import IllegalMove, UnreadableMove, quoted
from tresgatos.games import new_game
from tresgatos.lab.bot_specs import BotSpec, Chooser
from tresgatos.lab.errors import BotError, summary
from tresgatos.lab.own_seeds import RandomPerSeat, own_seed
from tresgatos.locales import Phrase
from tresgatos.moves import Move
from tresgatos.setup import Rules

_ONE_AT_A_TIME = threading.RLock()
_SILENCE = object()


@dataclass
class Tally:
    """Counts only, so they add up the same however the games were shared out."""

    unfinished: int = 0
    shared: int = 0
    wins_by_bot: Counter[int] = field(default_factory=Counter)
    wins_by_seat: Counter[int] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    seconds: float = field(default=0.0, compare=False)

    @property
    def games(self) -> int:
        return self.lengths.total()

    def __add__(self, other: Tally) -> Tally:
        return Tally(**{name: mine + getattr(other, name) for name, mine in vars(self).items()})


@dataclass(frozen=True)
class Plan:
    """What is played, and by whom."""

    game: str
    bots: tuple[BotSpec, ...]
    rules: Rules
    seed: str
    max_moves: int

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
        with _isolated_globals():
            began = time.perf_counter()
            for number in numbers:
                seating = self.seating(number)
                game, moves = self._play_one(number, [self.bots[each] for each in seating])
                tally.lengths[moves] += 1
                tally.unfinished += not game.over
                tally.shared += len(game.winners) > 1
                for seat in game.winners:
                    tally.wins_by_seat[seat] += 1
                    tally.wins_by_bot[seating[seat]] += 1
            tally.seconds = time.perf_counter() - began
        return tally

    def _play_one(self, number: int, seated: list[BotSpec]) -> tuple[Game, int]:
        seed = f"{self.seed}:{number}"
        game = new_game(self.game, len(seated), seed=seed, rules=self.rules)
        bots: dict[int, Chooser] = {}
        seeds: dict[int, str] = {}
        random_module = RandomPerSeat()
        anyone = bool(game.setup.description.out_of_turn_rules(self.rules))

        def ask(seat: int) -> object:
            view, own = game.view(seat), seated[seat].own
            if seat not in seeds:
                seeds[seat] = own_seed(number, view) if own else f"{seed}:{seat}"
            if own:
                random_module.switch_to(seat, seeds[seat])
            try:
                if seat not in bots:
                    bots[seat] = seated[seat].make(seeds[seat])
                bot = bots[seat]
                may_decline = anyone and seat != view.turn and hasattr(bot, "speaks_up")
                if may_decline and not cast(Bot, bot).speaks_up(view):
                    return _SILENCE
                return bot.choose(view)
            except (Exception, SystemExit) as error:
                raise self._bot_error(
                    "raised", seated[seat], number, cause=_located(error)
                ) from error

        moves, last = 0, game.turn or 0
        while not game.over and moves < self.max_moves:
            for seat in _asking_order(game, last, anyone):
                if (move := ask(seat)) is not _SILENCE:
                    break
            if cause := _try(game, seat, move):
                chosen = quoted(str(move) if isinstance(move, Move) else move)
                raise self._bot_error(
                    "illegal", seated[seat], number, move=chosen, cause=cause.to_dict()
                )
            moves, last = moves + 1, seat
        return game, moves

    def _bot_error(self, code: str, bot: BotSpec, number: int, **values: object) -> BotError:
        return BotError(code, bot=bot.name, seed=shlex.quote(self.seed), number=number, **values)


def _asking_order(game: Game, last: int, anyone: bool) -> list[int]:
    """Who is asked for the next move, after a move by *last*. The first to make one has it.

    A bot that can still act goes on, out of turn: that is its "Last card!". Where *anyone* may cut
    in, so do the others, clockwise. The seat on turn comes last.
    """
    turn = game.turn
    assert turn is not None
    if not anyone:
        return [last if game.legal_moves(last) else turn]
    seats = [(last + step) % game.players for step in range(game.players)]
    return [seat for seat in seats if seat != turn and game.legal_moves(seat)] + [turn]


def _try(game: Game, seat: int, move: object) -> Phrase | None:
    """Play whatever a bot returned, or say why not."""
    if not isinstance(move, Move | str):
        return Phrase("lab.bot.no-move", {})
    try:
        game.play(seat, move)
    except (IllegalMove, UnreadableMove) as error:
        return error.phrase
    return None


def _located(error: BaseException) -> str:
    """The error and the bot's own last line before it, in place of a traceback."""
    frames = traceback.extract_tb(error.__traceback__)
    frames[:] = [frame for frame in frames if Path(frame.filename).parent != Path(__file__).parent]
    if not frames:
        return summary(error)
    last = [frame for frame in frames if frame.filename == frames[0].filename][-1]
    return f"{summary(error)} ({Path(last.filename).name}, line {last.lineno})"


@contextmanager
def _isolated_globals() -> Iterator[None]:
    """Bots may use the ``random`` module, which each game seeds, and may print, to stderr.

    Both belong to the whole process, so the threads of a Dask worker take turns. Python would run
    only one of them at a time anyway. Dask itself draws on ``random`` too, so there only a bot
    that keeps to its own seed repeats exactly.
    """
    with _ONE_AT_A_TIME, redirect_stdout(sys.stderr):
        state = random.getstate()
        try:
            yield
        finally:
            random.setstate(state)
