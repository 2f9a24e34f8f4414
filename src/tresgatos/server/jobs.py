"""What runs in a worker process. It imports little, so that a worker starts quickly."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from contextlib import suppress
from typing import Any

from tresgatos import View, loads, new_bot


def begin() -> None:
    """Make this process give way to the server, and end with it however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server to handle.
    with suppress(AttributeError, OSError):  # Windows has no nice.
        os.nice(5)
    threading.Thread(target=_follow_server, daemon=True).start()


def _follow_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def choose(level: str, view: View) -> str:
    return str(new_bot(level).choose(view))


def hint(view: View) -> dict[str, Any]:
    from tresgatos.bots import coach

    advice = coach.hint(view)
    return {"move": str(advice.move), "phrase": advice.reason.to_dict()}


def review(record: str, seat: int | None) -> dict[str, Any]:
    from tresgatos.bots import coach

    return coach.review(loads(record), seat).to_dict()
