"""Running a simulation: checking what was asked, sharing out the games and adding them up."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from os import PathLike
from typing import Any, TypeVar

from tresgatos.errors import SetupError, quoted
from tresgatos.games import describe
from tresgatos.lab.batches import MAX_MOVES, open_runner, run_batches, run_seed
from tresgatos.lab.bot_specs import BotClass, bot_specs
from tresgatos.lab.comparison import PairPlan, PairTally
from tresgatos.lab.errors import BotError, Interrupted, LabError, check_count
from tresgatos.lab.game_files import GameFiles
from tresgatos.lab.plan import Plan, Tally
from tresgatos.lab.results import Comparison, Results
from tresgatos.lab.runners import Job, Runner
from tresgatos.locales import Phrase

MAX_GAMES = 10**12

Counts = TypeVar("Counts", Tally, PairTally)
Figures = TypeVar("Figures")


def simulate(
    game: str,
    bots: Sequence[str | BotClass],
    games: int = 1000,
    *,
    seed: int | str | None = None,
    rules: Mapping[str, int] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    max_moves: int = MAX_MOVES,
    start: int = 1,
    csv: str | PathLike[str] | None = None,
    records: str | PathLike[str] | None = None,
    progress: Callable[[Results], object] | None = None,
) -> Results:
    """Play *games* rounds of *game* between *bots*, one for each player, with seats rotated.

    A bot is a level, a class with a method ``choose(view)``, or such a class named as
    ``module:Class`` or by its file. The games, numbered from *start*, are played by *workers*
    processes (by default one a core) or by the Dask cluster at *scheduler*; the same *seed* gives
    the same figures either way.

    *progress* is called a few times a second with the results so far.
    Each game is written as a row of the file *csv* and as a record in the folder *records*.

    Raises ``BotError`` if a bot fails, ``Interrupted`` on Ctrl-C, and ``LabError`` or
    ``SetupError`` for what can't be done as asked.
    """
    files, numbers = GameFiles(csv, records), _numbers(start, games)
    plan = _plan(game, bots, rules, seed, max_moves, files)
    figures = partial(Results, plan, numbers)
    return _run(plan, numbers, Tally(), figures, files, workers, scheduler, progress)


def compare(
    game: str,
    bots: Sequence[str | BotClass],
    changes: Mapping[str, int],
    games: int = 1000,
    *,
    seed: int | str | None = None,
    rules: Mapping[str, int] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    max_moves: int = MAX_MOVES,
    start: int = 1,
    csv: str | PathLike[str] | None = None,
    records: str | PathLike[str] | None = None,
    progress: Callable[[Comparison], object] | None = None,
) -> Comparison:
    """Play the games of :func:`simulate` twice: under *rules*, and with *changes* on top."""
    files, numbers = GameFiles(csv, records), _numbers(start, games)
    without = _plan(game, bots, rules, seed, max_moves, files)
    description = describe(game)
    if not isinstance(changes, Mapping):
        raise SetupError("rules", value=quoted(changes))
    changed = description.check_rules({**without.rules, **changes})
    description.check_players(len(bots), changed)
    if changed == without.rules:
        raise LabError("same-rules")
    plan = PairPlan(without, replace(without, rules=changed))
    figures = partial(Comparison, plan, numbers)
    return _run(plan, numbers, PairTally(), figures, files, workers, scheduler, progress)


def _numbers(start: int, games: int) -> range:
    games, start = check_count("games", games, MAX_GAMES), check_count("start", start, MAX_GAMES)
    return range(start, start + games)


def _plan(
    game: str,
    bots: Sequence[str | BotClass],
    rules: Mapping[str, int] | None,
    seed: int | str | None,
    max_moves: int,
    files: GameFiles,
) -> Plan:
    description = describe(game)
    all_rules = description.check_rules(rules)
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        raise LabError("bots", value=quoted(bots))
    description.check_players(len(bots), all_rules)
    max_moves, seed = check_count("max-moves", max_moves), run_seed(seed)
    return Plan(game, bot_specs(bots), all_rules, seed, max_moves, files.keep)


def _run(
    plan: Job[Counts],
    numbers: range,
    total: Counts,
    figures: Callable[[Counts], Figures],
    files: GameFiles,
    workers: int | None,
    scheduler: str | None,
    progress: Callable[[Figures], object] | None,
) -> Figures:
    begun, thinking = False, None
    try:
        with files, open_runner(plan, len(numbers), workers, scheduler) as runner:
            try:
                for tally in run_batches(plan, numbers, runner):
                    files.write(tally.played)
                    begun, total = True, total + tally
                    if progress:
                        progress(figures(total))
            except KeyboardInterrupt:
                thinking = _who_was_thinking(runner, plan)
                raise
    except KeyboardInterrupt:
        raise Interrupted(figures(total), thinking) from None
    except LabError as error:
        # Hours of play outlive a lost cluster. A failed bot's figures are worth nothing.
        if begun and not isinstance(error, BotError):
            error.results = figures(total)
        raise
    return figures(total)


def _who_was_thinking(runner: Runner, plan: Job[Any]) -> str | None:
    """The bot of the earliest game, which is the one that holds the run up."""
    found = min(filter(None, runner.thinking()), default=None)
    if found is None:
        return None
    bot = f"{found.bot} ({found.place})" if found.place else found.bot
    values = {"bot": bot, "number": found.number, "seed": shlex.quote(plan.seed)}
    return str(Phrase("lab.bot.thinking", values))
