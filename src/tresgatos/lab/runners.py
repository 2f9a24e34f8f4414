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
from typing import Generic, Protocol, TypeVar

from tresgatos.lab.bot_specs import add_to_path
from tresgatos.lab.errors import LabError, summary
from tresgatos.lab.plan import Timed
from tresgatos.lab.thinking import Thinking, asked, thinking
from tresgatos.process_pool import ProcessPool, WorkerDied

MAX_WORKERS = 1024


T = TypeVar("T", bound=Timed, covariant=True)
#: Hands out a batch of games, and returns a function that waits for its tally.
Starter = Callable[[range], Callable[[], T]]


class Job(Protocol[T]):
    """Numbered games that can be played anywhere, in any order."""

    @property
    def has_own_bots(self) -> bool: ...
    @property
    def names(self) -> list[str]: ...
    @property
    def seed(self) -> str: ...
    def play(self, numbers: range) -> T: ...


class Runner(Protocol):
    def size(self) -> int:
        """How many batches can be played at once."""

    def starter(self, job: Job[T]) -> Starter[T]: ...

    def thinking(self) -> list[Thinking | None]:
        """Once the run is interrupted: the bot that each worker was waiting for."""


class InProcessRunner:
    def size(self) -> int:
        return 1

    def starter(self, job: Job[T]) -> Starter[T]:
        return lambda numbers: partial(job.play, numbers)

    def thinking(self) -> list[Thinking | None]:
        found, asked[0] = thinking(), None
        return [found]


class PoolRunner:
    def __init__(self, pool: ProcessPool, workers: int) -> None:
        self._pool = pool
        self._workers = workers

    def size(self) -> int:
        return self._workers

    def starter(self, job: Job[T]) -> Starter[T]:
        pickled = PickledPlan(job)
        return lambda numbers: self._pool.submit(pickled.play, numbers).result

    def thinking(self) -> list[Thinking | None]:
        return self._pool.last_words(thinking)


class PickledPlan(Generic[T]):
    """A plan on its way to another process.

    It is unpickled inside the task, so a bot that can't be loaded there is an error to report, and
    not the end of a worker or a scheduler.
    """

    def __init__(self, plan: Job[T]) -> None:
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

    def play(self, numbers: range) -> T:
        if self._python not in (None, get_python_version()):
            raise LabError("worker-python", ours=self._python, theirs=get_python_version())
        if self._folder:
            add_to_path(Path(self._folder))
        try:
            with redirect_stdout(sys.stderr):
                plan: Job[T] = pickle.loads(self._pickled)
        except Exception as error:
            raise LabError("bot-travel", cause=summary(error)) from error
        return plan.play(numbers)


def cores() -> int:
    """The cores that this process may use, also inside a container."""
    from loky import cpu_count  # type: ignore[import-untyped, unused-ignore]

    return min(int(cpu_count()), MAX_WORKERS)


@contextmanager
def local_runner(plan: Job[T], workers: int) -> Iterator[Runner]:
    if workers == 1:
        yield InProcessRunner()
        return
    try:
        with ProcessPool(workers) as pool:
            yield PoolRunner(pool, workers)
    except WorkerDied as error:
        bots = list(dict.fromkeys(plan.names))
        raise LabError("worker-died", bots=bots, seed=shlex.quote(plan.seed)) from error
