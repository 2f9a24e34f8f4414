"""A bot of the user's own at a table. It runs in a process of its own, as in a tournament."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from tresgatos.bots import new_bot
from tresgatos.engine import View
from tresgatos.errors import UnreadableMove, quoted
from tresgatos.lab.bot_process import BotProcess, Forfeit, Limits
from tresgatos.lab.entries import Entry
from tresgatos.lab.own_seeds import own_seed
from tresgatos.lab.turns import SILENCE, answer
from tresgatos.moves import Move, parse_move
from tresgatos.table.autoplay import STAND_IN_LEVEL
from tresgatos.table.people import MAX_NAME
from tresgatos.terminal.errors import Problem

#: People wait longer than a tournament does.
LIMITS = Limits(move_time=10.0)


class OwnBot:
    """Plays any number of seats. When it fails, a stand-in finishes that round at that seat.

    *on_failure* is told of that. If the bot is *heard*, what it prints goes to standard error.
    """

    def __init__(self, entry: Entry, on_failure: Callable[[Problem], None], heard: bool) -> None:
        self._entry, self._on_failure, self._heard = entry, on_failure, heard
        self._level = new_bot(STAND_IN_LEVEL if entry.place else entry.level)
        self._idle: list[BotProcess] = []
        self._round = 0
        #: By seat, for this round. ``None`` is a seat that the level plays.
        self._seats: dict[int | None, BotProcess | None] = {}
        if entry.place:
            try:
                self._idle.append(self._start())
            except Forfeit as fault:
                cause = f"{fault.detail} ({fault.place})" if fault.place else fault.detail
                raise Problem("bot-import", bot=entry.name, cause=cause) from None

    @property
    def name(self) -> str:
        """Its class's name if that says anything, and else its file's."""
        entry = self._entry
        name = entry.class_name if entry.class_name != "Bot" else ""
        name = name or Path(entry.place).name.removesuffix(".py") or entry.level.capitalize()
        return "".join(filter(str.isprintable, name)).strip()[:MAX_NAME] or "Bot"

    def choose(self, round_: int, view: View, may_decline: bool = False) -> Move | None:
        """A legal move, or ``None`` if the bot *may_decline* and does."""
        if round_ != self._round:
            self._idle += filter(None, self._seats.values())
            self._round, self._seats = round_, {}
        try:
            if view.seat not in self._seats:
                self._seats[view.seat] = None
                if self._entry.place:
                    self._begin(view)
            if process := self._seats[view.seat]:
                return _checked(process.ask(view, may_decline), view, process.place)
        except Forfeit as fault:
            self._idle += filter(None, [self._seats[view.seat]])
            self._seats[view.seat] = None
            self._on_failure(Problem("bot-failed", bot=self.name, cause=str(fault)))
        move = answer(self._level, view, may_decline)
        return move if isinstance(move, Move) else None

    def close(self) -> None:
        for process in filter(None, [*self._idle, *self._seats.values()]):
            process.close()

    def _begin(self, view: View) -> None:
        while self._idle and not self._idle[-1].alive:
            self._idle.pop().close()
        process = self._seats[view.seat] = self._idle.pop() if self._idle else self._start()
        process.begin(own_seed(self._round, view))

    def _start(self) -> BotProcess:
        process = BotProcess(self._entry, LIMITS, heard=self._heard)
        try:
            process.load()
        except BaseException:
            process.close()
            raise
        return process


def _checked(reply: object, view: View, place: str) -> Move | None:
    if reply is SILENCE:
        return None
    try:
        if (move := parse_move(str(reply))) in view.legal_moves:
            return move
    except UnreadableMove:
        pass
    raise Forfeit("illegal", f"It chose {quoted(reply)}.", place)
