"""What the load benchmark and the soak share: a server of their own, and people to sit at it."""

import sys
from pathlib import Path

import psutil
from websockets.asyncio.client import connect

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from protocol import plays_in, sensible
from serving import Server

__all__ = ["Server", "choose", "megabytes", "open_socket"]

HOSTS_DUTIES = ("start", "next-round", "rematch")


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
