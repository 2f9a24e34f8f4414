"""What stays hidden in Showdown besides the hands: the cards exchanged and the fives shown."""

from __future__ import annotations

from typing import Final, final

from tresgatos.cards import cards_in, mask_of
from tresgatos.engine import Game
from tresgatos.events import Event
from tresgatos.games.showdown import Showdown
from tresgatos.knowledge.account import Guess, Knowledge
from tresgatos.setup import Rules
from tresgatos.shuffle import shuffled


@final
class ShowdownKnowledge(Knowledge):
    def __init__(self, game: str, players: int, rules: Rules, seat: int | None) -> None:
        super().__init__(game, players, rules, seat)
        self._face_down: list[tuple[int, Event]] = []

    def see(self, event: Event) -> None:
        if event.kind in ("exchanged", "showed") and not event.cards:
            self._face_down.append((self.read, event))
        super().see(event)

    def complete(self, game: Game, guess: Guess) -> bool:
        assert isinstance(game, Showdown)
        fives = list(game.fives)
        for number, (kind, seat, _, size) in self._face_down:
            if kind == "exchanged":
                away = _some(game.hands[seat] & self.unseen, size, guess, number)
                guess.events[number] = away
                game.hands[seat] ^= away
                for slot in self.stock.slots:
                    if slot.seat == seat and slot.event > number:
                        guess.slots[slot] = game.hands[seat]
            else:
                if not game.over:
                    fives[seat] = _some(game.hands[seat] | game.community, size, guess, number)
                guess.events[number] = fives[seat]
        game.fives = tuple(fives)
        return True


def _some(cards: int, size: int, guess: Guess, event: int) -> int:
    return mask_of(shuffled(cards_in(cards), f"{guess.seed}/event", event)[:size])


KNOWLEDGE: Final = ShowdownKnowledge
