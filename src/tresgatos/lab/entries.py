"""The entries of a tournament. An outside bot's code is read here, and run only in its process."""

from __future__ import annotations

import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from tresgatos.bots import LEVELS
from tresgatos.errors import quoted
from tresgatos.lab.bot_specs import BotSpec, bot_in, file_of, import_place, place_and_class
from tresgatos.lab.errors import LabError

MOST_ENTRIES = 200


class Entry(NamedTuple):
    """A level if it has no ``place``. That is a file or a module, as typed in ``folder``."""

    listed: str
    #: Printable, and numbered if the same bot is listed twice.
    name: str
    place: str = ""
    class_name: str = ""
    folder: str = ""
    #: The file as it was at the start, which is also how it reaches another machine.
    source: bytes | None = None

    @property
    def level(self) -> str:
        return self.listed.lower()


def read_entries(bots: Sequence[str]) -> tuple[Entry, ...]:
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        raise LabError("bots", value=quoted(bots))
    entries = [read_entry(listed) for bot in bots for listed in _unfolded(bot)]
    if not 2 <= len(entries) <= MOST_ENTRIES:
        raise LabError("entries", least=2, most=MOST_ENTRIES, value=len(entries))
    namesakes, seen = Counter(entry.name for entry in entries), Counter[str]()
    for number, entry in enumerate(entries):
        if namesakes[entry.name] > 1:
            seen[entry.name] += 1
            entries[number] = entry._replace(name=f"{entry.name} #{seen[entry.name]}")
    return tuple(entries)


def _unfolded(bot: object) -> Iterator[str]:
    if not isinstance(bot, str | os.PathLike):
        raise LabError("no-such-entry", value=quoted(bot), known=list(LEVELS))
    listed = os.fspath(bot).strip()
    folder = os.path.expanduser(listed)  # noqa: PTH111
    if listed.lower() in LEVELS or not os.path.isdir(folder):  # noqa: PTH112
        yield listed
        return
    files = [file for file in Path(folder).iterdir() if file.suffix.lower() == ".py"]
    names = sorted(file.name for file in files if file.is_file() and file.name[0] not in "._")
    if not names:
        raise LabError("empty-folder", value=quoted(listed))
    yield from (str(Path(listed, name)) for name in names)


def read_entry(listed: str) -> Entry:
    """A level, ``file.py``, ``file.py:Class`` or ``module:Class``."""
    name = "".join(letter if letter.isprintable() else "?" for letter in listed)
    if listed.lower() in LEVELS:
        return Entry(listed, name.lower())
    place, class_name = place_and_class(listed)
    if not place:
        raise LabError("no-such-entry", value=quoted(listed), known=list(LEVELS))
    try:
        source = _file(place).read_bytes()
    except (OSError, ValueError):  # It may be installed. If not, its process will say so.
        source = None
    return Entry(listed, name, place, class_name, str(Path.cwd()), source)


def _is_file(place: str) -> bool:
    return place.lower().endswith(".py")


def _file(place: str) -> Path:
    if _is_file(place):
        return Path(os.path.expanduser(place))  # noqa: PTH111
    return file_of(place if "/" in place or "\\" in place else place.replace(".", "/"))


def load(entry: Entry) -> BotSpec:
    """Run the entry's code, and find its class."""
    file = _file(entry.place)
    module = None if _is_file(entry.place) else import_place(entry.place)
    if module is None and entry.source is not None:
        module = sys.modules["__bot__"] = ModuleType("__bot__")
        module.__file__ = str(file.absolute())
        sys.path.append(str(file.absolute().parent))
        exec(compile(entry.source, module.__file__, "exec", dont_inherit=True), vars(module))
    if module is None:
        raise LabError("bot.no-module", file=str(file))
    try:
        return bot_in(module, entry.class_name, entry.name)
    except AttributeError:
        raise LabError("bot.no-class", module=entry.place, name=entry.class_name) from None
