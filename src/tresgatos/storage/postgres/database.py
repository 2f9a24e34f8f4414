"""Connecting to PostgreSQL, setting up its schema, and saying why it can't be used.

libpq's messages quote parts of the URL, and a mistyped URL puts its password in any part. So none
of them is ever shown, and no part of the URL either.
"""

from __future__ import annotations

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from tresgatos.room.errors import ServerError
from tresgatos.storage.schema import SCHEMA, SCHEMA_VERSION

# It logs libpq's messages.
logging.getLogger("psycopg").setLevel(logging.CRITICAL)

Connection = psycopg.Connection[tuple[Any, ...]]

OLDEST_POSTGRESQL = 14
#: Unless the URL says otherwise, a database that has vanished is given up on in seconds.
_PATIENCE = {
    "connect_timeout": 3,
    "keepalives_idle": 3,
    "keepalives_interval": 1,
    "keepalives_count": 3,
    "tcp_user_timeout": 6000,
}
#: Only a start and ``move-tables`` have transactions that a frozen process could leave open.
SESSION = """
SET search_path = tresgatos;
SET default_transaction_isolation = 'read committed';
SET idle_in_transaction_session_timeout = '30s';
"""
# Neither is worth a write to disk: after a crash of the database, each server fills them again.
_WHO_IS_WHERE = """
CREATE UNLOGGED TABLE servers (id TEXT PRIMARY KEY, alive_until TIMESTAMPTZ NOT NULL);
CREATE UNLOGGED TABLE rooms (
    code TEXT NOT NULL,
    server TEXT NOT NULL REFERENCES servers ON DELETE CASCADE,
    opened BIGINT GENERATED ALWAYS AS IDENTITY,  -- A table's oldest room runs its bots and clocks.
    report JSON NOT NULL,
    PRIMARY KEY (code, server)
);
"""
_MIGRATION_LOCK = int.from_bytes(b"3Cat")
# What libpq says, in English, of a connection that the database has turned down.
_TURNED_DOWN = {
    "database-login": ("password", "authentication", "role ", "pg_hba", "permission denied"),
    "no-database": ("does not exist",),
}


class Database:
    """One server's way into the database."""

    def __init__(self, url: str) -> None:
        try:
            if not url.strip().startswith(("postgresql://", "postgres://")):
                raise ServerError("database-url")
            given = conninfo_to_dict(url.strip())
        except (psycopg.Error, UnicodeError):
            raise ServerError("database-url") from None
        #: This server's name there, and the channel on which it is notified.
        self.server = f"tresgatos_{secrets.token_hex(8)}"
        #: What psycopg's ``connect`` takes.
        self.options: dict[str, Any] = {**_PATIENCE, **given, "client_encoding": "UTF8"}
        self.options |= {"autocommit": True, "application_name": self.server}
        #: After a failure, the store doesn't try to connect before this ``time.monotonic()``.
        self.resting_until = 0.0

    def connect(self, **options: Any) -> Connection:
        db: Connection = psycopg.connect(**self.options | options)
        db.execute(SESSION)
        return db

    def migrate(self) -> None:
        """Bring the schema up to date. Of two servers that start at once, the second waits."""
        with explained(), self.connect() as db, db.transaction():
            if db.info.server_version < OLDEST_POSTGRESQL * 10_000:
                raise ServerError("old-postgresql", oldest=OLDEST_POSTGRESQL)
            if db.info.parameter_status("server_encoding") not in ("UTF8", "SQL_ASCII"):
                raise ServerError("database-encoding")
            db.execute("SELECT pg_advisory_xact_lock(%s)", (_MIGRATION_LOCK,))
            if not first_value(db, "SELECT to_regclass('schema_version')"):
                _create(db)
            found = first_value(db, "SELECT version FROM schema_version")
            if found > SCHEMA_VERSION:
                raise ServerError("newer-database", found=found, known=SCHEMA_VERSION)


def _create(db: Connection) -> None:
    # A user who has been given the schema may not be allowed to ask for it.
    if not first_value(db, "SELECT to_regnamespace('tresgatos')"):
        db.execute("CREATE SCHEMA tresgatos")
    for statement in SCHEMA:
        db.execute(statement.removesuffix(" WITHOUT ROWID"))
    # Each move rewrites its table's row. With room on the same page, that touches no index.
    db.execute("ALTER TABLE tables SET (fillfactor = 50)")
    db.execute(_WHO_IS_WHERE)
    db.execute(f"CREATE TABLE schema_version AS SELECT {SCHEMA_VERSION} AS version")


def first_value(db: Connection, query: str, *values: object) -> Any:
    row = db.execute(query, values or None).fetchone()
    return row[0] if row else None


def cause_of(error: psycopg.Error) -> str:
    """PostgreSQL's name for an error, which quotes nothing."""
    return type(error).__name__ if error.sqlstate else "the database can't be reached"


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except UnicodeError:  # A host that no name server could be asked about.
        raise ServerError("database-url") from None
    except psycopg.Error as error:
        if error.sqlstate:
            raise ServerError("database-failed", cause=cause_of(error)) from None
        said = str(error).partition("failed: FATAL")[2] or str(error).partition("fe_sendauth")[2]
        codes = [code for code, words in _TURNED_DOWN.items() if any(w in said for w in words)]
        raise ServerError(codes[0] if codes else "no-postgresql") from None
