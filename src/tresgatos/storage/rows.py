"""What the two SQL stores share: a change as one row, and a table from its rows."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from typing import Any

import orjson

from tresgatos.room.changes import Change, Stored

log = logging.getLogger(__name__)

#: The columns of :func:`row_of`, with their types.
CHANGE = {
    "code": "TEXT",
    "base": "BIGINT",
    "version": "BIGINT",
    "round": "INTEGER",
    "time": "DOUBLE PRECISION",
    "kept": "BOOLEAN",
    "state": "TEXT",
    "round_state": "TEXT",
    "finished": "BOOLEAN",
    "person": "INTEGER",
    "id": "TEXT",
    "seat": "INTEGER",
    "move": "TEXT",
}


def row_of(change: Change) -> tuple[Any, ...]:
    table = change.table and orjson.dumps(change.table).decode()
    round_ = change.round and orjson.dumps(change.round).decode()
    return (
        *(change.code, change.base, change.version, change.round_number, change.time, change.kept),
        *(table, round_, change.round_over, *(change.action or (None,) * 4)),
    )


def stored_from(row: tuple[Any, ...], actions: Iterable[Any]) -> Stored:
    """A table from its *row* joined to its round's, and from that round's *actions* in order."""
    version, touched, state, number, round_version, round_state = row
    stored = Stored(version, touched, orjson.loads(state), number)
    stored.round = None if round_state is None else orjson.loads(round_state)
    for version, person, seat, move in actions:
        stored.acted[person] = version
        if move and version > (round_version or 0):
            stored.moves.append((seat, move))
    return stored


class NotesHealth:
    """Logs once when saves begin to fail, and once when they work again."""

    saving = True

    def _note_failure(self, cause: str) -> None:
        if self.saving:
            log.error("Can't save, so actions are being refused: %s", cause)
        self.saving = False

    def _note_success(self) -> None:
        if not self.saving:
            log.info("Saving works again.")
        self.saving = True
