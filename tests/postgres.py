"""A PostgreSQL of the tests' own, in a temporary folder and on a free loopback port."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

PASSWORD = "s3cr3t-kitten"


def _programs():
    on_path = shutil.which("pg_ctl")
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    if not (on_path or debian):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL isn't installed")
    return Path(debian[-1] if debian else on_path).parent


class Postgres:
    """``with Postgres() as postgres:``, and then ``postgres.new_database()`` is a URL."""

    def __enter__(self):
        self._programs, self._names = _programs(), itertools.count()
        self.folder = Path(tempfile.mkdtemp(prefix="tresgatos-postgres-"))
        # It refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        (self.folder / "password").write_text(PASSWORD)
        login = ("-U", "cards", "--pwfile", "password", "--auth", "scram-sha-256")
        self.run("initdb", "-D", "data", "--no-sync", "-E", "UTF8", "--locale", "C", *login)
        self.start()
        return self

    def __exit__(self, *_):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder)

    def run(self, program, *arguments):
        command = [self._programs / program, *map(str, arguments)]
        done = subprocess.run(command, cwd=self.folder, user=self._user, capture_output=True)
        assert done.returncode == 0, done.stderr

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self.run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)

    def stop(self, mode="fast"):
        """The mode ``immediate`` is a crash."""
        self.run("pg_ctl", "stop", "-D", "data", "-m", mode)

    @property
    def pid(self):
        return int((self.folder / "data" / "postmaster.pid").read_text().split()[0])

    def url(self, name):
        return f"postgresql://cards:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self, options=""):
        name = f"cards{next(self._names)}"
        sql(self.url("postgres"), f"CREATE DATABASE {name} {options}")
        return self.url(name)


def sql(url, statement, *values):
    import psycopg

    with psycopg.connect(url, autocommit=True, options="-c search_path=tresgatos") as db:
        cursor = db.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else None
