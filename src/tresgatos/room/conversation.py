"""What a room does when a connection opens, sends a message or closes."""

from __future__ import annotations

from contextlib import suppress
from hmac import compare_digest

from tresgatos.errors import IllegalMove, Refusal
from tresgatos.room import jobs, limits
from tresgatos.room.changes import Action
from tresgatos.room.connections import Connection
from tresgatos.room.effects import FindReceipt, Relay, Steps, Work
from tresgatos.room.errors import ServerError
from tresgatos.room.events import Closed, Opened, Received, Worked
from tresgatos.room.live_table import LiveTable
from tresgatos.room.messages import Message, read_message, stored_id
from tresgatos.room.tokens import HandOver, hashed, new_token
from tresgatos.table import why_not
from tresgatos.table.set_up import set_up
from tresgatos.table.state import final_hands


class Conversations:
    """A refusal that one of these raises is for the room to send."""

    def __init__(self, live: LiveTable) -> None:
        self._live = live
        #: Who asked for each hint that is being worked out, and under which id.
        self._hints: dict[int, tuple[Connection, str | int | None]] = {}

    def open(self, event: Opened) -> Steps[None]:
        live = self._live
        key = None if event.token is None else hashed(event.token)
        passes = event.pass_ or "", live.saved.tokens.pass_ or ""
        if key is not None:
            yield from self._redeem(key)
        elif live.table.locked and not compare_digest(*map(hashed, passes)):
            raise IllegalMove("table-locked")
        alike = [each for each in live.connections if each.key == key]
        if key is None and len(alike) >= limits.MAX_SPECTATORS:
            raise ServerError("too-many-connections")
        if key is not None and len(alike) >= limits.MAX_CONNECTIONS_A_PERSON:
            live.connections.dismiss(alike[0].handle, ServerError("replaced"))
        connection = Connection(event.connection, key, live.saved.send_aways)
        live.connections.add(connection)
        live.greet(connection)

    def _redeem(self, key: str) -> Steps[None]:
        """Check a token. Its use may complete a hand-over, or cancel one."""
        while True:
            tokens = self._live.saved.tokens
            if key not in tokens:
                raise ServerError("bad-token")
            holder = tokens.holders.get(key)
            if holder is None and tokens.hand_overs[key].own:
                tokens.complete(key)
            elif any(each.person == holder for each in tokens.made_by_others().values()):
                assert holder is not None
                tokens.cancel(holder)
            else:
                return
            yield from self._live.save()

    def close(self, event: Closed) -> Steps[None]:
        live = self._live
        connection = live.connections.get(event.connection)
        if connection is None:
            return
        live.connections.remove(event.connection)
        live.rates.forget(limits.MESSAGES, connection)
        live.rates.forget_rested(live.now)
        live.publish(roll_call=True)
        # Looking in counts as using a table. It is noted on the way out, when nobody waits for it.
        last_out = connection.person is not None and not live.presence.online
        if last_out and live.saved.needs_refresh(live.now):
            with suppress(ServerError):
                yield from live.save()

    def receive(self, event: Received) -> Steps[None]:
        live = self._live
        connection = live.connections.get(event.connection)
        if connection is None:
            return
        connection.too_fast += 1
        if connection.too_fast > limits.MAX_TOO_FAST:
            live.connections.dismiss(connection.handle, ServerError("too-fast"))
            live.publish(roll_call=True)
            return
        live.rates.spend(limits.MESSAGES, connection, live.now)
        connection.too_fast = 0
        message = read_message(event.message)
        tell, id_ = live.connections.tell, message.get("id")
        match message["type"]:
            case "act" | "set-up":
                if version := (yield from self._act(connection, message)):
                    tell(connection, "ack", id=id_, version=version)
            case "ping":
                tell(connection, "pong", **({} if id_ is None else {"id": id_}))
            case "why":
                refusal = why_not(live.table, live.person_at(connection), message["action"])
                tell(connection, "why", id=id_, phrase=refusal and refusal.phrase.to_dict())
            case "hint":
                self._ask_coach(connection, id_)
            case "hand-over":
                token = yield from self._hand_over(connection, message["person"], message.get("to"))
                tell(connection, "hand-over", id=id_, token=token)
            case "hands":
                tell(connection, "hands", id=id_, **final_hands(live.table))
            case "react":
                person = live.person_at(connection)
                live.rates.spend(limits.REACTIONS, person.id, live.now)
                shown = {"type": "reaction", "person": person.id, "reaction": message["reaction"]}
                live.connections.tell_all(shown)
                if live.saved.stored.peers.reports:
                    live.effects.append(Relay(shown))
            case "hello":
                raise ServerError("hello-again")

    def _act(self, connection: Connection, message: Message) -> Steps[int | None]:
        """Carry out an action exactly once, and return the version that it made.

        Nearly every id is new, so none is looked up beforehand. One that was used before is found
        out when the table refuses its action, or the store its id.
        """
        live, id_ = self._live, stored_id(message["id"])
        number = live.person_at(connection).id
        while True:
            refusal = None
            try:
                if (yield from self._try(connection, message, id_)):
                    return live.saved.stored.version
            except Refusal as error:
                refusal = error.with_traceback(None)  # Or it and this frame would form a cycle.
            receipt = yield FindReceipt(number, id_)
            if isinstance(receipt, int):
                return receipt
            if refusal and refusal.code == "not-saved":
                raise refusal
            if receipt:
                # It may have been done before, so no answer is true. The client will send it again.
                live.connections.dismiss(connection.handle, receipt)
                live.publish(roll_call=True)
                return None
            if refusal and not (yield from self._was_behind()):
                raise refusal

    def _was_behind(self) -> Steps[bool]:
        """An action can overtake the news, from another server, of what has made it legal."""
        try:
            return (yield from self._live.catch_up())
        except Refusal:
            return False

    def _try(self, connection: Connection, message: Message, id_: str) -> Steps[bool]:
        live = self._live
        person = live.person_at(connection)
        if message["type"] == "set-up":
            set_up(live.table, person, message)
            return (yield from live.save(Action(person.id, id_)))
        if live.saved.is_stale(person.id, message["version"]):
            raise ServerError("stale")
        return (yield from live.act(person, message["action"], id_))

    def _hand_over(self, connection: Connection, number: int, to: int | None) -> Steps[str | None]:
        """Make a second token for a seat. ``tokens.py`` says when it replaces the first.

        With *to*, that is the token of someone who has joined again as a newcomer.
        """
        live = self._live
        token = new_token(live.saved.random) if to is None else None
        key = hashed(token) if token else live.saved.tokens.key_of(to)
        while key is None or key not in live.saved.tokens.hand_overs:
            asker, person = live.person_at(connection), live.table.person(number)
            if person is None or person.bot:
                raise ServerError("no-such-person")
            if person is not asker and asker is not live.table.host:
                raise IllegalMove("host-only")
            if person is not asker and person.id in live.presence.online:
                raise ServerError("still-here", name=person.name)
            if key is None or to is not None:
                newcomer = live.table.person(to)
                if not (key and newcomer) or newcomer.playing or newcomer.totals:
                    raise ServerError("not-a-newcomer")
                if asker in (person, newcomer) or newcomer is person:
                    raise ServerError("not-a-newcomer")
                live.table.remove(newcomer)
            live.saved.tokens.offer(key, HandOver(person.id, asker.id))
            yield from live.save()
        return token

    def _ask_coach(self, connection: Connection, id_: str | int | None) -> None:
        """The answer comes later, so that the person can move without waiting for it."""
        live = self._live
        game, person = live.table.game, live.person_at(connection)
        if not live.table.has_hints(person):
            others = any(map(live.table.has_hints, live.table.people))
            raise ServerError("no-hints-for-you" if others else "no-hints")
        if not (game and game.legal_moves(person.seat)):
            raise IllegalMove("not-your-turn")
        live.rates.spend(limits.HINTS, person.id, live.now)
        ticket = next(live.tickets)
        self._hints[ticket] = connection, id_
        bots = tuple(live.table.at(seat).bot for seat in range(game.players))
        arguments = (game.view(person.seat), bots)
        live.effects.append(Work(ticket, jobs.hint, arguments, True, urgent=True))

    def pass_on_hint(self, event: Worked) -> None:
        connections = self._live.connections
        connection, id_ = self._hints.pop(event.ticket, (None, None))
        if connection is None or connections.get(connection.handle) is not connection:
            return
        if isinstance(event.result, Refusal):
            connections.refuse(connection.handle, event.result, id_)
        else:
            connections.tell(connection, "hint", id=id_, **event.result)
