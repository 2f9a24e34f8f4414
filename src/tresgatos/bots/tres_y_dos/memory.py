"""What one seat of Tres y Dos can tell about the cards that it doesn't see."""

from __future__ import annotations

from typing import Final, final

from tresgatos.cards import FULL_DECK, RANKS, Card, mask_of
from tresgatos.engine import View

ALL: Final = mask_of(FULL_DECK)
NEVER: Final = -99


@final
class Rival:
    """What another seat has shown of its hand."""

    def __init__(self) -> None:
        self.held = 0  # Taken from the pile, and not discarded since.
        self.turns = 0
        self.last_take = NEVER
        # By rank, their last turn on which they discarded one or left one lying.
        self.shunned = [NEVER] * len(RANKS)


@final
class Memory:
    """The round so far, read from a seat's views."""

    def __init__(self) -> None:
        self.rivals: list[Rival] = []  # By seat; this seat's own stays empty.
        self.stock = ALL  # The cards that may be in the stock.
        self.reshuffled = False
        self._pile: list[Card] = []
        self._read = 0

    def catch_up(self, view: View) -> None:
        if not self.rivals:
            self.rivals = [Rival() for _ in view.hand_sizes]
        events = view.events[self._read :]
        self._read += len(events)
        for event in events:
            kind = event.kind
            if event.seat != view.seat:
                self._watch(self.rivals[event.seat], kind, event.cards)
            for card in event.cards:
                self.stock &= ~card.bit
            if kind == "discarded" or kind == "turned":
                self._pile.append(event.cards[0])
            elif kind == "took":
                self._pile.pop()
            elif kind == "reshuffled":
                self.stock, self._pile = mask_of(self._pile[:-1]), self._pile[-1:]
                self.reshuffled = True

    def _watch(self, rival: Rival, kind: str, cards: tuple[Card, ...]) -> None:
        if kind == "drew":
            rival.turns += 1
            rival.shunned[self._pile[-1].index // 4] = rival.turns
        elif kind == "took":
            rival.turns += 1
            rival.last_take = rival.turns
            rival.held |= cards[0].bit
            rival.shunned[cards[0].index // 4] = NEVER
        elif kind == "discarded":
            rival.held &= ~cards[0].bit
            rival.shunned[cards[0].index // 4] = rival.turns
