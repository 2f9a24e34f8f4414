"""What the rules of Three Cats give away about a rival's cards."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, final

from tresgatos.engine import Game
from tresgatos.events import Event
from tresgatos.games.three_cats import ACES, SPECIAL, ThreeCats, cards_matching
from tresgatos.knowledge.account import Guess, Knowledge
from tresgatos.setup import Rules

_NOBODY: Final = -1


@final
class ThreeCatsKnowledge(Knowledge):
    def __init__(self, game: str, players: int, rules: Rules, seat: int | None) -> None:
        super().__init__(game, players, rules, seat)
        self._by_color = bool(rules["match_color"])
        self._facing_ace = _NOBODY

    def catch_up(self, events: Sequence[Event], turn: int | None) -> None:
        super().catch_up(events, turn)
        if self.pending is not None:
            self._settle_draw(self.pending.seat == turn)

    def see(self, event: Event) -> None:
        kind, seat, cards, size = event
        if kind == "played" or kind == "drew" or kind == "passed" or kind == "forgot":
            if self.pending is not None:
                goes_on = self.pending.seat == seat and kind != "drew"
                if goes_on and kind == "played":
                    self.pending.cards &= cards[0].bit
                self._settle_draw(goes_on)
                self.pending = None
            if kind == "forgot":
                self._could_have_played(seat)
            self._facing_ace = _NOBODY
        elif kind == "faces-penalty":
            self._facing_ace = seat
        super().see(event)
        if kind == "drew" and not cards:
            slots = self.stock.slots
            self.pending = slots[-1]
            if size > 1:  # With `draw_until_playable`, only the last can have matched.
                for slot in slots[-size:-1]:
                    slot.cards &= ~self._matching()

    def _matching(self) -> int:
        return cards_matching(self.pile[-1], self._by_color)

    def _settle_draw(self, turn_goes_on: bool) -> None:
        """C5: a drawn card that matches keeps the turn, and any other ends it."""
        assert self.pending is not None
        if turn_goes_on:
            self.pending.cards &= self._matching()
        else:
            self.pending.cards &= ~self._matching()
            self.pending = None

    def _could_have_played(self, seat: int) -> None:
        """C12: only a card that could be played can fail for want of the call."""
        playable = ACES if seat == self._facing_ace else self._matching()
        if not self.rules["end_on_special"]:
            playable &= ~SPECIAL
        for stock in self.live:
            for slot in stock.slots:
                if slot.seat == seat:
                    slot.cards &= playable | stock.shown[seat]

    def complete(self, game: Game, guess: Guess) -> bool:
        if self.pending is not None:
            assert isinstance(game, ThreeCats)
            game.drawn = guess.slots[self.pending]
        return True


KNOWLEDGE: Final = ThreeCatsKnowledge
