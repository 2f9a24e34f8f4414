"""Which token opens which seat, and seats that are on their way to another device."""

from __future__ import annotations

from base64 import urlsafe_b64encode
from collections.abc import Collection
from dataclasses import dataclass, field
from hashlib import sha256
from random import Random
from typing import Any, NamedTuple


def new_token(random: Random) -> str:
    return urlsafe_b64encode(random.randbytes(24)).decode()


def hashed(token: str) -> str:
    # A token is 192 random bits, so a plain hash needs no salt and no slowness.
    return sha256(token.encode()).hexdigest()


class HandOver(NamedTuple):
    """A second token for *person*'s seat, which *by* asked for."""

    person: int
    by: int

    @property
    def own(self) -> bool:
        return self.person == self.by


@dataclass(slots=True)
class Tokens:
    """Only hashes are kept. A person has one token, and at most one hand-over."""

    holders: dict[str, int] = field(default_factory=dict)
    hand_overs: dict[str, HandOver] = field(default_factory=dict)
    #: While the table is locked, its spectators have this, so that they can connect again.
    pass_: str | None = None

    def __contains__(self, key: str) -> bool:
        return key in self.holders or key in self.hand_overs

    def key_of(self, person: int | None) -> str | None:
        return next((key for key, holder in self.holders.items() if holder == person), None)

    def offer(self, key: str, hand_over: HandOver) -> None:
        self.cancel(hand_over.person)
        self.hand_overs[key] = hand_over

    def cancel(self, person: int) -> None:
        self.hand_overs = {k: each for k, each in self.hand_overs.items() if each.person != person}

    def complete(self, key: str) -> None:
        """Make a hand-over's token the seat's only one."""
        person = self.hand_overs.pop(key).person
        self.holders = {k: holder for k, holder in self.holders.items() if holder != person}
        self.holders[key] = person

    def made_by_others(self) -> dict[str, HandOver]:
        """These wait for the next deal, since the hand in play isn't the asker's to see."""
        return {key: each for key, each in self.hand_overs.items() if not each.own}

    def keep_only(self, people: Collection[int]) -> None:
        self.holders = {key: each for key, each in self.holders.items() if each in people}
        self.hand_overs = {k: each for k, each in self.hand_overs.items() if each.person in people}

    def dump(self) -> dict[str, Any]:
        hand_overs = {key: each._asdict() for key, each in self.hand_overs.items()}
        return {"holders": self.holders.copy(), "hand_overs": hand_overs, "pass": self.pass_}

    @classmethod
    def load(cls, data: dict[str, Any]) -> Tokens:
        hand_overs = data["hand_overs"].items()
        return cls(
            dict(data["holders"]),
            {key: HandOver(each["person"], each["by"]) for key, each in hand_overs},
            data["pass"],
        )
