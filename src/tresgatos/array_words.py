"""The part of the array encoding that runs for every move, and so is compiled.

A position is written as a few *words*, integers whose bits or bytes are the array's entries, and
NumPy spreads them out. That is many times quicker than writing the entries one by one.
"""

from __future__ import annotations

from typing import Final, final

from tresgatos.cards import Card, cards_in, mask_of
from tresgatos.engine import Game, deal
from tresgatos.knowledge.account import Knowledge, new_knowledge
from tresgatos.moves import SIMPLE_MOVES, Move
from tresgatos.setup import Setup

#: The actions in one word of a mask. It is whole bytes, and few enough for a machine word.
WORD_ACTIONS: Final = 56
#: How many of the cards that a rival took, threw or declined count as recent.
RECENT: Final = 3

#: A selection's verb, and the positions of its cards.
Shape = tuple[str, tuple[int, ...]]


def within_reach(moves: tuple[Move, ...], hand: int) -> list[Card]:
    """What a selection's positions count through: the sorted hand, then the moves' other cards."""
    reach = 0
    for move in moves:
        reach |= move.mask
    return cards_in(hand) + cards_in(reach & ~hand)


@final
class Actions:
    """A number for each simple move of a game, and then for each shape of selection."""

    def __init__(self, simple: list[Move], shapes: list[Shape]) -> None:
        self.simple: Final = simple
        self.words: Final = (len(simple) + len(shapes) - 1) // WORD_ACTIONS + 1
        self._by_serial: Final = [-1] * len(SIMPLE_MOVES)
        for number, move in enumerate(simple):
            self._by_serial[move.serial] = number
        self._by_shape: Final[dict[str, dict[int, int]]] = {}
        for number, (verb, places) in enumerate(shapes, len(simple)):
            self._by_shape.setdefault(verb, {})[sum([1 << at for at in places])] = number

    def numbers(self, moves: tuple[Move, ...], hand: int) -> list[int]:
        """The number of each of a seat's legal *moves*."""
        numbers = []
        row: list[Card] | None = None
        for move in moves:
            if move.serial >= 0:
                numbers.append(self._by_serial[move.serial])
                continue
            if row is None:
                row = within_reach(moves, hand)
            places = 0
            for at, card in enumerate(row):
                if card.bit & move.mask:
                    places |= 1 << at
            numbers.append(self._by_shape[move.verb][places])
        return numbers

    def move(self, game: Game, seat: int, number: int) -> Move:
        """The move of an action that is open to *seat*."""
        if number < len(self.simple):
            return self.simple[number]
        moves = game.legal_moves(seat)
        return moves[self.numbers(moves, game.hands[seat]).index(number)]

    def write_mask(self, moves: tuple[Move, ...], hand: int, words: list[int]) -> None:
        if self.words == 1 and not self._by_shape:
            word = 0
            for move in moves:
                word |= 1 << self._by_serial[move.serial]
            words.append(word)
            return
        mask = [0] * self.words
        for number in self.numbers(moves, hand):
            mask[number // WORD_ACTIONS] |= 1 << number % WORD_ACTIONS
        words += mask


def write_memory(knowledge: Knowledge, words: list[int]) -> None:
    """The fields that ``memory`` adds. Those about rivals have a word for each."""
    players = knowledge.players
    rivals = [(knowledge.seat + step) % players for step in range(1, players)]
    for seat in rivals:
        words.append(knowledge.surely_held(seat))
    words.append(knowledge.maybe_in_stock())
    for cards in (knowledge.took, knowledge.threw, knowledge.declined):
        for seat in rivals:
            words.append(mask_of(cards[seat][-RECENT:]))


@final
class Memories:
    """What each seat of one round knows, kept up as the round goes on."""

    def __init__(self) -> None:
        self._seats: dict[int, Knowledge] = {}

    def write(self, game: Game, seat: int, words: list[int]) -> None:
        known = self._seats.get(seat)
        if known is None:
            setup = game.setup
            known = new_knowledge(setup.description.name, game.players, setup.rules, seat)
            self._seats[seat] = known
        known.catch_up(game.history(seat), game.turn)
        write_memory(known, words)

    def __reduce__(self) -> tuple[type[Memories], tuple[()]]:
        return Memories, ()  # It is all read again from the events.


@final
class Round:
    """One row of a batch: a game, and the games that follow it."""

    def __init__(self, setup: Setup, memory: bool) -> None:
        self._setup = setup
        self._memory = memory
        self._dealt = 0
        self.moves = 0
        self.memories: Memories | None = None
        self.game = self._next_game()

    def deal_again(self) -> None:
        self.moves = 0
        self.game = self._next_game()

    def _next_game(self) -> Game:
        setup = self._setup
        seed = f"{setup.seed}:{self._dealt}"
        self._dealt += 1
        self.memories = Memories() if self._memory else None
        return deal(Setup(setup.description, setup.names, setup.rules, seed))

    def write(self, actions: Actions, words: list[int]) -> None:
        """The observation of the seat on turn, its mask, and that seat."""
        game = self.game
        seat = game.waiting_for()
        game.observe(seat, words)
        if self.memories is not None:
            self.memories.write(game, seat, words)
        actions.write_mask(game.legal_moves(seat), game.hands[seat], words)
        words.append(seat)


def step_rounds(
    rounds: list[Round], numbers: list[int], actions: Actions, max_moves: int, words: list[int]
) -> list[tuple[int, Game]]:
    """Play an open action in each round and write its row. Returns the games that ended."""
    ended = []
    for row, each in enumerate(rounds):
        game = each.game
        seat = game.waiting_for()
        game.play(seat, actions.move(game, seat, numbers[row]))
        each.moves += 1
        if game.over or each.moves >= max_moves:
            ended.append((row, game))
            each.deal_again()
        each.write(actions, words)
    return ended
