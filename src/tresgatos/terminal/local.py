"""A match at this keyboard, against bots or each other."""

from __future__ import annotations

import math
import time
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rich.text import Text

from tresgatos.bots import coach
from tresgatos.errors import Refusal
from tresgatos.room.bot_turns import decide
from tresgatos.table import Person, Table, act, next_bot, plays, state_for
from tresgatos.terminal.console.keyboard import Leave
from tresgatos.terminal.display import REMEMBERED, Display
from tresgatos.terminal.errors import Problem
from tresgatos.terminal.files.autosave import Autosave
from tresgatos.terminal.parsing.parse_input import read_action, split
from tresgatos.terminal.render.scene import Scene

BOT_DELAY = 0.8


def state_of(table: Table, person: Person | None) -> dict[str, Any]:
    """``Table.state_for`` with only the latest events, so that a long round stays quick."""
    since = max(0, len(table.game.history(None)) - REMEMBERED) if table.game else 0
    return state_for(table, person, since) | {"since": since}


class LocalGame:
    """Plays *table* to the end of its match, keeping the round in *file* if there is one."""

    def __init__(
        self,
        table: Table,
        display: Display,
        *,
        seed: str | None = None,
        file: Path | None = None,
        resumed: Path | None = None,
        bot_delay: float = BOT_DELAY,
    ) -> None:
        self.table = table
        self.display = display
        self.screen = display.screen
        self.translator = display.translator
        self.seed = seed
        self.autosave = Autosave(file, seed, resumed)
        display.save = self.autosave.save_now
        self.bot_delay = bot_delay if self.screen.attended else 0
        self.humans = [person for person in table.people if not person.bot]
        self._alone = self.humans[0] if len(self.humans) == 1 else None
        #: Whose hand may be on the screen when several share it.
        self._holder: Person | None = None

    @property
    def over(self) -> bool:
        return self.table.phase == "finished" and bool(self.table.champions())

    def play(self, offer_rematch: bool = False) -> None:
        try:
            self._play_match()
            while offer_rematch and self._wants_rematch():
                self.table.next_round()
                self._play_match()
        finally:
            if len(self.humans) > 1 and self.screen.attended and not self.over:
                self.screen.wipe()

    def _play_match(self) -> None:
        table = self.table
        self._keep()
        if self.humans:
            self.display.welcome()
        while not self.over:
            if table.phase == "finished":
                self._between_rounds()
            elif bot := next_bot(table):
                self._bot_acts(bot)
            else:
                self._person_acts(table.waiting_for()[0])
            self._keep()
        self._show_everyone([])

    def _wants_rematch(self) -> bool:
        question = [Text(self.translator.say("terminal.ask.rematch"), "bold")]
        self.screen.keyboard.held = None
        while True:
            self._show_everyone(question if self.screen.live else [])
            if not self.screen.live:
                self.screen.print(*question)
            if (line := self.display.read()) is not None:
                return split(line, self.translator)[0] in ("yes", "rematch")

    def close(self) -> None:
        """Once the screen is given back: leave the result on it, or the way to carry on."""
        say, autosave = self.translator.say, self.autosave
        if autosave.empty:
            self.screen.farewell(say("terminal.left.before-deal"))
        elif not self.over or autosave.behind:
            autosave.save_on_leaving(self.screen)
        elif self.screen.attended and not self.screen.plain:
            self.screen.print(*self.display.picture(Scene(self._public(), self.translator), []))
        if self.over and self.humans and self.screen.attended:
            with suppress(OSError):
                seat = self._alone.seat if self._alone else None
                self.display.offer_review(autosave.file_to_review(), seat)

    # Turns.

    def _bot_acts(self, bot: Person) -> None:
        self._holder = None
        due = time.monotonic() + self.bot_delay
        scene = self._show_everyone()
        found = decide(self.table, bot, 0)
        action = found if isinstance(found, str) else found.job(*found.arguments)
        line = self._pause(due)
        with suppress(Refusal):
            if line and (out_of_turn := read_action(line, scene)) in scene.actions:
                act(self.table, self.humans[0], out_of_turn)
                return
        if line and self.humans:  # Typed ahead: it waits for their turn.
            self.screen.keyboard.held = line
        act(self.table, bot, action)

    def _pause(self, until: float, footer: list[Text] | None = None) -> str | None:
        """Wait for the eye to follow, or until something is typed that isn't a command."""
        screen = self.screen
        while screen.keyboard.held is None and (screen.paging or time.monotonic() < until):
            line = screen.read(math.inf if screen.paging else until - time.monotonic())
            if line is not None and not self.display.obey(line):
                return line
            if line is not None:
                self._show_everyone(footer)
        return None

    def _person_acts(self, person: Person) -> None:
        offered = plays(self.table, person)
        if len(offered) == 1 and offered[0].startswith("sit"):  # The last seat is no choice.
            act(self.table, person, offered[0])
            return
        if len(self.humans) > 1:
            self.display.tell(self._public())
            if self.table.game and self.screen.attended and self._holder is not person:
                self._hand_over(person)
        state = state_of(self.table, person) | {"actions": offered}
        while True:
            scene = self.display.show(state)
            if (line := self.display.read()) is None:
                continue
            try:
                match split(line, self.translator)[0]:
                    case "hint":
                        self._hint(person, scene)
                    case "leave":
                        raise Leave
                    case "stand-in" | "hand-over" | "back":
                        raise Problem("only-at-server")
                    case _:
                        act(self.table, person, read_action(line, scene))
                        return
            except Refusal as slip:
                self.screen.note(self.translator.tell(slip.phrase))

    def _hint(self, person: Person, scene: Scene) -> None:
        if self.table.game is None:
            raise Problem("no-hint-yet")
        advice = coach.hint(self.table.game.view(person.seat))
        self.display.advise(scene, str(advice.move), advice.reason)

    def _hand_over(self, person: Person) -> None:
        self.screen.wipe()
        self.screen.keyboard.held = None
        state = self._public()
        name = Scene(state, self.translator).name(asdict(person))
        while True:
            question = Text(self.translator.say("terminal.ask.hand-over", name=name), "bold")
            if self.screen.live:
                self.display.show(state, [question])
            else:
                self.display.forget()
                self.screen.print(question)
            if self.display.read() is not None:
                break
        self.display.retell(2 * self.table.players)
        self._holder = person

    def _between_rounds(self) -> None:
        self._holder = None
        if not (self.humans and self.screen.attended):
            self._show_everyone([])
            self._pause(time.monotonic() + 4 * self.bot_delay, [])
        else:
            self.screen.keyboard.held = None
            state = self._public() | {"actions": ["next-round"]}
            while self.display.show(state) and self.display.read() is None:
                pass
        self.table.next_round()

    def _public(self) -> dict[str, Any]:
        """The table as everyone at this keyboard may see it."""
        return state_of(self.table, self._alone) | {"actions": []}

    def _show_everyone(self, footer: list[Text] | None = None) -> Scene:
        """Show the table while it waits for no person. One who is alone may move out of turn."""
        state = self._public()
        if state["view"] and self.screen.live:
            state["actions"] = state["view"]["legal_moves"]
        elif state["view"]:
            state["view"]["legal_moves"] = []
        return self.display.show(state, footer)

    def _keep(self) -> None:
        try:
            self.autosave.keep(self.table)
        except Problem as problem:
            self.screen.note(self.translator.tell(problem.phrase))
