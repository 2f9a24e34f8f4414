"""A round as its set-up and its moves."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tresgatos.cards import names_of
from tresgatos.errors import IllegalMove, RecordError
from tresgatos.moves import Move
from tresgatos.setup import Setup
from tresgatos.shuffle import commitment

if TYPE_CHECKING:
    from collections.abc import Iterator

    from tresgatos.engine import Game

FORMAT = 1


@dataclass(frozen=True)
class Record:
    """A round, finished or not. It holds every hidden card."""

    setup: Setup
    moves: tuple[tuple[int, Move], ...] = field(repr=False)
    commitment: str | None = None

    @property
    def game(self) -> str:
        return self.setup.description.name

    @property
    def players(self) -> tuple[str, ...]:
        return self.setup.names

    def steps(self) -> Iterator[Game]:
        """The game as dealt, then after each move. It is one game, moving on: copy to keep it."""
        if self.commitment not in (None, commitment(self.setup.seed)):
            raise RecordError("commitment")
        game = self.setup.deal()
        yield game
        for number, (seat, move) in enumerate(self.moves, 1):
            try:
                game.play(seat, move)
            except IllegalMove as error:
                cause = error.phrase.to_dict()
                raise RecordError(
                    "illegal-move", move=number, text=f"{seat} {move}", cause=cause
                ) from None
            yield game

    def replay(self) -> Game:
        """The game after the last move. Raises ``RecordError`` if the record isn't true."""
        *_, game = self.steps()
        return game

    def to_dict(self) -> dict[str, Any]:
        setup = self.setup
        defaults = setup.description.rules
        return {
            "format": FORMAT,
            "game": self.game,
            "players": list(setup.names),
            "dealer": setup.dealer,
            "rules": {name: v for name, v in setup.rules.items() if v != defaults[name]},
            "seed": setup.seed,
            **({"commitment": self.commitment} if self.commitment else {}),
            "cut": setup.cut,
            "deck": names_of(setup.deck) if setup.deck else None,
            "moves": [f"{seat} {move}" for seat, move in self.moves],
        }

    def dumps(self) -> str:
        """The record as JSON, one move a line."""
        return json.dumps(self.to_dict(), indent=1, ensure_ascii=False)
