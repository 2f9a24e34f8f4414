"""Records on disk: read within bounds, written whole or not at all."""

from __future__ import annotations

import errno
import json
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from typing import Any

from tresgatos.bots import LEVELS
from tresgatos.errors import RecordError, Refusal
from tresgatos.record import MAX_SIZE, Record, read_json, read_record
from tresgatos.setup import check_seed
from tresgatos.storage.folder import data_folder
from tresgatos.table.table import MAX_MATCH
from tresgatos.terminal.errors import Problem

MATCH_KEY = "match"


@dataclass(frozen=True)
class MatchProgress:
    """What a record doesn't say of the match round it. The lists run by seat."""

    bots: list[str | None]
    #: The score before the recorded round.
    wins: list[int]
    to: int
    round: int
    seed: str | None
    #: How many of the rounds up to *round* belong to earlier matches.
    earlier: int = 0


def saves_folder() -> Path:
    return data_folder() / "saves"


def last_round() -> Path:
    """Where the latest finished round is kept for a review, until the next one ends."""
    data_folder().mkdir(parents=True, exist_ok=True)
    return data_folder() / "last-round.json"


def read_file(path: Path) -> bytes:
    """No more of a file than the reader needs to see that it is too big."""
    with path.open("rb") as file:
        return file.read(MAX_SIZE + 1)


def load(path: Path) -> tuple[Record, MatchProgress | None]:
    data = read_json(read_file(path))
    record = read_record(data)
    return record, _read_match(data.get(MATCH_KEY), len(record.players))


def _read_match(data: Any, players: int) -> MatchProgress | None:
    """Another program may use the same key for something else, so a misfit is ignored."""
    with suppress(TypeError, KeyError, Refusal):
        seed = None if data["seed"] is None else check_seed(data["seed"])
        match = MatchProgress(
            data["bots"], data["wins"], data["to"], data["round"], seed, data.get("earlier", 0)
        )
        if (
            all(type(each) is list and len(each) == players for each in (match.bots, match.wins))
            and all(
                type(number) is int
                for number in (match.to, match.round, match.earlier, *match.wins)
            )
            and all(level is None or level in LEVELS for level in match.bots)
            and all(0 <= wins < match.to <= MAX_MATCH for wins in match.wins)
            and 0 <= match.earlier < match.round < 10**9
        ):
            return match
    return None


def is_over(record: Record, match: MatchProgress | None) -> bool:
    """Whether the recorded round has ended its match."""
    return any(
        match is None or match.wins[seat] + 1 >= match.to for seat in record.replay().winners
    )


def unfinished() -> Iterator[tuple[Path, float, Record]]:
    """The games in the saves folder that can be carried on, newest first, with their times."""
    dated = []
    for file in saves_folder().glob("*.json"):
        with suppress(OSError):
            dated += [(file.stat().st_mtime, file)] if file.is_file() else []
    for saved_at, file in sorted(dated, reverse=True):
        with suppress(OSError, RecordError):
            record, match = load(file)
            if not is_over(record, match):
                yield file, saved_at, record


def content_of(record: Record, match: MatchProgress) -> bytes:
    progress = asdict(match)
    if not match.earlier:
        del progress["earlier"]
    data = record.to_dict() | {MATCH_KEY: progress}
    return (json.dumps(data, indent=1, ensure_ascii=False) + "\n").encode()


def save(path: Path, record: Record, match: MatchProgress) -> None:
    write_whole(path, content_of(record, match))


def write_whole(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that a kill leaves the old one or the new one."""
    path = Path(os.path.realpath(path))
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".tresgatos-", suffix=".tmp")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(handle)
        with suppress(OSError):
            shutil.copymode(path, name)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def new_save(game: str, content: bytes) -> Path:
    """Write a new file in the user's data folder or, failing that, among the temporary files."""
    stem = f"{game}-{time.strftime('%Y%m%d-%H%M')}"
    try:
        return _fill(_unused_save(stem), content)
    except OSError as error:
        failure = cannot_save(saves_folder(), error)
    with suppress(OSError):
        handle, name = tempfile.mkstemp(prefix=f"{stem}-", suffix=".json")
        os.close(handle)
        return _fill(Path(name), content)
    raise failure


def cannot_save(path: Path, error: OSError) -> Problem:
    return Problem("cannot-save", file=str(path), cause=error.strerror or str(error))


def _unused_save(stem: str) -> Path:
    saves_folder().mkdir(parents=True, exist_ok=True)
    for number in count(1):
        path = saves_folder() / (f"{stem}.json" if number == 1 else f"{stem}-{number}.json")
        with suppress(FileExistsError):
            path.touch(mode=0o600, exist_ok=False)
            break
    return path


def _fill(empty: Path, content: bytes) -> Path:
    """Write the file that holds a name, or else remove it, so that no empty save is left."""
    try:
        write_whole(empty, content)
    except OSError:
        empty.unlink(missing_ok=True)
        raise
    return empty


def claim(path: Path, resumed: Path | None) -> Path | None:
    """Make sure that saving to *path* works and loses nothing.

    If it holds some other game that isn't over, this returns where a copy of that now is.
    """
    try:
        tempfile.TemporaryFile(dir=Path(os.path.realpath(path)).parent).close()
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    except OSError as error:
        raise cannot_save(path, error) from None
    if path.exists() and not path.is_file():
        raise Problem("not-a-save", file=str(path))
    if not path.exists() or not path.stat().st_size or (resumed and path.samefile(resumed)):
        return None
    try:
        record, match = load(path)
    except RecordError:
        raise Problem("not-a-save", file=str(path)) from None
    with suppress(RecordError):
        if is_over(record, match):
            return None
    return new_save(record.game, read_file(path))
