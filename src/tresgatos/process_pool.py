"""Worker processes that can be killed, and that never outlive their parent.

The standard pool has no public way to kill a worker before Python 3.14, and runs the user's script
again in each one. Loky's needs psutil or pgrep to kill one. So here each job of a standard thread
pool is passed down a pipe to a subprocess.
"""

from __future__ import annotations

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any, Self, TypeVar, cast

T = TypeVar("T")

_START = """import os, pickle, sys
incoming = os.fdopen(os.dup(0), "rb")
if incoming.peek():
    sys.path[:] = pickle.load(incoming)
    from {} import {} as main
    main(incoming)
"""
# No pickle starts like this.
_LAST_WORDS = b"?"
LAST_WORDS_SECONDS = 1.0


class WorkerDied(BrokenExecutor):
    """The process that had this job crashed or was killed. The pool carries on."""


class RemoteTraceback(Exception):
    """The cause of a job's exception: its traceback in the worker, as text."""


class ProcessPool:
    """Up to *size* workers, each started when a job finds no idle one.

    A job is a module-level function whose arguments and result pickle. A worker is a fresh
    interpreter with none of this process's sockets or locks. It doesn't hear Ctrl-C, and what it
    prints goes to standard error. With *low_priority* it gives way to other processes.
    """

    def __init__(self, size: int, *, low_priority: bool = False) -> None:
        self._low_priority = low_priority
        self._threads = ThreadPoolExecutor(size, "process-pool")
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._closed = False
        self._last_words: SimpleQueue[Any] = SimpleQueue()

    def submit(self, job: Callable[..., T], /, *arguments: Any) -> Future[T]:
        """Run ``job(*arguments)``. The future raises ``WorkerDied`` if its process ends first."""
        return self._threads.submit(self._run, pickle.dumps((job, arguments)))

    def kill(self) -> None:
        """Kill every worker. Running jobs fail, and waiting ones get new workers."""
        with self._lock:
            for worker in (*self._idle, *self._busy):
                worker.kill()
            self._busy.clear()  # Each is reaped by the thread that waits for its answer.
            while self._idle:
                self._idle.pop().close()

    def close(self) -> None:
        """Cancel the waiting jobs and kill the workers, for good."""
        self._closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        self.kill()
        self._threads.shutdown()

    def last_words(self, question: Callable[[], T]) -> list[T]:
        """Close the pool, after calling *question* in another thread of each busy worker."""
        with self._lock:
            self._closed = True
            busy = list(self._busy)
        asked = sum(worker.send(_LAST_WORDS + pickle.dumps((question, ()))) for worker in busy)
        deadline, answers = time.monotonic() + LAST_WORDS_SECONDS, []
        with suppress(Empty):
            for _ in range(asked):
                answers += self._last_words.get(timeout=max(0, deadline - time.monotonic()))
        self.close()
        return answers

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self, job: bytes) -> Any:
        worker = self._take()
        answer = worker.ask(job)
        if answer and answer.startswith(_LAST_WORDS):
            words, failure = pickle.loads(answer[1:])
            self._last_words.put([] if failure else [words])
            answer = None
        elif self._closed:
            self._last_words.put([])
        with self._lock:
            if answer and worker in self._busy:
                self._idle.append(worker)
            else:
                worker.close()
            self._busy.discard(worker)
        if not answer:
            raise WorkerDied("A worker process ended before its job did.")
        result, failure = pickle.loads(answer)
        if failure:
            raise result from RemoteTraceback(failure)
        return result

    def _take(self) -> _Worker:
        with self._lock:
            if self._closed:
                raise WorkerDied("The pool was closed.")
            while self._idle and not self._idle[-1].alive:
                self._idle.pop().close()
            worker = self._idle.pop() if self._idle else _Worker(self._low_priority)
            self._busy.add(worker)
            return worker


class _Worker:
    """The parent's end of one subprocess."""

    def __init__(self, low_priority: bool) -> None:
        self._process = start_python("tresgatos.process_pool:_work", low_priority=low_priority)
        self._jobs = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)
        self._greeting = pickle.dumps(sys.path)
        self._writing = threading.Lock()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, job: bytes) -> bytes | None:
        """The pickled answer, or ``None`` if the process has ended."""
        return _receive(self._answers) if self.send(job) else None

    def send(self, message: bytes) -> bool:
        try:
            with self._writing:
                self._jobs.write(self._greeting + pickle.dumps(message))
                self._jobs.flush()
                self._greeting = b""
        except (OSError, ValueError):
            return False
        return True

    def kill(self) -> None:
        if self._process.returncode is None:  # Once reaped, its id may be another's.
            with suppress(OSError):
                kill_group(self._process.pid)

    def close(self) -> None:
        self.kill()
        self._process.wait()
        self._answers.close()
        with suppress(OSError):
            self._jobs.close()


def start_python(
    main: str, *, low_priority: bool = False, **options: Any
) -> subprocess.Popen[bytes]:
    """A new interpreter that reads a pickled ``sys.path``, and gives *main* the rest of its input.

    In a process group of its own it misses Ctrl-C, and is killed with all that it started.
    """
    if sys.platform == "win32":
        priority = subprocess.BELOW_NORMAL_PRIORITY_CLASS if low_priority else 0
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP | priority
    else:
        options["process_group"] = 0
    process = subprocess.Popen(
        [sys.executable, "-P", "-c", _START.format(*main.split(":"))],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        **options,
    )
    if low_priority and sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + 5)
    return process


def take_stdout() -> IO[bytes]:
    """In such a process: move the pipes aside, so that code which reads or prints misses them."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return answers


def kill_group(leader: int) -> None:
    if sys.platform == "win32":
        os.kill(leader, signal.SIGTERM)
    else:
        os.killpg(leader, signal.SIGKILL)


def _receive(pipe: IO[bytes]) -> bytes | None:
    """A message is bytes pickled once more, so that one which can't be loaded spoils no other."""
    try:
        return cast(bytes, pickle.load(pipe))
    except (EOFError, OSError, pickle.UnpicklingError):
        return None


def _work(incoming: IO[bytes]) -> None:
    """The life of a worker."""
    answers, writing = take_stdout(), threading.Lock()
    jobs: SimpleQueue[bytes] = SimpleQueue()

    def send(answer: bytes) -> None:
        with writing, suppress(OSError):
            pickle.dump(answer, answers)
            answers.flush()

    def listen() -> None:
        while job := _receive(incoming):
            if job.startswith(_LAST_WORDS):
                send(_LAST_WORDS + _answer(job[1:]))
                break
            jobs.put(job)
        kill_group(os.getpid())  # The pipe closes when the parent ends, however it ends.

    threading.Thread(target=listen, daemon=True).start()
    while True:
        send(_answer(jobs.get()))


def _answer(job: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(job)
        return pickle.dumps((function(*arguments), None))
    except BaseException as error:
        failure = traceback.format_exc()
        try:
            return pickle.dumps((error, failure))
        except Exception as pickling_error:
            return pickle.dumps((pickling_error, failure))
