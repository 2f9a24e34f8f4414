"""A table whose every change is on disk, or else undone."""

from __future__ import annotations

import secrets
from hashlib import sha256
from time import time

import orjson

from tresgatos.errors import Refusal
from tresgatos.server.ledger import Ledger
from tresgatos.server.refusals import ServerError
from tresgatos.server.store import Change, Stored
from tresgatos.table import Person, Table

#: How many of a table's latest action ids stay in memory. Older ones are looked up on disk.
RECEIPTS = 500


class KeptTable:
    """A ``Table`` with its version, its tokens and the ids of its actions.

    While a change is being saved the table is ahead of the disk, so its room lets nobody look or
    act until that is over. A failed save replaces ``table``: hold people by id across an await.
    """

    table: Table

    def __init__(self, code: str, ledger: Ledger) -> None:
        self.code = code
        self.version = 0
        #: The version of the last action by anyone. Coming and going don't change it.
        self.last_action = 0
        self._ledger = ledger
        self._tokens: dict[str, int] = {}  # By their hashes.
        self._round_began = 0
        self._state = ""
        self._moves: list[tuple[int, str]] = []
        self._acted: dict[int, int] = {}
        self._receipts: dict[tuple[int, str], int] = {}

    @classmethod
    def load(cls, code: str, ledger: Ledger, stored: Stored) -> KeptTable:
        kept = cls(code, ledger)
        kept._state, kept.version, kept._moves, kept._acted, kept._receipts = stored
        kept._restore()
        return kept

    def holder_of(self, token: str) -> int | None:
        """The id of the person whose token this is, if they are still at the table."""
        person = self.table.person(self._tokens.get(_hashed(token)))
        return person.id if person else None

    async def issue_token(self, person: Person) -> str:
        """Save the table with a new token for *person*, in place of any that they had."""
        token = secrets.token_urlsafe(24)
        others = {each.id for each in self.table.people if each is not person}
        self._tokens = {key: owner for key, owner in self._tokens.items() if owner in others}
        self._tokens[_hashed(token)] = person.id
        await self.save()
        return token

    async def receipt(self, person: int, id_: str) -> int | None:
        """The version that this action made, if it has been carried out before."""
        version = self._receipts.get((person, id_))
        if version is None and len(self._receipts) >= RECEIPTS:
            return await self._ledger.ask(self._ledger.store.receipt, self.code, person, id_)
        return version

    def is_stale(self, person: int, seen: int) -> bool:
        """Whether, since version *seen*, the round has changed or that person's seat has acted."""
        return seen < self._round_began or seen < self._acted.get(person, 0)

    async def act(self, person: Person, action: str, id_: str | None = None) -> None:
        """Carry out an action and save it. Without an id it is a bot's, or a stand-in's."""
        table, version = self.table, self.version + 1
        round_ = table.round
        try:
            move = table.act(person, action)
        except Exception as error:
            if not isinstance(error, Refusal):  # A fault in the rules may have left it half done.
                self._restore()
            raise
        returns = id_ is not None and person.stand_in
        if returns:  # Whoever acts for themselves is back.
            person.stand_in = False
        if table.round != round_:
            self._round_began = version
        text = str(move) if move else None
        over = move is not None and table.phase == "finished"
        state = None if move and not over and not returns else self._dump()
        record = table.record().dumps() if over else None
        action_row = person.id, id_ or f"#{version}", person.seat, text
        await self._commit(
            Change(self.code, version, table.round, time(), state, record, *action_row)
        )
        if table.round != round_:
            self._moves = []
        elif text and person.seat is not None:
            self._moves.append((person.seat, text))
        self.last_action = self._acted[person.id] = version
        if id_:
            self._receipts[person.id, id_] = version
            if len(self._receipts) > RECEIPTS:
                del self._receipts[next(iter(self._receipts))]

    async def save(self) -> None:
        """Save a change that was no action, such as a new host."""
        await self._commit(
            Change(self.code, self.version + 1, self.table.round, time(), self._dump())
        )

    async def _commit(self, change: Change) -> None:
        if await self._ledger.commit(change):
            self.version = change.version
            self._state = change.state or self._state
            return
        if self._state:
            self._restore()
        raise ServerError("not-saved")

    def _dump(self) -> str:
        state = {"table": self.table.save(), "tokens": self._tokens, "began": self._round_began}
        return orjson.dumps(state).decode()

    def _restore(self) -> None:
        """Become what the disk holds."""
        state = orjson.loads(self._state)
        self.table = Table.load(state["table"], self._moves)
        self._tokens, self._round_began = dict(state["tokens"]), int(state["began"])


def _hashed(token: str) -> str:
    # A token is 192 random bits, so a plain hash needs no salt and no slowness.
    return sha256(token.encode()).hexdigest()
