"""Where the game is shown: redrawn in place on a terminal, and line after line elsewhere."""

from __future__ import annotations

import errno
import os
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from rich.console import Console
from rich.text import Text

from tresgatos.terminal.console.keyboard import Keyboard, Leave
from tresgatos.terminal.console.translate import Translator

MAX_WIDTH = 96
MIN_WIDTH = 40
# The prompt keeps to the row below these, so that a redraw leaves what is being typed alone.
FRAME_ROWS = 22
PROMPT = "> "

_OWN_SCREEN, _OLD_SCREEN = "\x1b[?1049h", "\x1b[?1049l"
_SAVE_CURSOR, _RESTORE_CURSOR = "\x1b7", "\x1b8"
_HOME, _CLEAR_RIGHT, _CLEAR_BELOW = "\x1b[H", "\x1b[K", "\x1b[J"
_CLEAR_WITH_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"


class Screen:
    def __init__(self, translator: Translator, plain: bool = False) -> None:
        self.translator = translator
        self.keyboard = Keyboard()
        self._console = Console(color_system=None if plain or os.getenv("NO_COLOR") else "auto")
        self._wraps = bool(sys.stdout and sys.stdout.isatty())
        #: Whether a person is there to wait for, as opposed to a pipe.
        self.attended = self._wraps and bool(sys.stdin and sys.stdin.isatty())
        simple = self._console.is_dumb_terminal or self._console.legacy_windows
        self.plain = plain or (self.attended and (simple or self._console.width < MIN_WIDTH))
        if plain:
            translator.symbols = False  # A screen reader calls ♥ "black heart".
            translator.spells_suits = True
        #: Whether the screen is redrawn in place just now.
        self.live = False
        self.in_session = False
        self._broken = False
        self._note = Text()
        self._page: list[Text] = []
        self._prompt_at: tuple[int, tuple[int, int]] | None = None

    @property
    def width(self) -> int:
        return max(MIN_WIDTH, min(self._console.width, MAX_WIDTH)) - 1

    @property
    def paging(self) -> bool:
        return bool(self._page)

    @contextmanager
    def session(self) -> Iterator[None]:
        """Take over the terminal until the block ends or the person leaves, in whatever way."""
        _on_ending(signal.default_int_handler, signal.default_int_handler)
        self.live, self.in_session = self.attended and not self.plain, True
        try:
            with suppress(Leave, KeyboardInterrupt):
                self.write(_OWN_SCREEN if self.live else "")
                yield
        finally:
            # A closing window ends the input, then hangs up: that mustn't cut the saving short.
            _on_ending(signal.SIG_DFL, signal.SIG_IGN)
            with suppress(Leave):
                self.write(_OLD_SCREEN if self.live else "\n" if self._prompt_at else "")
            self.live, self.in_session, self._prompt_at = False, False, None

    def write(self, text: str) -> None:
        try:
            print(text, end="", flush=True)
        except OSError as error:
            # Python flushes again as it exits, and would report the same failure then.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            self._broken = True
            if error.errno == errno.ENOSPC:
                raise
            raise Leave from None

    def print(self, *lines: Text | str) -> None:
        """Add lines below what is there."""
        if lines:
            start = "\n" if self._prompt_at else ""
            self._prompt_at = None
            shown = self.wrap(lines) if self._wraps or not self.plain else lines
            self.write(start + "".join(self._styled(line) + "\n" for line in shown))

    def farewell(self, *lines: str) -> None:
        """Last words, unwrapped so that a command can be copied, and on stderr if stdout broke."""
        text = "".join(self.translator.clean(line) + "\n" for line in lines)
        with suppress(Leave):
            self.write(text)
        if self._broken:
            self.complain(*lines)

    def complain(self, *lines: str) -> None:
        """Unwrapped lines on standard error."""
        with suppress(OSError):
            sys.stderr.write("".join(self.translator.clean(line) + "\n" for line in lines))

    def note(self, text: str, style: str = "bold yellow") -> None:
        """One line for the person, which stays until they next type."""
        if self.live:
            self._note = Text(text, style)
        else:
            self.write(("\n" if self._prompt_at else "") + self._styled(Text(text, style)) + "\n")
            self._prompt_at = None

    def page(self, lines: Iterable[Text | str]) -> None:
        """Something to read. On a live screen it covers the table, a screenful at a time."""
        if self.live:
            self._page = self.wrap(lines)
        else:
            self.print(*lines)

    def turn_page(self) -> None:
        del self._page[: self._page_length()]

    def close_page(self) -> None:
        self._page = []

    def show(self, lines: Iterable[Text | str], reminder: str = "") -> None:
        """Draw *lines* in place of the last ones or, if the screen isn't live, below them.

        The *reminder* goes above the prompt, if there is a row to spare.
        """
        if not self.live:
            self.print(*lines)
            return
        size = self._console.size
        if self._page:
            length = self._page_length()
            footer = "terminal.page.more" if len(self._page) > length else "terminal.page.end"
            reminder = ""
            lines = [*self._page[:length], "", Text(self.translator.say(footer), "bold")]
        frame = self.wrap([*lines, self._note] if self._note else lines)
        if len(frame) >= size.height:  # Empty rows go first, then those at the top.
            frame = [line for line in frame if line.plain.strip(" │|")][1 - size.height :]
        if (spare := min(FRAME_ROWS, size.height - 2) - len(frame)) > 0:
            frame += [Text()] * (spare - 1) + self.wrap([Text(reminder, "dim")])[:1]
        body = _HOME + "".join(self._styled(line) + _CLEAR_RIGHT + "\n" for line in frame)
        if self._prompt_at == (len(frame), size):
            self.write(_SAVE_CURSOR + body + _RESTORE_CURSOR)
        else:
            self.write(body + _CLEAR_BELOW + PROMPT)
        self._prompt_at = (len(frame), size)

    def wipe(self) -> None:
        """Leave nothing of what was shown, in the scrollback either."""
        self._prompt_at = None
        self.write(_CLEAR_WITH_SCROLLBACK)

    def read(self, seconds: float, prompt: bool = False) -> str | None:
        """What the person types within that time."""
        if self.attended and not self.live and not self._prompt_at and prompt:
            self._prompt_at = (0, self._console.size)
            self.write(PROMPT)
        line = self.keyboard.read(seconds)
        if line is not None:
            self._note, self._prompt_at = Text(), None
        return line

    def wrap(self, lines: Iterable[Text | str], width: int | None = None) -> list[Text]:
        width = width or self.width
        wrapped: list[Text] = []
        for line in lines:
            text = Text(line) if isinstance(line, str) else line
            wrapped += [text] if text.cell_len <= width else text.wrap(self._console, width)
        return wrapped

    def _page_length(self) -> int:
        """As many lines as fit, ending at a paragraph's end if one is near."""
        most = max(1, self._console.height - 4)
        if len(self._page) <= most:
            return most
        breaks = (end for end in range(most, max(0, most - 5), -1) if not self._page[end - 1])
        return next(breaks, most)

    def _styled(self, line: Text | str) -> str:
        if isinstance(line, str) or self._console.color_system is None:
            return str(line)
        with self._console.capture() as capture:
            self._console.print(line, end="", soft_wrap=True)
        return capture.get()


def _on_ending(terminate: Any, hang_up: Any) -> None:
    signal.signal(signal.SIGTERM, terminate)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, hang_up)
