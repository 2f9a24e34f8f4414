"""Opening the SQLite file, and saying why it can't be used."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from tresgatos.room.errors import ServerError
from tresgatos.storage.schema import SCHEMA_VERSION

FILE_NAME = "tables.sqlite3"
LOCK_NAME = "server.lock"
APPLICATION_ID = int.from_bytes(b"3Cat")
#: How long to wait for another program, such as the ``sqlite3`` shell, to let go of the file.
BUSY_SECONDS = 2.0


def connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(
        path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )


def hold(folder: Path) -> AbstractContextManager[object]:
    """Keep any other server out of a data folder."""
    try:
        return FileLock(folder / LOCK_NAME).acquire(timeout=0)
    except Timeout:
        raise ServerError("folder-in-use", path=str(folder)) from None


def schema_version(db: sqlite3.Connection, path: Path) -> int:
    """The file's schema version, 0 if it is empty. Raises unless this release may use it."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not ours and db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
        raise ServerError("foreign-data", path=str(path))
    if version > SCHEMA_VERSION:
        raise ServerError("newer-schema", path=str(path), found=version, known=SCHEMA_VERSION)
    return version


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if is_write_failure(error):
            raise ServerError("cannot-write", path=str(path.parent), cause=str(error)) from None
        raise ServerError("bad-data", path=str(path), cause=str(error)) from None


def is_write_failure(error: sqlite3.Error) -> bool:
    """Whether the place is at fault, being full or read-only, and not the data."""
    name = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
    return name.startswith(("FULL", "READONLY", "CANTOPEN", "IOERR")) and not name.endswith("READ")
