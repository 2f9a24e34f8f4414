"""One client's conversation with a table."""

from __future__ import annotations

import asyncio

from fastapi import APIRouter, WebSocket

from tresgatos.errors import IllegalMove, Refusal
from tresgatos.server import jobs, messages
from tresgatos.server.hall import Hall
from tresgatos.server.limits import PATIENCE, address_of
from tresgatos.server.refusals import ServerError
from tresgatos.server.room import Room
from tresgatos.server.wire import Guest

router = APIRouter()

#: A client that keeps on after this many refusals in a row for its speed is disconnected.
MAX_TOO_FAST = 1000


@router.websocket("/api/tables/{code}/ws")
async def table_socket(socket: WebSocket, code: str) -> None:
    hall: Hall = socket.app.state.hall
    guest, address = Guest(socket), address_of(socket)
    await socket.accept()
    try:
        with hall.limits.socket_from(address):
            hello = await _hello(guest)
            if hello is None:
                return
            room = await hall.find(code, address, hello.token)
            try:
                await room.enter(guest, hello.token)
                await Conversation(hall, room, guest).run()
            finally:
                await room.leave(guest)
    except Refusal as refusal:
        await guest.dismiss(refusal)


async def _hello(guest: Guest) -> messages.Hello | None:
    """The socket's first message, or ``None`` if it closed without one."""
    try:
        async with asyncio.timeout(PATIENCE):
            frame = await guest.socket.receive()
    except TimeoutError:
        raise ServerError("too-slow") from None
    if frame["type"] == "websocket.disconnect":
        return None
    try:
        message = messages.read_message(frame.get("text"))
    except ServerError:
        message = None
    if not isinstance(message, messages.Hello):
        raise ServerError("hello-first")
    return message


class Conversation:
    """Answers a guest's messages, in the order that they came."""

    def __init__(self, hall: Hall, room: Room, guest: Guest) -> None:
        self.hall = hall
        self.room = room
        self.guest = guest
        self._hints: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        guest, rate = self.guest, self.hall.limits.messages
        key, too_fast = object(), 0
        while guest.open:
            frame = await guest.socket.receive()
            if frame["type"] == "websocket.disconnect":
                return
            text = frame.get("text")
            try:
                too_fast += 1
                rate.spend(key)
                too_fast = 0
                await self._answer(messages.read_message(text))
            except Refusal as refusal:
                if too_fast > MAX_TOO_FAST:
                    raise
                await guest.refuse(refusal, messages.id_in(text))
                await asyncio.sleep(0)  # A flood arrives all at once: let other tables in.

    async def _answer(self, message: messages.Message) -> None:
        room, guest = self.room, self.guest
        match message:
            case messages.Act():
                await room.act(guest, message)
            case messages.Ping():
                await guest.tell("pong", **message.model_dump(include={"id"}, exclude_none=True))
            case messages.Why():
                async with room.lock:
                    refusal = room.kept.table.why_not(room.person_at(guest), message.action)
                phrase = refusal.phrase.to_dict() if refusal else None
                await guest.tell("why", id=message.id, phrase=phrase)
            case messages.Hint():
                # In a task of its own, so that the person can move without waiting for it.
                task = asyncio.create_task(self._hint(message))
                self._hints.add(task)
                task.add_done_callback(self._hints.discard)
            case messages.HandOver():
                await room.hand_over(guest, message)
            case messages.React():
                self.hall.limits.reactions.spend((room.kept.code, guest.person))
                await room.react(guest, message.reaction)
            case messages.Hello():
                raise ServerError("hello-again")

    async def _hint(self, message: messages.Hint) -> None:
        room, guest = self.room, self.guest
        try:
            async with room.lock:
                table, person = room.kept.table, room.person_at(guest)
                if not table.hints:
                    raise ServerError("no-hints")
                if not (table.game and table.game.legal_moves(person.seat)):
                    raise IllegalMove("not-your-turn")
                view = table.game.view(person.seat)
            self.hall.limits.hints.spend((room.kept.code, person.id))
            await guest.tell("hint", id=message.id, **await self.hall.workers.ask(jobs.hint, view))
        except Refusal as refusal:
            await guest.refuse(refusal, message.id)
