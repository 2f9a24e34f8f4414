"""Running a simulation: checking what was asked, sharing out the games and adding them up."""

from __future__ import annotations

import secrets
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager

from tresgatos.errors import SetupError, quoted
from tresgatos.games import describe
from tresgatos.lab.bot_specs import BotClass, bot_specs
from tresgatos.lab.errors import LabError, check_count
from tresgatos.lab.plan import Plan, Tally
from tresgatos.lab.results import Results
from tresgatos.lab.runners import MAX_WORKERS, Runner, cores, local_runner
from tresgatos.setup import check_seed

MAX_MOVES = 10_000
MAX_GAMES = 10**12
MAX_SEED = 1000  # Less than a game allows, since each game's seed is made from it.
# Long enough to outweigh the cost of handing a batch out, short enough for a lively progress bar.
BATCH_SECONDS = 0.25
BATCHES_AHEAD = 4


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a simulation. ``results`` holds the games so far."""

    def __init__(self, results: Results) -> None:
        super().__init__()
        self.results = results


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
    progress: Callable[[Results], object] | None = None,
) -> Results:
    """Play *games* rounds of *game* between *bots*, one for each player, with seats rotated.

    A bot is a level, a class with a method ``choose(view)``, or such a class named as
    ``module:Class``. The games, numbered from *start*, are played by *workers* processes (by
    default one a core) or by the Dask cluster at *scheduler*; the same *seed* gives the same
    figures either way. *progress* is called a few times a second with the results so far.

    Raises ``BotError`` if a bot fails, ``Interrupted`` on Ctrl-C, and ``LabError`` or
    ``SetupError`` for what can't be done as asked.
    """
    description = describe(game)
    all_rules = description.check_rules(rules)
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        raise LabError("bots", value=quoted(bots))
    description.check_players(len(bots), all_rules)
    games = check_count("games", games, MAX_GAMES)
    start = check_count("start", start, MAX_GAMES)
    max_moves = check_count("max-moves", max_moves)
    if workers is not None:
        workers = check_count("workers", workers, MAX_WORKERS)
    # Too many seeds for a bot to search for the one that deals its hand.
    seed = check_seed(secrets.randbits(80) if seed is None else seed)
    if len(seed.encode()) > MAX_SEED:
        raise SetupError("seed", most=MAX_SEED)
    plan = Plan(game, bot_specs(bots), all_rules, seed, max_moves)

    numbers = range(start, start + games)
    total = Tally()
    try:
        with _runner(plan, games, workers, scheduler) as runner:
            for tally in _run_batches(numbers, runner):
                total += tally
                if progress:
                    progress(Results(plan, numbers, total))
    except KeyboardInterrupt:
        raise Interrupted(Results(plan, numbers, total)) from None
    return Results(plan, numbers, total)


def _runner(
    plan: Plan, games: int, workers: int | None, scheduler: str | None
) -> AbstractContextManager[Runner]:
    if scheduler is None:
        return local_runner(plan, min(workers or cores(), games))
    from tresgatos.lab.cluster import cluster_runner

    return cluster_runner(plan, scheduler)


def _run_batches(numbers: range, runner: Runner) -> Iterator[Tally]:
    """The tallies of batch after batch, with only a few under way, so that memory stays flat.

    They are taken in order. So a run that stops early holds exactly its first games, not the
    quickest ones, and the failure that is reported is always the first.
    """
    under_way: deque[Callable[[], Tally]] = deque()
    size = 1
    while numbers or under_way:
        while numbers and len(under_way) < BATCHES_AHEAD * (workers := runner.size()):
            batch = numbers[: max(1, min(size, len(numbers) // workers))]
            under_way.append(runner.start(batch))
            numbers = numbers[len(batch) :]
        tally = under_way.popleft()()
        yield tally
        # A game takes from microseconds to seconds, and one quick game proves little.
        fitting = tally.games * BATCH_SECONDS / max(tally.seconds, 1e-6)
        size = min(int(fitting), 8 * tally.games)
