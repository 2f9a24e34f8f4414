"""What each person at a table may do and know."""

from __future__ import annotations

from typing import Any

from tresgatos.bots import LEVELS
from tresgatos.errors import IllegalMove, UnreadableMove, quoted
from tresgatos.moves import Move, parse_move
from tresgatos.table import seating
from tresgatos.table.match import Match
from tresgatos.table.people import Person

_HOST_VERBS = ("add-bot", "remove", "start", "next-round", "rematch", "stand-in")
_VERBS = (*_HOST_VERBS, "leave", "back", "sit", "cut")


class Table(Match):
    """A match that its people run.

    All that anyone does is an action, a short text: :meth:`actions` lists a person's, and
    :meth:`act` carries one out.
    """

    def plays(self, person: Person) -> list[str]:
        """A person's actions as a player: those that a bot could do for them."""
        if self.game:
            return [str(move) for move in self.game.legal_moves(person.seat)]
        if person not in self.waiting_for():
            return []
        if self.phase == "cutting":
            return [f"cut {cards}" for cards in range(1, len(self.description.deck))]
        if seating.still_to_draw(self.people):
            return ["draw"]
        taken = {each.seat for each in self.people}
        return [f"sit {seat}" for seat in range(self.players) if seat not in taken]

    def duties(self, person: Person) -> list[str]:
        """A person's actions that run the table."""
        duties = ["back"] if person.stand_in else []
        if person is not self.host:
            return ["leave"] if self.phase == "lobby" and not person.bot else duties
        if self.phase == "lobby":
            full = len(self.people) == self.players
            duties += ["start"] if full else [f"add-bot {level}" for level in LEVELS]
            duties += [f"remove {each.id}" for each in self.people if each is not person]
        elif self.phase == "finished":
            duties.insert(0, "rematch" if self.champions() else "next-round")
        for idle in self.waiting_for():
            if not (idle is person or idle.bot or idle.stand_in):
                duties.append(f"stand-in {idle.id}")
        return duties

    def actions(self, person: Person) -> list[str]:
        """All that *person* may do now, moves first."""
        return self.plays(person) + self.duties(person)

    def act(self, person: Person, action: str) -> Move | None:
        """Carry out an action, or raise as ``Game.play`` does and change nothing.

        If the action was a move of the game, that move is returned.
        """
        verb, *words = action.lower().split() or [""]
        if self.game and verb not in _VERBS:
            move = parse_move(action)
            self.game.play(person.seat, move)
            if self.game.over:
                self._score(self.game.winners)
            return move
        if refusal := self.why_not(person, action):
            raise refusal
        match verb, *words:
            case ["add-bot", level]:
                self.add_bot(level)
            case ["remove", number]:
                self.people = [each for each in self.people if each.id != int(number)]
            case ["leave"]:
                self.people.remove(person)
            case ["start"]:
                self.start()
            case ["draw"]:
                self._draw_for_seat(person)
            case ["sit", seat]:
                self._sit(person, int(seat))
            case ["cut", cards]:
                self._deal(int(cards))
            case ["next-round" | "rematch"]:
                self.next_round()
            case ["stand-in", number]:
                next(each for each in self.people if each.id == int(number)).stand_in = True
            case ["back"]:
                person.stand_in = False
        return None

    def why_not(self, person: Person, action: str) -> IllegalMove | UnreadableMove | None:
        """The error that :meth:`act` would raise for this action, or ``None`` if it is open."""
        verb, *words = action.lower().split() or [""]
        if self.game and verb not in _VERBS:
            try:
                return self.game.why_not(person.seat, action)
            except UnreadableMove as error:
                return error
        if " ".join([verb, *words]) in self.actions(person):
            return None
        return self._refusal(person, verb, action)

    def _refusal(self, person: Person, verb: str, action: str) -> IllegalMove | UnreadableMove:
        if verb in _HOST_VERBS and person is not self.host:
            return IllegalMove("host-only")
        if self.phase == "lobby" and verb == "start":
            return IllegalMove("empty-seats")
        if self.phase == "lobby" and verb == "add-bot" and len(self.people) == self.players:
            return IllegalMove("table-full")
        if (self.phase, verb) in (("seating", "draw"), ("seating", "sit"), ("cutting", "cut")):
            if person not in self.waiting_for():
                return IllegalMove("not-your-turn")
            if verb == "cut":
                return IllegalMove("cut-range", most=len(self.description.deck) - 1)
            if verb == "sit" and not seating.still_to_draw(self.people):
                return IllegalMove("seat-taken")
        if verb in _VERBS:
            return IllegalMove("not-now", text=quoted(action))
        try:
            parse_move(action)
        except UnreadableMove as error:
            return error
        return IllegalMove("not-now", text=quoted(action))

    def state_for(self, person: Person | None, since: int = 0) -> dict[str, Any]:
        """What *person*, or a spectator, may know and do; without the first *since* events."""
        return self.public_state() | self.own_state(person, since)

    def own_state(self, person: Person | None, since: int = 0) -> dict[str, Any]:
        """The part of :meth:`state_for` that differs from one person to the next."""
        seat = person.seat if person else None
        view = self.game.view(seat).to_dict(since) if self.game else None
        actions: list[str] = []
        if person:  # As ``actions`` has them, without writing out the legal moves again.
            actions = (view["legal_moves"] if view else self.plays(person)) + self.duties(person)
        return {
            "you": person.id if person else None,
            "seat": seat,
            "view": view,
            "actions": actions,
        }
