"""What the lab and the adapters raise."""

from __future__ import annotations

import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from numbers import Integral
from pathlib import Path
from textwrap import shorten
from typing import Any

from tresgatos.errors import Refusal, quoted


class LabError(Refusal):
    """A simulation or an environment can't do as it was asked."""

    topic = "lab"
    #: The figures so far, if a run was cut short by something other than a bot.
    results: Any = None


class BotError(LabError):
    """A bot raised, or chose a move that isn't legal."""

    topic = "lab.bot"


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run. ``results`` holds the games so far.

    ``thinking`` is a sentence that names the bot which a simulation was waiting for, or ``None``.
    """

    def __init__(self, results: Any, thinking: str | None = None) -> None:
        super().__init__()
        self.results = results
        self.thinking = thinking


class MissingExtra(LabError, ImportError):
    """An optional library isn't installed."""

    topic = "setup"


@contextmanager
def extra(name: str) -> Iterator[None]:
    """Wraps the imports of an extra, to say how to install it when they fail."""
    try:
        yield
    except ModuleNotFoundError as error:
        from tresgatos.extras import install_command  # Slow to import, and rarely needed.

        raise MissingExtra("extra", extra=name, command=install_command(name)) from error


def summary(error: BaseException) -> str:
    """Somebody else's exception, on one short line."""
    text = " ".join(traceback.format_exception_only(error))
    return shorten("".join(c if c.isprintable() else " " for c in text), 300, placeholder="...")


def check_count(code: str, value: object, most: int = 10**9, least: int = 1) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) <= most:
        return int(value)
    raise LabError(code, least=least, most=f"{most:,}", value=quoted(value))


def located(error: BaseException) -> str:
    """The error and the bot's own last line before it, in place of a traceback."""
    place = place_in(traceback.extract_tb(error.__traceback__))
    return f"{summary(error)} ({place})" if place else summary(error)


def place_in(frames: Sequence[traceback.FrameSummary]) -> str:
    """The innermost line of the file that the lab called, or nothing if that is one of ours."""
    lab = Path(__file__).parent
    ours = [place for place, frame in enumerate(frames) if Path(frame.filename).parent == lab]
    called = [each for each in frames[ours[-1] + 1 if ours else 0 :] if each.filename[0] != "<"]
    called = [each for each in called if Path(each.filename).parent.name != "importlib"]
    if not called or lab.parent in Path(called[0].filename).parents:
        return ""
    last = [frame for frame in called if frame.filename == called[0].filename][-1]
    return f"{Path(last.filename).name}, line {last.lineno}"
