"""What one seat of Tres y Dos has seen of the others' turns and of the stock."""

from __future__ import annotations

from typing import Final, final

from tresgatos.cards import FULL_DECK, Card, mask_of
from tresgatos.engine import View

ALL: Final = mask_of(FULL_DECK)
#: Turns further back than this say little about a hand.
RECENT: Final = 16


@final
class Turn:
    """The rank that lay on the pile, whether it was taken, and the rank thrown."""

    def __init__(self, top: int, took: bool, thrown: int) -> None:
        self.top = top
        self.took = took
        self.thrown = thrown


@final
class Rival:
    """What another seat has shown of its hand."""

    def __init__(self) -> None:
        self.held = 0  # Taken from the pile, and not discarded since.
        self.turns: list[Turn] = []

    def let_go(self, card: Card) -> bool:
        """Whether they lately threw that rank or left it lying, and hold none from the pile."""
        rank = card.index // 4
        shunned = any(t.thrown == rank or (t.top == rank and not t.took) for t in self.turns)
        return shunned and not self.held & card.same_rank


@final
class Memory:
    """The round so far, read from a seat's views."""

    def __init__(self) -> None:
        self.rivals: list[Rival] = []  # By seat; this seat's own stays empty.
        self.stock = ALL  # The cards that may be in the stock.
        self.reshuffled = False
        self._pile: list[Card] = []
        self._top = 0
        self._took = False
        self._read = 0

    def catch_up(self, view: View) -> None:
        if not self.rivals:
            self.rivals = [Rival() for _ in view.hand_sizes]
        events = view.events[self._read :]
        self._read += len(events)
        for event in events:
            kind = event.kind
            for card in event.cards:
                self.stock &= ~card.bit
            if kind == "drew" or kind == "took":
                self._top, self._took = self._pile[-1].index // 4, kind == "took"
            if event.seat != view.seat and event.cards:
                self._watch(self.rivals[event.seat], kind, event.cards[0])
            if kind == "discarded" or kind == "turned":
                self._pile.append(event.cards[0])
            elif kind == "took":
                self._pile.pop()
            elif kind == "reshuffled":
                self.stock, self._pile = mask_of(self._pile[:-1]), self._pile[-1:]
                self.reshuffled = True

    def _watch(self, rival: Rival, kind: str, card: Card) -> None:
        if kind == "took":
            rival.held |= card.bit
        elif kind == "discarded":
            rival.held &= ~card.bit
            rival.turns.append(Turn(self._top, self._took, card.index // 4))
            if len(rival.turns) > RECENT:
                rival.turns.pop(0)
