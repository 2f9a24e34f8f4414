"""The referee's end of an outside bot's process."""

from __future__ import annotations

import json
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from math import inf
from numbers import Real
from typing import IO, NamedTuple, cast

from tresgatos.engine import View
from tresgatos.errors import quoted
from tresgatos.events import History
from tresgatos.lab.entries import Entry
from tresgatos.lab.errors import LabError, check_count
from tresgatos.lab.turns import SILENCE
from tresgatos.process_pool import kill_group, start_python

MOVE_TIME = 1.0
MEMORY = 1024
#: How long the referee leaves a late bot's process to report its own line.
GRACE_SECONDS = 1.0
LONGEST_ANSWER = 16_384
KINDS = {
    "import": "It can't be loaded",
    "raised": "It raised an error",
    "exited": "It ended its process",
    "illegal": "It answered with an illegal move",
    "time": "It passed the time limit",
    "memory": "It passed the memory limit",
}
# Sets of text then have one order in every run, and no bot takes more than its one core.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class Limits(NamedTuple):
    #: Seconds for a move.
    move_time: float = MOVE_TIME
    #: In MiB.
    memory: int = MEMORY

    @property
    def load_time(self) -> float:
        return max(10, 10 * self.move_time)


def check_limits(move_time: object, memory: object) -> Limits:
    if isinstance(move_time, bool) or not (
        isinstance(move_time, Real) and 0 < float(move_time) <= 86_400
    ):
        raise LabError("move-time", most="86,400", value=quoted(move_time))
    return Limits(float(move_time), check_count("memory-limit", memory, 2**24, least=64))


class Forfeit(Exception):
    """A bot can't go on with its game. ``kind`` is one of ``KINDS``."""

    def __init__(self, kind: str, detail: str = "", place: str = "") -> None:
        super().__init__(kind, detail, place)
        self.kind, self.detail, self.place = kind, detail, place

    @property
    def fatal(self) -> bool:
        """Whether it costs the bot its process."""
        return self.kind not in ("raised", "illegal")

    def __str__(self) -> str:
        place = f" ({self.place})" if self.place else ""
        text = f"{KINDS[self.kind]}{place}" + (f": {self.detail}" if self.detail else ".")
        return "".join(letter if letter.isprintable() else " " for letter in text)


class BotProcess:
    """One bot, playing one game after another. Loading it and asking it raise ``Forfeit``.

    It is sent its own code, its limits, and for each game a seed and its seat's views. What it
    prints is dropped unless it is *heard*, and then goes to standard error.
    """

    def __init__(self, entry: Entry, limits: Limits, *, heard: bool = False) -> None:
        self._limits = limits
        # sudo, for one, leaves the command line in the environment.
        environment = {name: value for name, value in os.environ.items() if "--seed" not in value}
        lifeline = os.pipe() if sys.platform == "linux" else ()
        self._process = start_python(
            "tresgatos.lab.bot_host:serve",
            env=environment | _ENVIRONMENT,
            stderr=None if heard else subprocess.DEVNULL,
            pass_fds=lifeline[:1],
        )
        self._lifeline = _tie(self._process.pid, *lifeline) if lifeline else None
        self._questions = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)
        self._greeting = pickle.dumps(sys.path) + pickle.dumps(
            (entry, limits.load_time, limits.move_time, limits.memory * 2**20)
        )
        self._pickler: pickle.Pickler | None = None
        self._events_sent = 0
        self._deadline = inf
        self._late = False
        self._closed = threading.Event()
        self._watchdog = threading.Thread(target=self._watch, daemon=True)
        self._watchdog.start()
        #: Where its ``choose`` is, for a fault that has no line of its own.
        self.place = ""

    @property
    def alive(self) -> bool:
        return not self._closed.is_set() and self._process.poll() is None

    def load(self) -> None:
        """Wait until the bot's code has run."""
        # The start of Python itself isn't the bot's doing, and is slow on a busy machine.
        self._deadline = time.monotonic() + 2 * self._limits.load_time
        with suppress(OSError):
            self._questions.write(self._greeting)
        try:
            self.place = str(self._receive(self._limits.load_time))[:300]
        except Forfeit as fault:
            if fault.kind == "import":
                raise
            raise Forfeit("import", str(Forfeit(fault.kind, fault.detail)), fault.place) from None

    def begin(self, seed: str) -> None:
        """Start a game, with a new instance of the bot."""
        # One pickler a game remembers each card and move, so that a view is little but references.
        earlier, self._pickler = self._pickler, pickle.Pickler(self._questions)
        self._events_sent = 0
        with suppress(OSError):
            if earlier:
                earlier.dump(None)
            self._pickler.dump(seed)

    def ask(self, view: View, may_decline: bool) -> object:
        """The bot's move as text, or ``SILENCE``. Only the view's new events are sent."""
        assert self._pickler is not None
        events = view.events
        view.events, self._events_sent = History(events[self._events_sent :]), len(events)
        self._deadline = time.monotonic() + self._limits.move_time + GRACE_SECONDS
        try:
            self._pickler.dump((view, may_decline))
        except OSError:  # The missing answer tells of it.
            pass
        finally:
            view.events = events
        move = self._receive(self._limits.move_time)
        return SILENCE if move is None and may_decline else move

    def close(self) -> None:
        if self._closed.is_set():
            return
        self._closed.set()
        self._watchdog.join()
        self._kill()
        self._process.wait()
        for pipe in (self._questions, self._answers, self._lifeline):
            with suppress(OSError):
                if pipe:
                    pipe.close()

    def _receive(self, allowed: float) -> str | None:
        try:
            self._questions.flush()
            reply = json.loads(self._answers.readline(LONGEST_ANSWER).decode())
        except (OSError, ValueError, RecursionError):
            reply = False
        self._deadline = inf
        if reply is None or isinstance(reply, str):
            return reply
        match reply:
            case [str(kind), str(detail), str(place)] if kind in KINDS:
                fault = Forfeit(kind, detail, place)
            case _:
                self.close()
                code = f"exit code {self._process.returncode}"
                fault = Forfeit("time" if self._late else "exited", code, self.place)
        if fault.kind in ("time", "memory"):
            limit = f"{allowed:g} s" if fault.kind == "time" else f"{self._limits.memory:,} MiB"
            fault = Forfeit(fault.kind, limit, fault.place)
        if fault.fatal:
            self.close()
        raise fault

    def _watch(self) -> None:
        """Windows can't wait for a pipe with a timeout, so the wait is ended from the side."""
        while not self._closed.wait(GRACE_SECONDS / 4):
            if time.monotonic() > self._deadline:
                self._late = True
                self._kill()

    def _kill(self) -> None:
        if self._process.returncode is None:  # Once reaped, its id may be another's.
            with suppress(OSError):
                kill_group(self._process.pid)


def _tie(group: int, theirs: int, ours: int) -> IO[bytes]:
    """Have Linux kill *group* when our end of a pipe closes, which it does however we end.

    The bot's process watches for that too, but can't while it is stuck in compiled code.
    """
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(theirs, fcntl.F_SETOWN, -group)
            fcntl.fcntl(theirs, fcntl.F_SETSIG, signal.SIGKILL)
            fcntl.fcntl(theirs, fcntl.F_SETFL, os.O_ASYNC)
    os.close(theirs)
    return os.fdopen(ours, "wb")
