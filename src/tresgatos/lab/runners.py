"""Where the games are played on this machine: in this process, or in one process a core."""

from __future__ import annotations

import pickle
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial
from io import BytesIO
from pathlib import Path
from sysconfig import get_python_version
from types import CodeType
from typing import Protocol

from tresgatos.lab.bot_specs import add_to_path
from tresgatos.lab.errors import LabError, summary
from tresgatos.lab.plan import Plan, Tally
from tresgatos.process_pool import ProcessPool, WorkerDied

MAX_WORKERS = 1024


class Runner(Protocol):
    def size(self) -> int:
        """How many batches can be played at once."""

    def start(self, numbers: range) -> Callable[[], Tally]:
        """Hand out a batch of games, and return a function that waits for its tally."""


class InProcessRunner:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan

    def size(self) -> int:
        return 1

    def start(self, numbers: range) -> Callable[[], Tally]:
        return partial(self._plan.play, numbers)


class PoolRunner:
    def __init__(self, plan: Plan, pool: ProcessPool, workers: int) -> None:
        self._plan = PickledPlan(plan)
        self._pool = pool
        self._workers = workers

    def size(self) -> int:
        return self._workers

    def start(self, numbers: range) -> Callable[[], Tally]:
        return self._pool.submit(self._plan.play, numbers).result


class PickledPlan:
    """A plan on its way to another process.

    It is unpickled inside the task, so a bot that can't be loaded there is an error to report, and
    not the end of a worker or a scheduler.
    """

    def __init__(self, plan: Plan) -> None:
        import cloudpickle  # type: ignore[import-untyped, unused-ignore]

        self._folder = str(Path.cwd()) if plan.has_own_bots else None
        #: The version of Python that workers need, if the plan holds bytecode. That crashes others.
        self._python: str | None = None

        def notice_code(value: object) -> None:
            if isinstance(value, CodeType):
                self._python = get_python_version()

        class Pickler(cloudpickle.Pickler):  # type: ignore[misc, unused-ignore]
            persistent_id = staticmethod(notice_code)

        pickled = BytesIO()
        try:
            Pickler(pickled).dump(plan)
        except Exception as error:
            raise LabError("bot-travel", cause=summary(error)) from error
        self._pickled = pickled.getvalue()

    def play(self, numbers: range) -> Tally:
        if self._python not in (None, get_python_version()):
            raise LabError("worker-python", ours=self._python, theirs=get_python_version())
        if self._folder:
            add_to_path(Path(self._folder))
        try:
            with redirect_stdout(sys.stderr):
                plan: Plan = pickle.loads(self._pickled)
        except Exception as error:
            raise LabError("bot-travel", cause=summary(error)) from error
        return plan.play(numbers)


def cores() -> int:
    """The cores that this process may use, also inside a container."""
    from loky import cpu_count  # type: ignore[import-untyped, unused-ignore]

    return min(int(cpu_count()), MAX_WORKERS)


@contextmanager
def local_runner(plan: Plan, workers: int) -> Iterator[Runner]:
    if workers == 1:
        yield InProcessRunner(plan)
        return
    try:
        with ProcessPool(workers) as pool:
            yield PoolRunner(plan, pool, workers)
    except WorkerDied as error:
        bots = list(dict.fromkeys(bot.name for bot in plan.bots))
        raise LabError("worker-died", bots=bots, seed=shlex.quote(plan.seed)) from error
