"""What the lab and the adapters raise."""

from __future__ import annotations

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral
from textwrap import shorten

from tresgatos.errors import Refusal, quoted


class LabError(Refusal):
    """A simulation or an environment can't do as it was asked."""

    topic = "lab"


class BotError(LabError):
    """A bot raised, or chose a move that isn't legal."""

    topic = "lab.bot"


class MissingExtra(LabError, ImportError):
    """An optional library isn't installed."""


@contextmanager
def extra(name: str) -> Iterator[None]:
    """Wraps the imports of an extra, to say how to install it when they fail."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra("extra", extra=name) from error


def summary(error: BaseException) -> str:
    """Somebody else's exception, on one short line."""
    text = " ".join(traceback.format_exception_only(error))
    return shorten("".join(c if c.isprintable() else " " for c in text), 300, placeholder="...")


def check_count(code: str, value: object, most: int = 10**9) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool) and 1 <= int(value) <= most:
        return int(value)
    raise LabError(code, least=1, most=f"{most:,}", value=quoted(value))
