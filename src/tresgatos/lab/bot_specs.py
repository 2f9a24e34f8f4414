"""The bots of a simulation: a level, or a class of the user's own."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from typing import Protocol

from tresgatos.bots import LEVELS, new_bot
from tresgatos.engine import View
from tresgatos.errors import quoted
from tresgatos.lab.errors import LabError, summary
from tresgatos.moves import Move


class Chooser(Protocol):
    """All that a bot must be."""

    def choose(self, view: View, /) -> Move | str: ...


BotClass = Callable[..., Chooser]


@dataclass(frozen=True)
class BotSpec:
    """One entry in the list of bots. ``own`` is the user's class, unless ``name`` is a level."""

    name: str
    own: BotClass | None = None

    def make(self, seed: str) -> Chooser:
        """A fresh bot, so that no game depends on the games before it."""
        if self.own is None:
            return new_bot(self.name, seed)
        return self.own(seed=seed) if self._takes_seed else self.own()

    @cached_property
    def _takes_seed(self) -> bool:
        return self.own is not None and "seed" in inspect.signature(self.own).parameters


def bot_spec(bot: object) -> BotSpec:
    """The spec for a level, a ``module:Class`` or a class."""
    if not isinstance(bot, str):
        return _own(getattr(bot, "__name__", quoted(bot)), bot)
    name = bot.strip()
    if name.lower() in LEVELS:
        return BotSpec(name.lower())
    module, _, attribute = name.partition(":")
    if not (module and attribute and name.isprintable()):
        raise LabError("no-such-bot", value=quoted(bot), known=list(LEVELS))
    add_to_path(Path.cwd())
    try:
        with redirect_stdout(sys.stderr):
            found = resolve_name(f"{_dotted(module)}:{attribute}")
    except (Exception, SystemExit) as error:
        raise LabError("bot-import", bot=name, cause=summary(error)) from error
    return _own(name, found)


def add_to_path(folder: Path) -> None:
    """Let the modules of *folder* be imported, as ``python -m`` does for the current one."""
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))


def _dotted(module: str) -> str:
    """A shell completes ``bots.mine`` as ``./bots/mine.py``, so that is read too."""
    return module.removesuffix(".py").replace("\\", "/").removeprefix("./").replace("/", ".")


def _own(name: str, found: object) -> BotSpec:
    if not (isinstance(found, type) and hasattr(found, "choose")):
        raise LabError("bot-shape", bot=name)
    return BotSpec(name, found)
