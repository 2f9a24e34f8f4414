"""A match at a server's table."""

from __future__ import annotations

from typing import Any

from rich.text import Text

from tresgatos.errors import Refusal
from tresgatos.terminal.console.keyboard import Leave
from tresgatos.terminal.display import Display
from tresgatos.terminal.errors import Problem
from tresgatos.terminal.network.connection import Connection
from tresgatos.terminal.network.http_client import refusal
from tresgatos.terminal.parsing.parse_input import person_named, read_action, split
from tresgatos.terminal.render.scene import Scene

# The socket and the keyboard are watched by turns, this long each.
GLANCE = 0.03


class JoinedGame:
    def __init__(self, connection: Connection, display: Display, invitation: str) -> None:
        self.connection = connection
        self.display = display
        self.screen = display.screen
        self.translator = display.translator
        self.invitation = invitation
        #: Whether this person has given up their seat, and the server has agreed.
        self.left = False
        self.scene: Scene | None = None
        #: The last link made for moving a seat. It must outlast the screen if the seat was ours.
        self.seat_link: str | None = None
        self._leaving = False
        self._was_connected = True
        self._trouble_told: str | None = None
        self._told_watching = False

    @property
    def over(self) -> bool:
        return bool(self.scene and self.scene.state["champions"])

    @property
    def _watching(self) -> bool:
        return self.scene is None or self.scene.state["you"] is None

    @property
    def _trouble(self) -> str | None:
        trouble = self.connection.trouble
        return self.translator.tell(trouble.phrase) if trouble else None

    def play(self) -> None:
        """Until the person leaves. With a pipe for a keyboard, until the match is over."""
        connection, screen = self.connection, self.screen
        self._show()
        self.display.welcome()
        while screen.attended or not self.over:
            idle = not (connection.settled and self.scene and self.scene.menu)
            if message := self._receive(GLANCE if idle else 0):
                self._take(message)
            elif self.scene and (
                connection.connected != self._was_connected or self._trouble != self._trouble_told
            ):
                self._show()
            elif screen.attended or self._ready_for_a_pipe():
                self._listen()

    def _ready_for_a_pipe(self) -> bool:
        """Its next line may be its last, so all that it sent must have been answered."""
        connection = self.connection
        lost = self.scene is not None and not connection.connected
        return connection.settled or (lost and connection.answered)

    def _receive(self, seconds: float) -> dict[str, Any] | None:
        try:
            return self.connection.receive(seconds)
        except Problem as problem:
            # The answer to `leave` was lost, but the seat is gone.
            if self._leaving and problem.code in ("removed", "bad-token"):
                self.left = True
                raise Leave from None
            raise

    def _take(self, message: dict[str, Any]) -> None:
        match message["type"]:
            case "ack" if self._leaving:
                self.left = True
                raise Leave
            case "ack" | "reaction":
                return
            case "error" if not self.scene or (self._leaving and not self.connection.answered):
                return  # The close that follows tells whether this is the end.
            case "error":
                self._leaving = False
                self.screen.note(self.translator.tell(refusal(message).phrase))
            case "hint" if self.scene:
                self.display.advise(self.scene, message["move"], message["phrase"])
            case "hand-over":
                self.seat_link = f"{self.invitation}#seat={message['token']}"
                self.screen.note(self.translator.say("terminal.seat-link", link=self.seat_link))
        self._show()

    def _listen(self) -> None:
        keyboard, scene = self.screen.keyboard, self.scene
        waiting = keyboard.held is not None
        line = self.screen.read(GLANCE, prompt=bool(scene and scene.menu))
        if line is None:
            return
        if self.display.obey(line) or scene is None:
            pass
        elif self._watching and not self.screen.attended:
            if line and not self._told_watching:  # Once, since the pipe may never run dry.
                self._told_watching = True
                self.screen.note(self.translator.say("server.spectator"))
            return
        elif self._too_early(line, scene):
            keyboard.held = line
            if waiting:
                return
        else:
            try:
                self._send(line, scene)
            except Refusal as slip:
                self.screen.note(self.translator.tell(slip.phrase))
        self._show()

    def _too_early(self, line: str, scene: Scene) -> bool:
        """A pipe can't see whose turn it is, so its line waits for the next thing to decide."""
        if self.screen.attended:
            return self.connection.connected and not self.connection.settled
        if not self.connection.settled:
            return True
        # Waiting never makes `leave` possible, so it is answered at once.
        offered = {"leave", *(action.split()[0] for action in scene.actions)}
        return not scene.menu and split(line, self.translator)[0] not in offered

    def _send(self, line: str, scene: Scene) -> None:
        verb, words = split(line, self.translator)
        if not self.connection.connected and not self.connection.answered:
            raise Problem("still-sending")
        if verb == "hint":
            self.connection.send("hint")
        elif verb == "hand-over":
            person = person_named(words, scene) if words else scene.state["you"] or 0
            self.connection.send("hand-over", person=person)
        else:
            action = read_action(line, scene)
            self._leaving = action == "leave"
            self.connection.send("act", action=action, version=scene.state["version"])

    def _show(self) -> None:
        connection, say = self.connection, self.translator.say
        lost = connection.state is not None and not connection.connected
        if not self.screen.live and self.scene and connection.connected != self._was_connected:
            self.screen.note(say("terminal.reconnecting" if lost else "terminal.reconnected"))
        trouble = self._trouble
        if not self.screen.live and trouble and trouble != self._trouble_told:
            self.screen.note(trouble)
        self._was_connected, self._trouble_told = connection.connected, trouble
        if connection.state is None:
            self.screen.show([say("terminal.connecting", link=connection.address.link)])
            return
        warning = [Text(say("terminal.reconnecting"), "bold yellow")] if lost else None
        if warning and trouble and self.screen.live:
            warning.append(Text(trouble, "yellow"))
        state = connection.state | {"invitation": self.invitation}
        self.scene = self.display.show(state, warning)
