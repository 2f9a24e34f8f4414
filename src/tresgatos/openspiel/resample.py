"""Another past that one player can't tell from the real one.

Every card that the player didn't see come off the stock left a *slot* to fill. A card can fill a
slot if it was in that stock, if it gets to whoever later put it down in time, and if drawing it
would have looked the same, which the engine is asked. Cards and slots are matched at random, the
round is played again, and where it looks different the matching is changed. Where a hidden card
really went only serves to list these clues, so a sample gives nothing away.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple

from tresgatos.cards import Card, cards_in, mask_of, size_of
from tresgatos.engine import Game
from tresgatos.errors import IllegalMove
from tresgatos.events import Event
from tresgatos.moves import Move
from tresgatos.openspiel.position import CardWanted, Position, Step, deal_cards, take_step

ANY_CARD = -1  # As a mask.
DEAL = -1  # In place of a step's number.
MAX_TRIES = 100_000
# How often a change is kept although it fits less of the round, to get out of a dead end.
STEP_BACK = 0.02


class SeenStep(NamedTuple):
    """What the player saw of one step."""

    events: list[Event]
    turn: int | None

    @property
    def cards(self) -> int:
        return mask_of(card for event in self.events for card in event.cards)


@dataclass(frozen=True, eq=False)
class Slot:
    """The *place*-th card of a step, which went to *seat* and may be any card of a mask."""

    step: int
    place: int
    seat: int | None
    may_be: int


@dataclass(eq=False)
class Unseen:
    """A card of one stock that the player didn't see leave it, and the slots that it can fill."""

    card: Card
    slots: list[Slot]


class Attempt(NamedTuple):
    """A round for as long as it looked right, and the slots to doubt if it then didn't."""

    dealt: list[Card]
    steps: list[Step]
    doubted: list[Slot]


Matching = dict[Slot, Unseen]


def resample(position: Position, player: int, random: Random) -> tuple[list[Card], list[Step]]:
    """The cards dealt and the steps of a round that looks the same to *player*."""
    clues = _clues(position, player)
    matching: Matching = {}
    # The cards with least freedom go first, so that few have to make room.
    for unseen in sorted(clues.unseen, key=lambda each: (len(each.slots), random.random())):
        _place(unseen, matching, random, set())
    best = clues.replay(matching, random)
    for _ in range(MAX_TRIES):
        if not best.doubted:
            return best.dealt, best.steps
        slot = random.choice(best.doubted)
        changed = matching.copy()
        if _place(changed.pop(slot), changed, random, set(), avoid=slot):
            attempt = clues.replay(changed, random)
            if len(attempt.steps) >= len(best.steps) or random.random() < STEP_BACK:
                matching, best = changed, attempt
    raise RuntimeError(f"No round that fits the player's view was found in {MAX_TRIES} tries.")


def _place(
    unseen: Unseen, matching: Matching, random: Random, tried: set[Slot], avoid: Slot | None = None
) -> bool:
    """Give a card a slot, moving others if need be: an augmenting path, picked at random."""
    slots = [slot for slot in unseen.slots if slot is not avoid]
    if free := [slot for slot in slots if slot not in matching]:
        matching[random.choice(free)] = unseen
        return True
    for slot in random.sample(slots, len(slots)):
        if slot not in tried:
            tried.add(slot)
            if _place(matching[slot], matching, random, tried):
                matching[slot] = unseen
                return True
    return False


class Clues:
    """What one player knows of a round's hidden cards."""

    def __init__(self, position: Position, player: int) -> None:
        self._position = position
        self._player = player
        self._sights: dict[int, SeenStep] = {}
        self.unseen: list[Unseen] = []
        self._hidden: dict[Card, Unseen] = {}  # Those that haven't come to light yet.
        self._stock: list[Unseen] = []  # Those of the present stock.

        game = deal_cards(position.encoding, position.dealt)
        sight = self._sights[DEAL] = self._sight(game, 0)
        self._new_stock(mask_of(position.encoding.deck))
        for place, card in enumerate(position.dealt):
            self._left_stock(card, sight, Slot(DEAL, place, _holder(game, card), ANY_CARD))
        for number in range(len(position.steps)):
            self._follow(game, number)
        for place in range(len(game.stock)):
            self._offer(Slot(len(position.steps), place, None, ANY_CARD))

    def _follow(self, game: Game, number: int) -> None:
        step = self._position.steps[number]
        past = len(game.history(self._player))
        before = game.copy()
        stocks = take_step(game, step)
        sight = self._sights[number] = self._sight(game, past)
        for card in cards_in(step.move.mask & sight.cards):
            if unseen := self._hidden.pop(card, None):
                unseen.slots = [slot for slot in unseen.slots if slot.seat == step.seat]
        left = len(before.stock)
        for place, (card, stock) in enumerate(zip(step.draws, stocks, strict=True)):
            if not left:
                left = size_of(stock)
                self._new_stock(stock)
            left -= 1
            may_be = 0
            if not card.bit & sight.cards:
                cards = [unseen.card for unseen in self._candidates()]
                may_be = mask_of(c for c in cards if self._fits(c, before, number, place))
            self._left_stock(card, sight, Slot(number, place, _holder(game, card), may_be))

    def _new_stock(self, cards: int) -> None:
        self._stock = [Unseen(card, []) for card in cards_in(cards)]
        self._hidden.update((unseen.card, unseen) for unseen in self._stock)
        self.unseen += self._stock

    def _left_stock(self, card: Card, sight: SeenStep, slot: Slot) -> None:
        if card.bit & sight.cards:
            self.unseen.remove(self._hidden.pop(card))
        else:
            self._offer(slot)

    def _candidates(self) -> list[Unseen]:
        return [unseen for unseen in self._stock if self._hidden.get(unseen.card) is unseen]

    def _offer(self, slot: Slot) -> None:
        for unseen in self._candidates():
            if unseen.card.bit & slot.may_be:
                unseen.slots.append(slot)

    def _fits(self, card: Card, before: Game, number: int, place: int) -> bool:
        """Whether drawing *card* in this place may have looked the same. In doubt, it may."""
        step, *later = self._position.steps[number : number + 2]
        real, trial = step.draws[place], before.copy()
        swap = {real: card, card: real}
        trial.hands = [h ^ card.bit ^ real.bit if h & card.bit else h for h in trial.hands]
        if real in trial.stock:
            trial.stock = [swap.get(each, each) for each in trial.stock]
        past = len(trial.history(self._player))
        try:
            take_step(trial, step._replace(draws=tuple(swap.get(c, c) for c in step.draws)))
        except IllegalMove:  # The swap has changed the hand that made the move.
            return True
        except CardWanted:
            return False
        if self._sight(trial, past) != self._sights[number]:
            return False
        # A card that is put down straight after a draw may have to be the one that was drawn.
        if later and later[0].seat == step.seat and later[0].move.mask:
            trial.hands[step.seat] |= later[0].move.mask
            return later[0].move in trial.legal_moves(step.seat)
        return True

    def _sight(self, game: Game, past: int) -> SeenStep:
        return SeenStep(game.history(self._player)[past:], game.turn)

    def replay(self, matching: Matching, random: Random) -> Attempt:
        """Play the round with these cards, for as long as it looks the same."""
        cards = {(slot.step, slot.place): unseen.card for slot, unseen in matching.items()}
        dealt = [cards.get((DEAL, at), card) for at, card in enumerate(self._position.dealt)]
        game = deal_cards(self._position.encoding, dealt)
        steps: list[Step] = []
        if self._sight(game, 0) != self._sights[DEAL]:
            return Attempt(dealt, steps, [slot for slot in matching if slot.step == DEAL])
        for number, (seat, move, real) in enumerate(self._position.steps):
            draws = tuple([cards.get((number, at), card) for at, card in enumerate(real)])
            sight, past = self._sights[number], len(game.history(self._player))
            if seat != self._player and move.mask & ~sight.cards:
                move = _look_alike(game, seat, move, random)
            with suppress(CardWanted, IllegalMove):
                take_step(game, Step(seat, move, draws))
                if self._sight(game, past) == sight:
                    steps.append(Step(seat, move, draws))
                    continue
            so_far = [slot for slot in matching if slot.step <= number]
            held = [slot for slot in so_far if matching[slot].card.bit & game.hands[seat]]
            return Attempt(dealt, steps, held or so_far)
        return Attempt(dealt, steps, [])


def _holder(game: Game, card: Card) -> int | None:
    return next((seat for seat, hand in enumerate(game.hands) if hand & card.bit), None)


def _look_alike(game: Game, seat: int, move: Move, random: Random) -> Move:
    """A legal move like one whose cards lay face down. With none, one that will be refused."""
    size = size_of(move.mask)
    alike = [m for m in game.legal_moves(seat) if m.verb == move.verb and size_of(m.mask) == size]
    return random.choice(alike) if alike else move


# A search asks for thousands of samples of one position.
_clues = lru_cache(maxsize=8)(Clues)
