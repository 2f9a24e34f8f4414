"""A table's life: the lobby, the seats, the rounds and the score."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random, SystemRandom
from typing import Literal, Self

from tresgatos.bots import check_level
from tresgatos.engine import CLOCKWISE, Game
from tresgatos.errors import IllegalMove
from tresgatos.games import describe
from tresgatos.moves import Move
from tresgatos.record import Record
from tresgatos.setup import Setup, check_number, check_seed
from tresgatos.shuffle import commitment
from tresgatos.table import seating
from tresgatos.table.people import Person, bot_name, check_name, unique_name
from tresgatos.table.round import Round

MAX_MATCH = 100

Phase = Literal["lobby", "seating", "cutting", "playing", "finished"]


class Table:
    """People playing a match of one game, first to *to* wins.

    This is the state and its steps; ``actions.py`` says who may take which step, and when.

    A *seed* makes the whole match repeatable and is the first round's seed. Without one, each
    shuffle takes its own from ``random``, so that one round's record says nothing of the next.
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
        self.seed = None if seed is None else check_seed(seed)
        self.random: Random = SystemRandom()
        self.phase: Phase = "lobby"
        self.people: list[Person] = []
        self.next_id = 0
        self.host: Person | None = None
        self.dealer: int | None = None
        self.round: Round | None = None
        self.round_number = 0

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
        table.next_id = len(bots)
        table.host = next((person for person in table.people if not person.bot), None)
        table.dealer = setup.dealer
        table.round = Round(setup, tuple(range(len(bots))))
        table.round.game = game = record.replay()
        table.round_number = 1 + sum(wins or [])
        table.phase = "playing"
        if game.over:
            table._score(game.winners)
        return table

    @property
    def game(self) -> Game | None:
        return self.round.game if self.round else None

    # Who is here.

    def join(self, name: str, bot: str | None = None) -> Person:
        """Add a human, or a bot of that level. The first human is the host."""
        name = unique_name(check_name(name), self.people)
        if self.phase != "lobby":
            raise IllegalMove("table-started")
        if len(self.people) == self.players:
            raise IllegalMove("table-full")
        person = Person(self.next_id, name, None if bot is None else check_level(bot))
        self.next_id += 1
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
        for person in self.people:
            if person.id == number:
                return person
        return None

    def at(self, seat: int) -> Person:
        return next(person for person in self.people if person.seat == seat)

    def waiting_for(self) -> list[Person]:
        """Those who hold the table up. In the lobby and between rounds, that is nobody."""
        if game := self.game:
            return [] if game.turn is None else [self.at(game.turn)]
        if self.phase == "seating":
            standing = [p for p in seating.choosing_order(self.people) if p.seat is None]
            return seating.still_to_draw(self.people) or standing[:1]
        if self.round:  # T3
            return [self.at((self.round.setup.dealer + CLOCKWISE) % self.players)]
        return []

    def champions(self) -> list[Person]:
        """G6: those who have won the match."""
        return [person for person in self.people if person.wins >= self.to]

    # How the match moves on.

    def start(self) -> None:
        if self.description.draw_and_cut:
            self.phase = "seating"
            return
        for seat, person in enumerate(self.people):
            person.seat = seat
        self._shuffle(Random(self.seed_for("dealer")).randrange(self.players))  # C2

    def draw_for_seat(self, person: Person) -> None:
        seed = self.seed_for(f"draw/{person.id}/{len(person.draws)}")
        seating.draw_card(person, self.people, seed)

    def sit(self, person: Person, seat: int) -> None:
        person.seat = seat
        if self.dealer is None:  # T2: the highest card chooses first, and deals.
            self.dealer = seat
        if all(each.seat is not None for each in self.people):
            self._shuffle(self.dealer)

    def deal(self, cut: int) -> None:
        assert self.round is not None
        self.round.deal(cut)
        self.phase = "playing"

    def play(self, person: Person, move: Move) -> None:
        game = self.game
        assert game is not None
        game.play(person.seat, move)
        if game.over:
            self._score(game.winners)

    def next_round(self) -> None:
        """Pass the deal (G6). After a match, the scores start again."""
        assert self.dealer is not None
        if self.champions():
            for person in self.people:
                person.wins = 0
        self._shuffle((self.dealer + self.description.deal_passes) % self.players)

    def seed_for(self, purpose: str) -> str:
        """128 bits that say nothing of any other seed."""
        if self.seed is None:
            return self.random.randbytes(16).hex()
        return commitment(f"{self.seed}/{purpose}")[:32]

    def _shuffle(self, dealer: int) -> None:
        self.round_number += 1
        self.dealer = dealer
        seed = self.seed if self.round_number == 1 else None
        if seed is None:
            seed = self.seed_for(f"round/{self.round_number}")
        seated = [self.at(seat) for seat in range(self.players)]
        names = tuple(person.name for person in seated)
        setup = Setup(self.description, names, self.rules, seed, dealer)
        self.round = Round(setup, tuple(person.id for person in seated))
        self.phase = "cutting"
        if not self.description.draw_and_cut:
            self.deal(0)

    def _score(self, winners: tuple[int, ...]) -> None:
        self.phase = "finished"
        for seat in winners:
            self.at(seat).wins += 1
