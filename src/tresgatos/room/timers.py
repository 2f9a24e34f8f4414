"""What a room does by itself when the time comes: bots' moves, and covering for the absent."""

from __future__ import annotations

from math import inf

from tresgatos.errors import Refusal
from tresgatos.room.bot_turns import BotTurn, decide, pause_before
from tresgatos.room.effects import Steps, WakeAt
from tresgatos.room.errors import ServerError
from tresgatos.room.events import Worked
from tresgatos.room.live_table import LiveTable
from tresgatos.table import Person, next_bot

#: Seconds until the room tries again after a change of its own has failed.
RETRY = 1.0


class Timers:
    def __init__(self, live: LiveTable) -> None:
        self._live = live
        self._turn: BotTurn | None = None
        self._retry_at = 0.0
        self._wake_at = inf

    def plan(self) -> None:
        """After an input: have the next bot think, and ask to be woken for whatever is due next."""
        live = self._live
        if not live.saved.loaded:
            self._turn = None
            return
        bot = next_bot(live.table) if self._running() else None
        turn = self._turn
        if bot is None:
            turn = None
        elif turn is None or (turn.person, turn.after) != (bot.id, live.saved.last_action):
            turn = None if live.now < self._retry_at else self._begin_turn(bot)
        self._turn = turn
        due = min(live.presence.next_absence(live.table), turn.due if turn and turn.action else inf)
        if live.now < self._retry_at:
            due = self._retry_at
        if due < self._wake_at:
            self._wake_at = due
            live.effects.append(WakeAt(due))

    def take(self, event: Worked) -> bool:
        """Take a bot's decision. Returns false if this work was for something else."""
        turn = self._turn
        if turn is None or turn.ticket != event.ticket:
            return False
        if isinstance(event.result, Refusal):
            self.fail(ServerError("failed"))
        else:
            turn.action = event.result
        return True

    def tick(self) -> Steps[None]:
        live, turn = self._live, self._turn
        self._wake_at = inf
        if not live.saved.loaded or live.now < self._retry_at:
            return
        if live.presence.next_absence(live.table) <= live.now:
            live.presence.cover_absences(live.table, live.now)
            yield from live.save()
        elif turn and turn.action and turn.due <= live.now:
            bot = live.table.person(turn.person)
            assert bot is not None
            yield from live.act(bot, turn.action)
        elif not (self._running() and next_bot(live.table)):
            live.stall(None)

    def fail(self, cause: Refusal) -> None:
        """Tell the players why nothing is happening, and try again shortly."""
        self._live.stall(cause)
        self._turn, self._retry_at = None, self._live.now + RETRY

    def _running(self) -> bool:
        """A table pauses while none of its people is there, unless it is only bots on show."""
        live = self._live
        if live.presence.online:
            return True
        return live.settings.exhibition and len(live.connections) > 0

    def _begin_turn(self, bot: Person) -> BotTurn:
        live = self._live
        due = live.now + pause_before(live.table, bot) * live.settings.bot_delay
        turn = BotTurn(bot.id, live.saved.last_action, due, next(live.tickets))
        decision = decide(live.table, bot, turn.ticket)
        if isinstance(decision, str):
            turn.action = decision
        else:
            live.effects.append(decision)
        return turn
