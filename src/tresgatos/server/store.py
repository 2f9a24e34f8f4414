"""The tables on disk, in one SQLite file.

A table is its saved state plus the moves of its current round, so a move is one small insert.
"""

from __future__ import annotations

import errno
import json
import os
import sqlite3
import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from tresgatos.server.refusals import ServerError

FILE_NAME = "tables.sqlite3"
LOCK_NAME = "server.lock"
SCHEMA_VERSION = 1
APPLICATION_ID = int.from_bytes(b"3Cat")
#: How long to wait for another program, such as the ``sqlite3`` shell, to let go of the file.
BUSY_SECONDS = 2.0

_SCHEMA = f"""
BEGIN;
CREATE TABLE tables (
    code TEXT PRIMARY KEY,
    version INTEGER NOT NULL,  -- As of this row. Moves since then are only in actions.
    round INTEGER NOT NULL,
    state TEXT NOT NULL,       -- JSON: all but the round's moves.
    touched REAL NOT NULL      -- Unix time.
);
CREATE INDEX tables_by_age ON tables (touched);
CREATE TABLE actions (
    code TEXT NOT NULL,
    person INTEGER NOT NULL,
    id TEXT NOT NULL,          -- The client's id as JSON, or '#' and the version for a bot's.
    version INTEGER NOT NULL,
    round INTEGER NOT NULL,
    seat INTEGER,
    move TEXT,                 -- Null unless the action was a move of the game.
    PRIMARY KEY (code, person, id)
) WITHOUT ROWID;
CREATE TABLE records (
    code TEXT NOT NULL,
    round INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (code, round)
);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""


# A batch of changes is one statement, and so one transaction. A statement for each row would have
# the store's thread wait for the interpreter's lock again at every step, behind the event loop.
_INBOX = """
PRAGMA temp_store = MEMORY;
CREATE TEMP VIEW inbox (code, version, round, touched, state, record, person, id, seat, move)
    AS VALUES (0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
CREATE TEMP TRIGGER file_change INSTEAD OF INSERT ON inbox BEGIN
    INSERT INTO actions SELECT new.code, new.person, new.id, new.version, new.round, new.seat,
        new.move WHERE new.id NOT NULL;
    INSERT INTO tables SELECT new.code, 1, new.round, new.state, new.touched WHERE new.version = 1;
    UPDATE tables SET version = new.version, round = new.round, state = new.state,
        touched = new.touched WHERE new.state NOT NULL AND code = new.code;
    INSERT INTO records SELECT new.code, new.round, new.record WHERE new.record NOT NULL;
END;
CREATE TEMP TRIGGER forget_table AFTER DELETE ON tables BEGIN
    DELETE FROM actions WHERE code = old.code;
    DELETE FROM records WHERE code = old.code;
END;
"""
#: The most changes in one commit. SQLite takes 32,766 values in a statement, and once took 999.
MAX_BATCH = 1000 if sqlite3.sqlite_version_info >= (3, 32) else 99


class Change(NamedTuple):
    """One step in a table's life. Version 1 makes the table."""

    code: str
    version: int
    round: int
    touched: float
    #: The table's new state, unless the move says it all.
    state: str | None
    #: The record of a round that has just ended.
    record: str | None = None
    # The action, if it was one.
    person: int | None = None
    id: str | None = None
    seat: int | None = None
    move: str | None = None


class Stored(NamedTuple):
    state: str
    version: int
    moves: list[tuple[int, str]]
    #: The version of each person's last action.
    acted: dict[int, int]
    #: The version that each of the latest actions made, by person and id, oldest first.
    receipts: dict[tuple[int, str], int]


class Store:
    """A data folder, held against any other server. Use it from one thread at a time."""

    def __init__(self, folder: Path) -> None:
        if folder.is_file():  # Else the system would only say "File exists".
            raise NotADirectoryError(errno.ENOTDIR, os.strerror(errno.ENOTDIR), str(folder))
        folder.mkdir(0o700, parents=True, exist_ok=True)
        path = folder / FILE_NAME
        with ExitStack() as stack, _explained(path):
            try:
                stack.enter_context(FileLock(folder / LOCK_NAME, timeout=0))
            except Timeout:
                raise ServerError("folder-in-use", path=str(folder)) from None
            if not path.exists():
                path.touch(0o600)  # It holds seeds. SQLite gives its other files the same mode.
            self._db = stack.enter_context(closing(_connect(path)))
            version = _schema_version(self._db, path)
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")
            self._db.execute("PRAGMA fullfsync = ON")  # On macOS, fsync stops short of the disk.
            self._db.execute(f"PRAGMA journal_size_limit = {2**23}")
            if not version:
                self._db.executescript(_SCHEMA)
            self._db.executescript(_INBOX)
            self._held = stack.pop_all()

    def close(self) -> None:
        self._held.close()

    def write(self, changes: Sequence[Change]) -> None:
        """Put all of *changes* on disk in one commit, or raise and keep none."""
        rows = ", ".join(["(?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"] * len(changes))
        self._db.execute(f"INSERT INTO inbox VALUES {rows}", list(chain.from_iterable(changes)))

    def read(self, code: str, receipts: int) -> Stored | None:
        """The table with this code, with that many of its latest *receipts*."""
        run = self._db.execute
        row = run("SELECT state, version, round FROM tables WHERE code = ?", (code,)).fetchone()
        if row is None:
            return None
        state, version, round_ = row
        moves = run(
            "SELECT seat, move FROM actions WHERE code = ? AND round = ? AND move NOT NULL"
            " ORDER BY version",
            (code, round_),
        ).fetchall()
        acted = dict(
            run("SELECT person, max(version) FROM actions WHERE code = ? GROUP BY person", (code,))
        )
        latest = run(
            "SELECT person, id, version FROM actions WHERE code = ? AND id NOT LIKE '#%'"
            " ORDER BY version DESC LIMIT ?",
            (code, receipts),
        ).fetchall()
        found = {(person, id_): made for person, id_, made in reversed(latest)}
        return Stored(state, max([version, *acted.values()]), moves, acted, found)

    def receipt(self, code: str, person: int, id_: str) -> int | None:
        query = "SELECT version FROM actions WHERE code = ? AND person = ? AND id = ?"
        row = self._db.execute(query, (code, person, id_)).fetchone()
        return row[0] if row else None

    def record(self, code: str, round_: int) -> str | None:
        query = "SELECT record FROM records WHERE code = ? AND round = ?"
        row = self._db.execute(query, (code, round_)).fetchone()
        return row[0] if row else None

    def expire(self, before: float, spared: Collection[str], most: int) -> int:
        """Delete at *most* so many tables last touched *before* then, and return the count."""
        return self._db.execute(
            "DELETE FROM tables WHERE code IN (SELECT code FROM tables WHERE touched < ?"
            " AND code NOT IN (SELECT value FROM json_each(?)) LIMIT ?)",
            (before, json.dumps(list(spared)), most),
        ).rowcount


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
    with _explained(source), closing(_connect(source)) as db:
        if not _schema_version(db, source):
            raise ServerError("no-data", path=str(folder))
        try:
            return _copy(db, target)
        except OSError as error:
            raise ServerError("backup-failed", path=str(target), cause=error.strerror) from None
        except sqlite3.Error as error:
            if not _is_write_failure(error):
                raise
            raise ServerError("backup-failed", path=str(target), cause=str(error)) from None


def _copy(db: sqlite3.Connection, target: Path) -> int:
    # In a folder of its own, so that a failure leaves none of SQLite's side files either.
    with tempfile.TemporaryDirectory(prefix=".tresgatos-", dir=target.parent) as scratch:
        draft = Path(scratch, FILE_NAME)
        draft.touch(0o600)
        with closing(_connect(draft)) as copy:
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


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(
        path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )


def _schema_version(db: sqlite3.Connection, path: Path) -> int:
    """The file's schema version, 0 if it is empty. Raises unless this release may use it."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not ours and db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
        raise ServerError("foreign-data", path=str(path))
    if version > SCHEMA_VERSION:
        raise ServerError("newer-schema", path=str(path), found=version, known=SCHEMA_VERSION)
    return version


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if _is_write_failure(error):
            raise ServerError("cannot-write", path=str(path.parent), cause=str(error)) from None
        raise ServerError("bad-data", path=str(path), cause=str(error)) from None


def _is_write_failure(error: sqlite3.Error) -> bool:
    """Whether the place is at fault, being full or read-only, and not the data."""
    name = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
    return name.startswith(("FULL", "READONLY", "CANTOPEN", "IOERR")) and not name.endswith("READ")
