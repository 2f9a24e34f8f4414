"""What the server's worker processes do with a record file. Each answers with finished JSON."""

from __future__ import annotations

import json

from tresgatos.bots import coach
from tresgatos.learn.replay import replay, viewable


def frames(file: bytes) -> bytes:
    return _encoded(replay(viewable(file)))


def review(file: bytes) -> bytes:
    return _encoded(coach.review(viewable(file)).to_dict())


def _encoded(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode()
