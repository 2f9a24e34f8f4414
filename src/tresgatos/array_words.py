"""The part of the array encoding that runs for every move, and so is compiled.

A position is written as a few *words*, integers whose bits or bytes are the array's entries, and
NumPy spreads them out. That is many times quicker than writing the entries one by one.
"""

from __future__ import annotations

from array import array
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
#: The type of an ``array`` of words. Both are 64 bits, but Python fills the first much faster.
WORD: Final = "L" if array("L").itemsize == 8 else "Q"
# A batch packs its words as soon as it has this many, while they are still in the CPU's cache.
_WORDS_AT_ONCE: Final = 512
_STEPS_BETWEEN_TRIMS: Final = 128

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

    def __init__(self, simple: list[Move], shapes: list[Shape], by_choices: bool) -> None:
        self.simple: Final = simple
        self._by_choices: Final = by_choices
        count = len(simple) + len(shapes)
        #: For each word of a mask, the bits that stand for its actions.
        self.words: Final = (
            [tuple([move.bit.bit_length() - 1 for move in simple])]
            if by_choices
            else [tuple(range(min(WORD_ACTIONS, count - n))) for n in range(0, count, WORD_ACTIONS)]
        )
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

    def write_mask(self, game: Game, seat: int, words: list[int]) -> None:
        """The actions of *seat*, which has the turn."""
        if self._by_choices:
            words.append(game.choices(seat))
            return
        mask = [0] * len(self.words)
        for number in self.numbers(game.legal_moves(seat), game.hands[seat]):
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
    """One row of a batch: its present game, which began at step ``start``.

    Logging the events of a thousand games at once took half of a step's time, and few are ever
    read. So ``game`` keeps none, and ``twin`` plays the same moves when events are wanted.
    """

    def __init__(self, setup: Setup, row: int, number: int, start: int, memory: bool) -> None:
        seed = f"{setup.seed}:{row}:{number}"
        self.game: Final = deal(Setup(setup.description, setup.names, setup.rules, seed))
        self.start: Final = start
        self.memories: Final = Memories() if memory else None
        self.number: Final = number
        self.twin: Game | None = None
        self.twin_step = start


@final
class Rounds:
    """The games of a batch. Each row's words are an observation, its mask and the seat on turn."""

    def __init__(self, setup: Setup, size: int, actions: Actions, memory: bool) -> None:
        self._setup: Final = setup
        self._actions: Final = actions
        self._memory: Final = memory
        self._steps = 0
        self._played: Final[list[bytes]] = []  # The latest steps' actions.
        self._rounds: Final = [Round(setup, row, 0, 0, memory) for row in range(size)]

    def deal_again(self, row: int) -> Round:
        number = self._rounds[row].number + 1
        fresh = self._rounds[row] = Round(self._setup, row, number, self._steps, self._memory)
        return fresh

    def with_events(self, row: int) -> Game:
        each = self._rounds[row]
        twin = each.twin
        if twin is None:
            twin = each.twin = deal(each.game.setup)
        while each.twin_step < self._steps:
            seat, number = twin.waiting_for(), self._played[each.twin_step - self._steps][row]
            twin.play(seat, self._actions.move(twin, seat, number))
            each.twin_step += 1
        return twin

    def write(self, packed: array[int]) -> None:
        words: list[int] = []
        for row, each in enumerate(self._rounds):
            self._write(row, each, words)
        packed.fromlist(words)

    def step(self, numbers: bytes, max_moves: int, packed: array[int]) -> list[tuple[int, Game]]:
        """Play an open action in each round and write its row. Returns the games that ended."""
        if self._steps % _STEPS_BETWEEN_TRIMS == 0:
            oldest = min([each.twin_step for each in self._rounds])
            del self._played[: len(self._played) - (self._steps - oldest)]
        self._played.append(numbers)
        self._steps += 1
        ended = []
        words: list[int] = []
        for row, each in enumerate(self._rounds):
            game = each.game
            game.play_quietly(self._actions.move(game, game.waiting_for(), numbers[row]))
            if game.over or self._steps - each.start >= max_moves:
                ended.append((row, game))
                each = self.deal_again(row)
            self._write(row, each, words)
            if len(words) >= _WORDS_AT_ONCE:
                packed.fromlist(words)
                words = []
        packed.fromlist(words)
        return ended

    def _write(self, row: int, each: Round, words: list[int]) -> None:
        game = each.game
        seat = game.waiting_for()
        game.observe(seat, words)
        if each.memories is not None:
            each.memories.write(self.with_events(row), seat, words)
        self._actions.write_mask(game, seat, words)
        words.append(seat)
