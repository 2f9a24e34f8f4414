"""Running a tournament: checking what was asked, sharing out the deals and ranking the bots."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from os import PathLike

from tresgatos.games import describe
from tresgatos.lab.batches import MAX_MOVES, open_runner, run_batches, run_seed
from tresgatos.lab.bot_cache import CACHE
from tresgatos.lab.bot_process import MEMORY, MOVE_TIME, check_limits
from tresgatos.lab.entries import read_entries
from tresgatos.lab.errors import Interrupted, LabError, check_count
from tresgatos.lab.game_files import GameFiles
from tresgatos.lab.referee import Referee, Scores
from tresgatos.lab.results import TournamentResults
from tresgatos.lab.schedule import Schedule

DEALS = 100


def tournament(
    game: str,
    bots: Sequence[str],
    deals: int = DEALS,
    *,
    players: int = 2,
    seed: int | str | None = None,
    rules: Mapping[str, int] | None = None,
    move_time: float = MOVE_TIME,
    memory: int = MEMORY,
    workers: int | None = None,
    scheduler: str | None = None,
    max_moves: int = MAX_MOVES,
    only: int | None = None,
    csv: str | PathLike[str] | None = None,
    records: str | PathLike[str] | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> TournamentResults:
    """Rank *bots* at tables of *players*. Each table plays *deals* deals from every seat.

    A bot is a level, ``module:Class``, a Python file or a folder of such files. One that fails, or
    takes more than *move_time* seconds or *memory* MiB, forfeits that game. *only* is the number
    of one game to repeat. *progress* is called with the games played and the games in all.

    Raises ``Interrupted`` on Ctrl-C, and ``LabError`` or ``SetupError`` for what can't be done as
    asked.
    """
    description = describe(game)
    all_rules = description.check_rules(rules)
    players = description.check_players(players, all_rules)
    entries = read_entries(bots)
    if len(entries) < players:
        raise LabError("few-entries", players=players, value=len(entries))
    schedule = Schedule(len(entries), players, check_count("deals", deals))
    games = len(schedule.numbers) * players
    stages = [schedule.numbers[: schedule.opening], schedule.numbers[schedule.opening :]]
    if only is not None:
        only = check_count("only", only, games)
        deal = (only - 1) // players + 1
        games, stages = 1, [range(deal, deal + 1)]
    elif not any(entry.place for entry in entries):
        stages = [schedule.numbers]
    files = GameFiles(csv, records)
    referee = Referee(
        *(game, entries, schedule, all_rules, run_seed(seed), check_count("max-moves", max_moves)),
        *(check_limits(move_time, memory), files.keep, secrets.token_hex(8), only),
    )

    total = Scores()
    size = sum(map(len, stages))
    try:
        with files, closing(CACHE), open_runner(referee, size, workers, scheduler) as runner:
            for numbers in filter(None, stages):
                referee = replace(referee, withdrawn=_hopeless(total, len(entries), players))
                for scores in run_batches(referee, numbers, runner):
                    files.write(scores.played)
                    total.add(scores)
                    if progress:
                        progress(total.games, games)
    except KeyboardInterrupt:
        raise Interrupted(TournamentResults(referee, total)) from None
    except LabError as error:
        error.results = TournamentResults(referee, total) if total.games else None
        raise
    return TournamentResults(referee, total)


def _hopeless(opening: Scores, entries: int, players: int) -> dict[int, str]:
    """The entries that lost their process in every game of the opening deals.

    A bot that loops for ever would otherwise cost the time limit in each of its games.
    """
    games_each = opening.games * players // entries
    return {
        entry: fault.kind
        for entry, (_, fault) in opening.first_forfeits.items()
        if opening.fatal[entry] == games_each
    }
