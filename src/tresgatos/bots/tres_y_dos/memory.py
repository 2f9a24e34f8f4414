"""What one seat of Tres y Dos has seen of the others' turns and of the stock."""

from __future__ import annotations

from typing import Final, final

from tresgatos.cards import FULL_DECK, Card, mask_of
from tresgatos.engine import View
from tresgatos.knowledge.account import Knowledge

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
        self._knowledge: Knowledge | None = None
        self._top = 0
        self._took = False

    def catch_up(self, view: View) -> None:
        known = self._knowledge
        if known is None:
            known = Knowledge(view.game, len(view.hand_sizes), view.rules, view.seat)
            self._knowledge = known
            self.rivals = [Rival() for _ in view.hand_sizes]
        for event in view.events[known.read :]:
            kind = event.kind
            if kind == "drew" or kind == "took":
                self._top, self._took = known.pile[-1].index // 4, kind == "took"
            elif kind == "discarded" and event.seat != view.seat:
                turns = self.rivals[event.seat].turns
                turns.append(Turn(self._top, self._took, event.cards[0].index // 4))
                if len(turns) > RECENT:
                    turns.pop(0)
            known.see(event)
        self.stock, self.reshuffled = known.stock.hidden, len(known.stocks) > 1
        for seat, rival in enumerate(self.rivals):
            rival.held = 0 if seat == view.seat else known.seen_in_hand[seat]
