"""Another past that one player can't tell from the real one.

``sample_game``'s sampler says which cards each rival may have been dealt and drawn. They take the
place of the real ones in the same moves. Only who got a hidden card is read from the real round,
and everyone saw that, so a sample gives nothing away.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from tresgatos.cards import Card
from tresgatos.knowledge.sampler import Sampler
from tresgatos.moves import Selection
from tresgatos.openspiel.position import Position, Step, deal_cards


class Resampler:
    """What the samples of one position, for one player, have in common."""

    def __init__(self, position: Position, player: int) -> None:
        assert position.game is not None
        view = position.game.view(player)
        self._sampler = Sampler(view)
        self._dealt, self._steps = position.dealt, position.steps
        self._rivals = [seat for seat in range(position.encoding.players) if seat != player]
        opening = deal_cards(position.encoding, position.dealt)
        #: Who got each card that left the stock, in order; ``None`` if it was turned up.
        self._takers = [
            next((seat for seat, hand in enumerate(opening.hands) if hand & card.bit), None)
            for card in position.dealt
        ]
        for kind, seat, _, size in view.events[len(opening.history(player)) :]:
            if kind in ("drew", "drew-penalty"):
                self._takers += [seat] * size
        #: The steps that named one card and didn't show it, as a last card without the call does.
        named = [
            n for n, step in enumerate(self._steps) if step.move.serial >= 0 and step.move.mask
        ]
        tries = [event for event in view.events if event.kind in ("played", "discarded", "forgot")]
        self.unshown = {n for n, event in zip(named, tries, strict=True) if not event.cards}

    def sample(self, seed: str) -> tuple[list[Card], list[Step]]:
        """The cards dealt and the steps. The rules can still refuse them, though they seldom do."""
        _, past, guess = self._sampler.sample(seed)
        theirs: dict[int | None, Iterator[Card]] = {}
        for seat in self._rivals:
            by_event = past.face_down(seat)
            theirs[seat] = iter([card for event in sorted(by_event) for card in by_event[event]])
        takers = iter(self._takers)
        selections = iter([cards for _, cards in sorted(guess.events.items())])

        def stand_in(card: Card) -> Card:
            taker = next(takers)
            return next(theirs[taker]) if taker in theirs else card

        dealt = [stand_in(card) for card in self._dealt]
        steps = []
        for seat, move, draws in self._steps:
            if seat in theirs and isinstance(move, Selection):
                move = Selection(move.verb, next(selections))
            steps.append(Step(seat, move, tuple([stand_in(card) for card in draws])))
        return dealt, steps


# A search asks for thousands of samples of one position.
resampler = lru_cache(maxsize=8)(Resampler)
