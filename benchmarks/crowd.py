"""What the load benchmark and the soak share: servers of their own, and people to sit at it."""

import random
import sqlite3
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

import psutil
from websockets.asyncio.client import connect

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from postgres import Postgres, sql
from protocol import plays_in, sensible
from serving import Server

HOSTS_DUTIES = ("start", "next-round", "rematch")


class Servers(ExitStack):
    """One server on SQLite or, with *postgres*, that many on a PostgreSQL of their own."""

    def __init__(self, postgres, *flags):
        super().__init__()
        self.count, self.flags, self.postgres = postgres or 1, flags, bool(postgres) and Postgres()

    def __enter__(self):
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            if self.postgres:
                self.database = stack.enter_context(self.postgres).new_database()
                self.flags += ("--database", self.database)
            servers = (Server(folder / str(number), *self.flags) for number in range(self.count))
            self.all = [stack.enter_context(server) for server in servers]
            self.push(stack.pop_all())
        return self

    def any(self):
        """As a load balancer chooses."""
        up = [server for server in self.all if server.process.poll() is None]
        return random.choice(up or self.all)

    def query(self, statement, *values):
        if self.postgres:
            return sql(self.database, statement.replace("?", "%s"), *values)
        with closing(sqlite3.connect(self.all[0].data / "tables.sqlite3", timeout=60)) as db, db:
            return db.execute(statement, values).fetchall()


def open_socket(port, code):
    url = f"ws://127.0.0.1:{port}/api/tables/{code}/ws"
    return connect(url, proxy=None, compression=None, ping_interval=None, open_timeout=60)


def choose(table, rng):
    """An action that moves the table on, or ``None`` if this person has none."""
    if plays := plays_in(table):
        return sensible(table, plays, rng)
    return next((action for action in table["actions"] if action in HOSTS_DUTIES), None)


def megabytes(process):
    return psutil.Process(process.pid).memory_info().rss / 2**20
