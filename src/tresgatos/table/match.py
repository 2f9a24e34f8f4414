"""A table's life: the lobby, the seats, the cut, the rounds and the match."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from random import Random
from typing import Any, Literal, Self

from tresgatos.bots import check_level
from tresgatos.engine import CLOCKWISE, Game
from tresgatos.errors import IllegalMove, quoted
from tresgatos.games import describe
from tresgatos.record import Record
from tresgatos.setup import Setup, check_number, check_seed
from tresgatos.shuffle import commitment, fresh_seed
from tresgatos.table import seating
from tresgatos.table.people import Person, bot_name, check_name, unique_name

MAX_MATCH = 100

Phase = Literal["lobby", "seating", "cutting", "playing", "finished"]


class Match:
    """People playing a match of one game, first to *to* wins.

    This is the state and its steps. ``Table`` adds who may take which step, and when.

    A *seed* makes the whole match repeatable and is the first round's seed. Without one, each
    shuffle takes its own from the system, so that a finished round's record says nothing of the
    next.
    """

    def __init__(
        self,
        game: str,
        players: int | None = None,
        *,
        rules: Mapping[str, int] | None = None,
        to: int = 1,
        hints: bool = False,
        seed: int | str | None = None,
    ) -> None:
        self.description = describe(game)
        self.rules = self.description.check_rules(rules)
        self.players = self.description.check_players(players, self.rules)
        self.to = check_number("match", to, 1, MAX_MATCH)
        self.hints = hints
        self.phase: Phase = "lobby"
        self.people: list[Person] = []
        self.host: Person | None = None
        self.round = 0
        self.dealer: int | None = None
        self.game: Game | None = None
        self.commitment: str | None = None
        self._match_seed = None if seed is None else check_seed(seed)
        self._round_seed = ""
        self._next_id = 0

    # Who is here.

    def join(self, name: str, bot: str | None = None) -> Person:
        """Add a human, or a bot of that level. The first human is the host."""
        name = unique_name(check_name(name), self.people)
        if self.phase != "lobby":
            raise IllegalMove("table-started")
        if len(self.people) == self.players:
            raise IllegalMove("table-full")
        person = Person(self._next_id, name, None if bot is None else check_level(bot))
        self._next_id += 1
        self.people.append(person)
        if self.host is None and bot is None:
            self.host = person
        return person

    def add_bot(self, level: str) -> Person:
        if len(self.people) == self.players:
            raise IllegalMove("table-full")
        return self.join(bot_name(self.people), level)

    def person(self, number: int | None) -> Person | None:
        """The person with this id, if they are still at the table."""
        return next((person for person in self.people if person.id == number), None)

    def at(self, seat: int) -> Person:
        return next(person for person in self.people if person.seat == seat)

    def waiting_for(self) -> list[Person]:
        """Those who hold the table up. In the lobby and between rounds, that is nobody."""
        if self.phase == "seating":
            standing = [p for p in seating.choosing_order(self.people) if p.seat is None]
            return seating.still_to_draw(self.people) or standing[:1]
        if self.phase == "cutting" and self.dealer is not None:  # T3
            return [self.at((self.dealer + CLOCKWISE) % self.players)]
        if self.game and self.game.turn is not None:
            return [self.at(self.game.turn)]
        return []

    def champions(self) -> list[Person]:
        """G6: those who have won the match."""
        return [person for person in self.people if person.wins >= self.to]

    # How the match moves on.

    def start(self) -> None:
        if self.phase != "lobby" or len(self.people) < self.players:
            raise IllegalMove("empty-seats" if self.phase == "lobby" else "table-started")
        if self.description.draw_and_cut:
            self.phase = "seating"
            return
        for seat, person in enumerate(self.people):
            person.seat = seat
        self._shuffle(Random(self._seed("dealer")).randrange(self.players))  # C2

    def next_round(self) -> None:
        """Pass the deal (G6). After a match, the scores start again."""
        if self.phase != "finished" or self.dealer is None:
            raise IllegalMove("not-now", text=quoted("next-round"))
        if self.champions():
            for person in self.people:
                person.wins = 0
        self._shuffle((self.dealer + self.description.deal_passes) % self.players)

    def _draw_for_seat(self, person: Person) -> None:
        seed = self._seed(f"draw/{person.id}/{len(person.draws)}")
        seating.draw_card(person, self.people, seed)

    def _sit(self, person: Person, seat: int) -> None:
        person.seat = seat
        if self.dealer is None:  # T2: the highest card chooses first, and deals.
            self.dealer = seat
        if all(each.seat is not None for each in self.people):
            self._shuffle(self.dealer)

    def _shuffle(self, dealer: int) -> None:
        self.round += 1
        self.dealer = dealer
        self.game = None
        first = self._match_seed if self.round == 1 else None
        self._round_seed = self._seed(f"round/{self.round}") if first is None else first
        self.commitment = commitment(self._round_seed)
        self.phase = "cutting"
        if not self.description.draw_and_cut:
            self._deal(0)

    def _deal(self, cut: int) -> Game:
        assert self.dealer is not None
        names = tuple(self.at(seat).name for seat in range(self.players))
        setup = Setup(self.description, names, self.rules, self._round_seed, self.dealer, cut)
        self.game = setup.deal()
        self.phase = "playing"
        return self.game

    def _score(self, winners: tuple[int, ...]) -> None:
        self.phase = "finished"
        for seat in winners:
            self.at(seat).wins += 1

    def _seed(self, purpose: str) -> str:
        if self._match_seed is None:
            return fresh_seed()
        return commitment(f"{self._match_seed}/{purpose}")[:32]

    # What leaves the table.

    def record(self) -> Record:
        """The current round with its commitment. It holds every hidden card."""
        if self.game is None:
            raise IllegalMove("not-now", text=quoted("record"))
        return replace(self.game.record(), commitment=self.commitment)

    def public_state(self) -> dict[str, Any]:
        """What everyone may know of the table, as JSON data."""
        return {
            "game": self.description.name,
            "players": self.players,
            "rules": self.rules,
            "to": self.to,
            "hints": self.hints,
            "phase": self.phase,
            "round": self.round,
            "dealer": self.dealer,
            "commitment": self.commitment,
            "cut": self.game.setup.cut if self.game else None,
            "host": self.host.id if self.host else None,
            "people": [person.to_dict() for person in self.people],
            "waiting": [person.id for person in self.waiting_for()],
            "champions": [person.id for person in self.champions()],
        }

    # Putting a table away and taking it out again.

    def save(self) -> dict[str, Any]:
        """All but the current round's moves, as JSON data. It holds the round's seed."""
        state = self.public_state()
        del state["waiting"], state["champions"], state["commitment"]
        return state | {"seed": self._round_seed, "next_id": self._next_id}

    @classmethod
    def load(cls, saved: dict[str, Any], moves: Iterable[tuple[int, str]]) -> Self:
        """The table that :meth:`save` wrote, after the current round's *moves*."""
        settings = {key: saved[key] for key in ("rules", "to", "hints")}
        table = cls(saved["game"], saved["players"], **settings)
        table.people = [Person(**person) for person in saved["people"]]
        table.host = table.person(saved["host"])
        table.round, table.dealer = saved["round"], saved["dealer"]
        table._round_seed, table._next_id = saved["seed"], saved["next_id"]
        table.commitment = commitment(saved["seed"]) if table.round else None
        if saved["cut"] is not None:
            game = table._deal(saved["cut"])
            for seat, move in moves:
                game.play(seat, move)
        table.phase = saved["phase"]
        return table

    @classmethod
    def resume(
        cls,
        record: Record,
        bots: list[str | None],
        *,
        to: int = 1,
        wins: list[int] | None = None,
        hints: bool = False,
        seed: int | str | None = None,
    ) -> Self:
        """A table that carries on from *record*.

        *bots* holds a level or ``None`` for each seat, and *wins* the score before this round.
        A *seed* makes the later rounds repeatable.
        """
        setup = record.setup
        table = cls(record.game, len(bots), rules=setup.rules, to=to, hints=hints, seed=seed)
        for seat, (name, bot) in enumerate(zip(setup.names, bots, strict=True)):
            level = None if bot is None else check_level(bot)
            table.people.append(Person(seat, name, level, seat, wins[seat] if wins else 0))
        table.host = next((person for person in table.people if not person.bot), None)
        table.round = 1 + sum(wins or [])
        table.dealer = setup.dealer
        table.commitment = commitment(setup.seed)
        table.game = record.replay()
        table.phase = "playing"
        if table.game.over:
            table._score(table.game.winners)
        return table
