"""Tables that last as long as the process does."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from tresgatos.room.changes import Change, Outcome, Stored


class MemoryStore:
    def __init__(self) -> None:
        self._tables: dict[str, Stored] = {}
        self._receipts: dict[tuple[str, int, str], int] = {}
        self._finished: dict[str, dict[int, Any]] = {}

    def save(self, changes: Sequence[Change]) -> list[Outcome]:
        return [self._save(change) for change in changes]

    def _save(self, change: Change) -> Outcome:
        code, action = change.code, change.action
        stored = self._tables.get(code) or Stored()
        receipt = (code, action.person, action.id) if action and action.id else None
        if stored.version != change.base or receipt in self._receipts:
            return Outcome.CLASHED
        stored.apply(change)
        self._tables[code] = stored
        if receipt:
            self._receipts[receipt] = change.version
        if change.round and change.round_over:
            self._finished.setdefault(code, {})[change.round_number] = change.round
        return Outcome.SAVED

    def load(self, code: str) -> Stored | None:
        return deepcopy(self._tables.get(code))

    def receipt(self, code: str, person: int, id_: str) -> int | None:
        return self._receipts.get((code, person, id_))

    def finished_rounds(self, code: str, before: int, most: int) -> dict[int, Any]:
        rounds = self._finished.get(code, {})
        return {n: rounds[n] for n in [n for n in reversed(rounds) if n < before][:most]}
