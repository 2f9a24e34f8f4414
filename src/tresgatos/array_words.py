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
    """One row of a batch: a game, and the games that follow it.

    Logging the events of a thousand games at once took half of a step's time, and few are ever
    read. So ``game`` keeps none, and a twin plays the same moves when events are wanted.
    """

    def __init__(self, setup: Setup, memory: bool) -> None:
        self._setup = setup
        self._dealt = 0
        self.game = self._next_game()
        self.moves: list[Move] = []
        self._twin: Game | None = None
        self._twin_moves = 0
        self._memories = Memories() if memory else None

    def deal_again(self) -> None:
        self.game = self._next_game()
        self.moves = []
        self._twin, self._twin_moves = None, 0
        if self._memories is not None:
            self._memories = Memories()

    def _next_game(self) -> Game:
        setup = self._setup
        self._dealt += 1
        seed = f"{setup.seed}:{self._dealt - 1}"
        return deal(Setup(setup.description, setup.names, setup.rules, seed))

    def with_events(self) -> Game:
        twin = self._twin
        if twin is None:
            twin = self._twin = deal(self.game.setup)
        while self._twin_moves < len(self.moves):
            twin.play(twin.turn, self.moves[self._twin_moves])
            self._twin_moves += 1
        return twin

    def write(self, actions: Actions, words: list[int]) -> None:
        """The observation of the seat on turn, its mask, and that seat."""
        game = self.game
        seat = game.waiting_for()
        game.observe(seat, words)
        if self._memories is not None:
            self._memories.write(self.with_events(), seat, words)
        actions.write_mask(game, seat, words)
        words.append(seat)


def step_rounds(
    rounds: list[Round], numbers: list[int], actions: Actions, max_moves: int, words: list[int]
) -> list[tuple[int, Game]]:
    """Play an open action in each round and write its row. Returns the games that ended."""
    ended = []
    for row, each in enumerate(rounds):
        game = each.game
        move = actions.move(game, game.waiting_for(), numbers[row])
        game.play_quietly(move)
        each.moves.append(move)
        if game.over or len(each.moves) >= max_moves:
            ended.append((row, game))
            each.deal_again()
        each.write(actions, words)
    return ended
