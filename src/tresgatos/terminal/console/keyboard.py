"""Lines from standard input, which can be waited for while the table moves on."""

from __future__ import annotations

import math
import sys
import time
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread

MAX_LINE = 1000
# On Windows, Ctrl-C doesn't interrupt a wait.
_WAKE_EVERY = 0.2


class Leave(Exception):
    """The person is gone: they quit, their input ended, or nobody reads the output."""


class Keyboard:
    def __init__(self) -> None:
        #: A line that came too early, which the next :meth:`read` returns.
        self.held: str | None = None
        self._ended = False
        self._lines: Queue[str | None] = Queue(maxsize=1)
        self._listener = Thread(target=self._listen, daemon=True)

    def read(self, seconds: float = math.inf) -> str | None:
        """The next line, or ``None`` if none comes in time. Raises ``Leave`` at the end."""
        if self.held is not None:
            held, self.held = self.held, None
            return held
        if self._ended:
            raise Leave
        if self._listener.ident is None:
            self._listener.start()
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            with suppress(Empty):
                line = self._lines.get(timeout=min(left, _WAKE_EVERY))
                if line is None:
                    self._ended = True
                    raise Leave
                return line
        return None

    def _listen(self) -> None:
        # Unbuffered, since Python can't exit while a thread holds the lock of stdin's buffer.
        with suppress(OSError, ValueError, AttributeError):
            raw = sys.stdin.buffer.raw  # type: ignore[union-attr]
            while line := raw.readline(MAX_LINE):
                rest = line
                while len(rest) == MAX_LINE and not rest.endswith(b"\n"):
                    rest = raw.readline(MAX_LINE)
                self._lines.put(line.decode(sys.stdin.encoding, "replace").strip("\ufeff \t\r\n"))
        self._lines.put(None)
