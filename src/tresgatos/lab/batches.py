"""Sharing out numbered games in batches, wherever they are played."""

from __future__ import annotations

import secrets
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager

from tresgatos.errors import SetupError
from tresgatos.lab.errors import check_count
from tresgatos.lab.runners import MAX_WORKERS, Job, Runner, T, cores, local_runner
from tresgatos.setup import check_seed

MAX_MOVES = 10_000
MAX_SEED = 1000  # Less than a game allows, since each game's seed is made from it.
# Long enough to outweigh the cost of handing a batch out, short enough for a lively progress bar.
BATCH_SECONDS = 0.25
BATCHES_AHEAD = 4


def run_seed(seed: int | str | None) -> str:
    # Too many seeds for a bot to search for the one that deals its hand.
    seed = check_seed(secrets.randbits(80) if seed is None else seed)
    if len(seed.encode()) > MAX_SEED:
        raise SetupError("seed", most=MAX_SEED)
    return seed


def open_runner(
    job: Job[T], size: int, workers: int | None, scheduler: str | None
) -> AbstractContextManager[Runner]:
    if workers is not None:
        workers = check_count("workers", workers, MAX_WORKERS)
    if scheduler is None:
        return local_runner(job, min(workers or cores(), size))
    from tresgatos.lab.cluster import cluster_runner

    return cluster_runner(scheduler)


def run_batches(job: Job[T], numbers: range, runner: Runner) -> Iterator[T]:
    """The tallies of batch after batch, with only a few under way, so that memory stays flat.

    They are taken in order. So a run that stops early holds exactly its first games, not the
    quickest ones, and the failure that is reported is always the first.
    """
    under_way: deque[tuple[int, Callable[[], T]]] = deque()
    start = runner.starter(job)
    size = 1
    while numbers or under_way:
        while numbers and len(under_way) < BATCHES_AHEAD * (workers := runner.size()):
            batch = numbers[: max(1, min(size, len(numbers) // workers))]
            under_way.append((len(batch), start(batch)))
            numbers = numbers[len(batch) :]
        played, wait = under_way.popleft()
        tally = wait()
        yield tally
        # A game takes from microseconds to seconds, and one quick game proves little.
        size = min(int(played * BATCH_SECONDS / max(tally.seconds, 1e-6)), 8 * played)
