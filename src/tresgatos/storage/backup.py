"""A consistent copy of a SQLite store."""

from __future__ import annotations

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tresgatos.room.errors import ServerError
from tresgatos.storage.sqlite_file import (
    APPLICATION_ID,
    FILE_NAME,
    LOCK_NAME,
    connect,
    explained,
    is_write_failure,
    schema_version,
)


def backup(folder: Path, target: Path) -> int:
    """Copy the tables in *folder* to the file *target*, and return how many there are.

    The copy is of one moment, even while a server writes. It replaces *target* only once whole,
    and only if that is an earlier backup or empty.
    """
    source = folder / FILE_NAME
    if not source.is_file():
        raise ServerError("no-data", path=str(folder))
    in_use = target.parent.resolve() == folder.resolve() and target.name.startswith(FILE_NAME)
    if in_use or target.is_dir() or not target.parent.is_dir():
        raise ServerError("backup-target", path=str(target))
    if not _replaceable(target):
        raise ServerError("not-a-backup", path=str(target))
    with explained(source), closing(connect(source)) as db:
        if not schema_version(db, source):
            raise ServerError("no-data", path=str(folder))
        try:
            return _copy(db, target)
        except OSError as error:
            raise ServerError("backup-failed", path=str(target), cause=error.strerror) from None
        except sqlite3.Error as error:
            if not is_write_failure(error):
                raise
            raise ServerError("backup-failed", path=str(target), cause=str(error)) from None


def _copy(db: sqlite3.Connection, target: Path) -> int:
    # In a folder of its own, so that a failure leaves none of SQLite's side files either.
    with tempfile.TemporaryDirectory(prefix=".tresgatos-", dir=target.parent) as scratch:
        draft = Path(scratch, FILE_NAME)
        draft.touch(0o600)
        with closing(connect(draft)) as copy:
            db.backup(copy)  # In one step: in several, each commit would start it again.
            copy.execute("PRAGMA journal_mode = DELETE")  # So that the one file is all of it.
            count: int = copy.execute("SELECT count(*) FROM tables").fetchone()[0]
        draft.replace(target)
    return count


def _replaceable(path: Path) -> bool:
    if path.name == LOCK_NAME:  # With a new file in its place, a second server could start.
        return False
    if not path.is_file():
        return not path.exists()
    with path.open("rb") as file:
        header = file.read(72)
    # SQLite's byte 18 is 2 in WAL mode, which tells a server's own database from a backup.
    return not header or (header[68:] == APPLICATION_ID.to_bytes(4) and header[18] == 1)
