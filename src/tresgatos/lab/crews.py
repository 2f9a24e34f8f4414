"""Who plays the games on this machine: this process, or one process a core."""

from __future__ import annotations

import os
import pickle
import shlex
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager, redirect_stdout
from functools import partial
from multiprocessing import resource_tracker
from pathlib import Path
from typing import Protocol

from tresgatos.lab.entrants import look_in
from tresgatos.lab.errors import LabError, summary
from tresgatos.lab.plan import Plan, Tally

# Windows can't wait on more processes than this.
MAX_WORKERS = 60 if sys.platform == "win32" else 1024
# On Windows, workers whose parent was killed leave once they have been idle this long.
IDLE_SECONDS = 30


class Crew(Protocol):
    def size(self) -> int:
        """How many batches can be played at once."""

    def start(self, numbers: range) -> Callable[[], Tally]:
        """Hand out a batch of games, and return a function that waits for its tally."""


class Alone:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan

    def size(self) -> int:
        return 1

    def start(self, numbers: range) -> Callable[[], Tally]:
        return partial(self._plan.play, numbers)


class Pool:
    """Loky's processes, which unlike the standard ones work from any script or notebook."""

    def __init__(self, plan: Plan, workers: int) -> None:
        from loky import ProcessPoolExecutor  # type: ignore[import-untyped, unused-ignore]

        self._parcel = Parcel(plan)
        self._workers = workers
        self.executor = ProcessPoolExecutor(
            workers,
            timeout=IDLE_SECONDS,
            initializer=_prepare_worker,
            initargs=(os.getpid(),),
            env={"PYTHONFAULTHANDLER": ""},  # A crash is told in a sentence, without a dump.
        )

    def size(self) -> int:
        return self._workers

    def start(self, numbers: range) -> Callable[[], Tally]:
        with _ctrl_c_held_back():  # Workers start here, and must not hear it while they do.
            wait: Callable[[], Tally] = self.executor.submit(self._parcel.play, numbers).result
        return wait


def _prepare_worker(parent: int) -> None:
    """Leave Ctrl-C to the parent, and don't outlive it."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    with ExitStack() as stack:
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # Starting it later would let Ctrl-C through again.
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


class Parcel:
    """A plan packed for another process.

    It is opened inside the task, so a bot that can't be loaded there is an error to report, and
    not the end of a worker or a scheduler.
    """

    def __init__(self, plan: Plan) -> None:
        import cloudpickle  # type: ignore[import-untyped, unused-ignore]

        self._folder = Path.cwd() if any(entrant.own for entrant in plan.entrants) else None
        try:
            self._packed: bytes = cloudpickle.dumps(plan)
        except Exception as error:
            raise LabError("bot-travel", cause=summary(error)) from error

    def play(self, numbers: range) -> Tally:
        if self._folder:
            look_in(self._folder)
        try:
            with redirect_stdout(sys.stderr):
                plan: Plan = pickle.loads(self._packed)
        except Exception as error:
            raise LabError("bot-travel", cause=summary(error)) from error
        return plan.play(numbers)


def cores() -> int:
    """The cores that this process may use, also inside a container."""
    from loky import cpu_count

    return min(int(cpu_count()), MAX_WORKERS)


@contextmanager
def local_crew(plan: Plan, workers: int) -> Iterator[Crew]:
    if workers == 1:
        yield Alone(plan)
        return
    pool = Pool(plan, workers)
    try:
        yield pool
    except BrokenExecutor as error:
        bots = list(dict.fromkeys(entrant.name for entrant in plan.entrants))
        raise LabError("worker-died", bots=bots, seed=shlex.quote(plan.seed)) from error
    except BaseException:
        pool.executor.shutdown(kill_workers=True)  # A bot may be thinking for ever.
        raise
    finally:
        pool.executor.shutdown()
