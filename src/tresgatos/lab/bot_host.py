"""The inside of an outside bot's process: views come in, and moves go out.

What comes in is pickled. What goes out is a line of JSON, since the referee must not unpickle
anything from a process that runs somebody else's code.
"""

from __future__ import annotations

import json
import os
import pickle
import random
import sys
import threading
import time
import traceback
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import IO, NoReturn

from tresgatos.engine import View
from tresgatos.errors import quoted
from tresgatos.events import Event, History
from tresgatos.lab.bot_specs import BotSpec, Chooser
from tresgatos.lab.entries import Entry, load
from tresgatos.lab.errors import LabError, place_in, summary
from tresgatos.lab.turns import SILENCE, answer
from tresgatos.moves import MAX_NOTATION, Move
from tresgatos.process_pool import kill_group, take_stdout

LOOK_SECONDS = 0.05


class _Host:
    def __init__(self, incoming: IO[bytes], move_time: float, memory: int) -> None:
        self._incoming = incoming
        self._outgoing = take_stdout()
        self._move_time = move_time
        self._memory = memory
        self._deadline = inf
        self._sending = threading.Lock()
        self._referee = os.getppid()
        self._choose_place = ""

    def serve(self, entry: Entry, load_time: float) -> NoReturn:
        threading.Thread(target=self._watch, daemon=True).start()
        if sys.platform == "linux":
            import resource

            with suppress(ValueError):  # A lower limit is set already.
                resource.setrlimit(resource.RLIMIT_DATA, (self._memory, self._memory))
        with suppress(OSError):  # A worker on another machine may lack the folder.
            os.chdir(entry.folder)
        random.seed(0)
        self._deadline = time.monotonic() + load_time
        try:
            spec = load(entry)
        except BaseException as error:
            self._send(_fault("import", error))
            self._end()
        if code := getattr(getattr(spec.own, "choose", None), "__code__", None):
            self._choose_place = f"{Path(code.co_filename).name}, line {code.co_firstlineno}"
        self._send(self._choose_place)
        try:
            while True:
                self._play_game(spec)
        finally:
            self._end()

    def _play_game(self, spec: BotSpec) -> None:
        receive = pickle.Unpickler(self._incoming).load
        seed = receive()
        random.seed(f"{seed}:random")
        bot: Chooser | None = None
        events: list[Event] = []
        view: View
        while question := receive():
            view, may_decline = question
            events += view.events
            view.events = History(events)
            self._deadline = time.monotonic() + self._move_time
            try:
                if bot is None:
                    bot = spec.make(seed)
                reply = self._reply(answer(bot, view, may_decline))
            except BaseException as error:
                reply = _fault("raised", error)
            if time.monotonic() > self._deadline:
                reply = ["time", "", self._choose_place]
            self._send(reply)

    def _reply(self, move: object) -> object:
        if move is SILENCE:
            return None
        if isinstance(move, Move | str):
            return str(move)[: MAX_NOTATION + 1]
        cause = f"It chose {quoted(move)}. {LabError('bot.no-move')}"
        return ["illegal", cause, self._choose_place]

    def _send(self, reply: object) -> None:
        self._deadline = inf
        with self._sending:
            self._outgoing.write(json.dumps(reply).encode() + b"\n")
            self._outgoing.flush()

    def _watch(self) -> None:
        """The referee would end a slow bot too, but only from here can its line be seen."""
        main = threading.main_thread().ident or 0
        while _referee_lives(self._referee):
            late = time.monotonic() > self._deadline
            if late or (self._deadline < inf and _peak_memory() > self._memory):
                with suppress(Exception):
                    place = place_in(traceback.extract_stack(sys._current_frames()[main]))
                    self._send(["time" if late else "memory", "", place])
                break
        self._end()

    def _end(self) -> NoReturn:
        kill_group(os.getpid())
        os._exit(1)


def _fault(kind: str, error: BaseException) -> list[str]:
    frames = traceback.extract_tb(error.__traceback__)
    if isinstance(error, MemoryError):
        traceback.clear_frames(error.__traceback__)
        return ["memory", "", place_in(frames)]
    if isinstance(error, LabError):
        return [kind, str(error), ""]
    traceback.print_exception(error)  # For an author who repeats the game.
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        place = f"{Path(error.filename).name}, line {error.lineno}"
        return [kind, f"{type(error).__name__}: {error.msg}", place]
    exited = kind == "raised" and isinstance(error, SystemExit)
    return ["exited" if exited else kind, summary(error), place_in(frames)]


def _referee_lives(referee: int) -> bool:
    """It takes a moment to answer, which paces the watch."""
    if sys.platform == "win32":
        import _winapi

        try:
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, referee)
        except OSError:
            return False
        waited = _winapi.WaitForSingleObject(handle, int(1000 * LOOK_SECONDS))
        _winapi.CloseHandle(handle)
        return waited == _winapi.WAIT_TIMEOUT
    time.sleep(LOOK_SECONDS)
    return os.getppid() == referee


def _peak_memory() -> int:
    """macOS ignores a limit on memory, so there it is looked at instead."""
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return 0


def serve(incoming: IO[bytes]) -> NoReturn:
    entry, load_time, move_time, memory = pickle.load(incoming)
    _Host(incoming, move_time, memory).serve(entry, load_time)
