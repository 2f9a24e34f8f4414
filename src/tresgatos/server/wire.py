"""What leaves the server over a socket. A table is put into words here and nowhere else."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import orjson
from starlette.websockets import WebSocket, WebSocketDisconnect

from tresgatos.errors import Refusal
from tresgatos.server import refusals
from tresgatos.server.kept import KeptTable

# After a close with one of these, trying again is no use. Every other close means "try again".
_FINAL = {
    "hello-first": 4400,
    "bad-token": 4401,
    "removed": 4403,
    "no-such-table": 4404,
    "handed-over": 4409,
    "damaged-table": 4410,
    "replaced": 4429,
}
TRY_AGAIN_LATER = 1013
# What writing to a socket raises, by layer, once the other end has gone.
_GONE = (WebSocketDisconnect, OSError, RuntimeError)


@dataclass(eq=False, slots=True)
class Guest:
    """One socket. Sending never waits: the transport drops a client that doesn't keep up."""

    socket: WebSocket
    #: The id of the person whose token it showed. A spectator has none.
    person: int | None = None
    #: The round that it last heard of, and how many of that round's events.
    round: int = 0
    events: int = 0
    open: bool = True

    async def send(self, text: str) -> None:
        if self.open:
            try:
                await self.socket.send({"type": "websocket.send", "text": text})
            except _GONE:
                self.open = False

    async def tell(self, kind: str, **fields: Any) -> None:
        await self.send(orjson.dumps({"type": kind, **fields}).decode())

    async def refuse(self, refusal: Refusal, id_: str | int | None = None) -> None:
        await self.tell("error", id=id_, **refusals.to_dict(refusal))

    async def dismiss(self, refusal: Refusal) -> None:
        """Say why, and close."""
        await self.refuse(refusal)
        self.open = False
        with suppress(*_GONE):
            await self.socket.close(_FINAL.get(refusal.code, TRY_AGAIN_LATER))


async def show_table(kept: KeptTable, online: list[int], guests: list[Guest]) -> None:
    """Send each guest the public state, their own view, and the events that are new to them."""
    table = kept.table
    public = {"type": "table", "version": kept.version, "code": kept.code, "online": online}
    opening = orjson.dumps(public | table.public_state())[:-1]
    encoded: dict[tuple[int | None, int], tuple[str, int]] = {}
    for guest in guests:
        since = guest.events if guest.round == table.round else 0
        if (guest.person, since) not in encoded:
            own = table.own_state(table.person(guest.person), since)
            own["since"] = since
            events = since + len(own["view"]["events"]) if own["view"] else 0
            # Two JSON objects joined into one, so that the public part is encoded once.
            encoded[guest.person, since] = (opening + b"," + orjson.dumps(own)[1:]).decode(), events
        text, guest.events = encoded[guest.person, since]
        guest.round = table.round
        await guest.send(text)
