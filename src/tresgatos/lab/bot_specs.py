"""The bots of a simulation: a level, or a class of the user's own."""

from __future__ import annotations

import inspect
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
from importlib.machinery import SourceFileLoader
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import Protocol, TypeGuard

from tresgatos.bots import LEVELS, new_bot
from tresgatos.engine import View
from tresgatos.errors import quoted
from tresgatos.lab.errors import LabError, summary
from tresgatos.locales import Phrase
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


def bot_specs(bots: Sequence[object]) -> tuple[BotSpec, ...]:
    """The spec of each level, file, ``module:Class`` or class. No two bots share a name."""
    found = {bot: _spec(bot) for bot in bots if isinstance(bot, str)}  # A file is run only once.
    specs = [found[bot] if isinstance(bot, str) else _spec(bot) for bot in bots]
    specs = [
        replace(spec, name=f"{spec.own.__module__}:{spec.name}")
        if spec.own and len(_namesakes(spec, specs)) > 1
        else spec
        for spec in specs
    ]
    return tuple(
        replace(spec, name=f"{spec.name} #{same.index(spec) + 1}")
        if len(same := _namesakes(spec, specs)) > 1
        else spec
        for spec in specs
    )


def _namesakes(spec: BotSpec, specs: list[BotSpec]) -> list[BotSpec]:
    return list(dict.fromkeys(other for other in specs if other.name == spec.name))


def _spec(bot: object) -> BotSpec:
    if not isinstance(bot, str):
        return _own(getattr(bot, "__name__", quoted(bot)), bot)
    name = bot.strip()
    if name.lower() in LEVELS:
        return BotSpec(name.lower())
    place, attribute = place_and_class(name)
    if not (place and name.isprintable()):
        raise LabError("no-such-bot", value=quoted(bot), known=list(LEVELS))
    try:
        with redirect_stdout(sys.stderr):
            module = import_place(place)
    except (Exception, SystemExit) as error:
        raise LabError("bot-import", bot=name, cause=summary(error)) from error
    if module is None:
        missing = Phrase("lab.bot.no-module", {"file": str(file_of(place))})
        raise LabError("bot-import", bot=name, cause=missing.to_dict())
    try:
        return bot_in(module, attribute, name)
    except AttributeError as error:
        missing = Phrase("lab.bot.no-class", {"module": place, "name": attribute})
        raise LabError("bot-import", bot=name, cause=missing.to_dict()) from error


def place_and_class(bot: str) -> tuple[str, str]:
    """The two parts of ``module:Class`` or ``file.py:Class``. A file needn't name its class."""
    if bot.lower().endswith(".py"):
        return bot, ""
    place, _, class_name = bot.rpartition(":")
    return place if class_name else "", class_name


def bot_in(module: ModuleType, class_name: str, name: str) -> BotSpec:
    """The class that is named, else ``Bot``, else the module's last bot."""
    if class_name:
        return _own(name, attrgetter(class_name)(module))
    own = {
        key: value
        for key, value in vars(module).items()
        if _is_bot(value) and value.__module__ == module.__name__
    }
    return _own(name, own.get("Bot") or next(reversed(own.values()), None))


def _is_bot(value: object) -> TypeGuard[type]:
    return isinstance(value, type) and hasattr(value, "choose")


def _own(name: str, found: object) -> BotSpec:
    if not _is_bot(found):
        raise LabError("bot-shape", bot=name)
    return BotSpec(name, found)


def is_in_a_file(bot: str) -> bool:
    """Whether *bot* is ``file:Class`` for a file that exists."""
    # Path.is_file raises for a name that is too long.
    return os.path.isfile(file_of(bot.rpartition(":")[0]))  # noqa: PTH113


def file_of(place: str) -> Path:
    """A shell completes ``bots.mine`` as ``./bots/mine.py``, so that is read too."""
    return Path(os.path.expanduser(place.replace("\\", "/").removesuffix(".py") + ".py"))  # noqa: PTH111


def import_place(place: str) -> ModuleType | None:
    """The module with this dotted name or in this file, if there is one."""
    file = file_of(place)
    parts = (*file.parent.parts, file.stem)
    if file.is_file() and (
        file.anchor or "." in "".join(parts) or parts[0] in sys.stdlib_module_names
    ):
        return _run_file(file.resolve())
    name = ".".join(parts)
    if file.anchor or name.startswith("."):
        return None
    add_to_path(Path.cwd())
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        if f"{name}.".startswith(f"{error.name}."):
            return None
        raise  # It is there, and lacks something that it imports.


def _run_file(file: Path) -> ModuleType:
    """A file that no import statement could name. Workers get its code instead of its name."""
    import cloudpickle  # type: ignore[import-untyped, unused-ignore]

    name = str(file).replace(".", "_")
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(file)
    if str(file.parent) not in sys.path:
        sys.path.append(str(file.parent))
    SourceFileLoader(name, str(file)).exec_module(module)
    cloudpickle.register_pickle_by_value(module)
    return module


def add_to_path(folder: Path) -> None:
    """Let the modules of *folder* be imported, as ``python -m`` does for the current one."""
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
