"""What every game offers: moves, views, copies and records. Each game's file adds its rules.

A game makes its record and a record makes its game, so the two share this file.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Final, Self, cast

from mypy_extensions import i64, mypyc_attr

from tresgatos.cards import Card, cards_in, names_of, size_of
from tresgatos.errors import IllegalMove, RecordError
from tresgatos.events import History
from tresgatos.locales import for_onlooker
from tresgatos.log import SPECTATOR, Log, Origin
from tresgatos.moves import Move, has_move, parse_move
from tresgatos.setup import Rules, Setup
from tresgatos.shuffle import commitment, shuffled

CLOCKWISE: Final = 1
COUNTERCLOCKWISE: Final = -1
RECORD_FORMAT: Final = 1


def deal(setup: Setup) -> Game:
    """The round that *setup* describes, before its first move."""
    cards = list(setup.deck or ()) or shuffled(list(setup.description.deck), setup.seed, 0)
    game = cast(Game, setup.description.game_class(setup))
    game.start(cards[setup.cut :] + cards[: setup.cut])
    return game


@mypyc_attr(serializable=True)
class Game:
    """One round, from the deal to its winners.

    A game knows every card, as a referee does. Give a player ``view(seat)`` and nothing else.
    """

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.players = len(setup.names)
        self.dealer = setup.dealer
        self.over = False
        self.winners: tuple[int, ...] = ()
        #: In a round that is played for places, the seats that have theirs, best first.
        self.places: tuple[int, ...] = ()
        self.hands = [0] * self.players  # Masks.
        self.stock: list[Card] = []  # The top card is last, here and in the discards.
        self.discards: list[Card] = []
        #: When set, this picks each card drawn from the stock, in place of the shuffle.
        self.chance: Callable[[list[Card]], Card] | None = None
        self._turn = setup.dealer
        self._seed = setup.seed
        self._shuffles = 0
        self._legal: tuple[Move, ...] | None = None  # The turn's moves, kept until the next move.
        self._log = Log()
        self._quiet = False

    @property
    def turn(self) -> int | None:
        """The seat that the game waits for, or ``None`` at the end."""
        return None if self.over else self._turn

    def waiting_for(self) -> int:
        """``turn``, for a caller who knows that the round isn't over."""
        return self._turn

    def legal_moves(self, seat: int | None) -> tuple[Move, ...]:
        """All that *seat* may do now; empty when it can't act."""
        if seat is None or self.over:
            return ()
        if seat != self._turn:
            return self._moves_out_of_turn(seat) if 0 <= seat < self.players else ()
        legal = self._legal
        if legal is None:
            legal = self._legal = self._moves_in_turn(seat)
        return legal

    def play(self, seat: int | None, move: Move | str) -> None:
        """Make a move, given as a ``Move`` or in notation.

        Raises ``UnreadableMove`` for text that is no move of any game, and ``IllegalMove`` for a
        move that isn't allowed now. Either way nothing changes.
        """
        chosen = move if isinstance(move, Move) else parse_move(move)
        if seat is None:
            raise self._explain(seat, chosen)
        legal = self._legal
        if legal is None or seat != self._turn:
            legal = self.legal_moves(seat)
        if not has_move(legal, chosen):
            raise self._explain(seat, chosen)
        mover = int(seat)  # A bool or a NumPy integer would spoil the record and the views' JSON.
        self._legal = None
        self._log.seats.append(mover)
        self._log.moves.append(chosen)
        self._apply(mover, chosen)

    def play_quietly(self, move: Move) -> None:
        """Make a move that is known to be open to the seat on turn, and keep no account of it.

        The game then has no true events or record. A batch gets them by playing the round again.
        """
        self._legal = None
        self._quiet = True
        self._apply(self._turn, move)

    def why_not(self, seat: int | None, move: Move | str) -> IllegalMove | None:
        """The error that ``play`` would raise for this move, or ``None`` if it is legal."""
        chosen = move if isinstance(move, Move) else parse_move(move)
        return None if chosen in self.legal_moves(seat) else self._explain(seat, chosen)

    def view(self, seat: int | None) -> View:
        """A snapshot of what *seat* may know. ``None`` is a spectator."""
        if seat is not None and not 0 <= seat < self.players:
            raise IllegalMove("no-such-seat", most=self.players - 1)
        return self._view(None if seat is None else int(seat))

    def history(self, viewer: int | None) -> History:
        """The events as *viewer* saw them."""
        return self._log.history(SPECTATOR if viewer is None else viewer)

    def observe(self, seat: int, words: list[int]) -> None:
        """Add the fields of that seat's view to *words*, as ``array_encoding`` lays them out.

        Making the view would take longer than all the rest of a batch's step.
        """
        discards = self.discards
        pile: i64 = 0
        sizes: i64 = 0
        for card in discards:
            pile |= card.bit
        shift: i64 = 0
        for hand in self.hands:
            sizes |= size_of(hand) << shift
            shift += 8
        before: i64 = 8 * seat  # The seats before this one go to the end.
        sizes = sizes >> before | (sizes & (1 << before) - 1) << shift - before
        words.append(self.hands[seat])
        words.append(discards[-1].bit if discards else 0)
        words.append(pile)
        words.append(len(self.stock))
        words.append(sizes)
        words.append(0 if self.over else self._counted_from(seat, 1 << self._turn))
        words.append(self._counted_from(seat, 1 << self.dealer))

    def _counted_from(self, seat: int, seats: int) -> int:
        """*seats*, a bit for each, with that of *seat* first."""
        bits: i64 = seats
        players: i64 = self.players
        return (bits | bits << players) >> seat & (1 << players) - 1

    def copy(self) -> Self:
        """An independent game with the same future."""
        # Attribute by attribute, since `copy.copy` takes as long as six moves once compiled.
        twin = type(self)(self.setup)
        twin.over = self.over
        twin.winners = self.winners
        twin.places = self.places
        twin.hands = self.hands.copy()
        twin.stock = self.stock.copy()
        twin.discards = self.discards.copy()
        twin.chance = self.chance
        twin._turn = self._turn
        twin._seed = self._seed
        twin._shuffles = self._shuffles
        twin._legal = self._legal
        self._log.fork(twin._log)
        self._copy_state(twin)
        return twin

    def record(self) -> Record:
        """The round so far, hidden cards and all."""
        log = self._log.whole()
        if self.chance is not None or log.origin is not None:
            raise ValueError("A game whose cards were sampled or picked by hand has no record.")
        return Record(self.setup, tuple(zip(log.seats, log.moves, strict=True)))

    def __repr__(self) -> str:
        state = f"won by {self.winners}" if self.over else f"seat {self._turn} to move"
        return f"<Game of {self.setup.description.name} for {self.players}, {state}>"

    def start(self, deck: list[Card]) -> None:
        """Deal from *deck*, top card first."""
        self.stock = deck[::-1]
        self._open()

    def resume(self, view: View) -> None:
        """Take up all that *view* shows, in place of a deal. ``redeal`` adds the hidden cards."""
        self.over, self.winners, self.places = view.over, view.winners, view.places
        self.discards = list(view.discards)
        if view.turn is not None:
            self._turn = view.turn

    def redeal(self, hands: list[int], stock: list[Card], seed: str, origin: Origin) -> None:
        """Give a resumed game its cards, the seed of its reshuffles, and the events so far."""
        self.hands, self.stock, self._seed, self._legal = hands, stock, seed, None
        self._log = Log()
        self._log.origin, self._log.players = origin, self.players

    # What each game fills in. It also extends `resume` and `observe`.

    def _copy_state(self, twin: Game) -> None:
        """Give *twin*, a new game of the same set-up, this game's own attributes."""
        raise NotImplementedError

    def _open(self) -> None:
        """Deal, and give somebody the turn."""
        raise NotImplementedError

    def choices(self, seat: int) -> int:
        """The turn's simple moves as their bits, in a game that has no others on a turn, else 0.

        It is a quicker source for ``_moves_in_turn``, and all that a batch needs.
        """
        return 0

    def _moves_in_turn(self, seat: int) -> tuple[Move, ...]:
        raise NotImplementedError

    def _moves_out_of_turn(self, seat: int) -> tuple[Move, ...]:
        return ()

    def _apply(self, seat: int, move: Move) -> None:
        """Carry out a legal move."""
        raise NotImplementedError

    def _refusal(self, seat: int, move: Move) -> IllegalMove:
        """Say why a move isn't legal. This only explains: the legal moves alone decide."""
        raise NotImplementedError

    def _view(self, seat: int | None) -> View:
        return View(self, seat)

    def revealed(self, seat: int) -> int:
        """The cards that *seat* laid open at the end."""
        return 0

    # What the rules are written with.

    def _beside(self, seat: int, direction: int) -> int:
        return (seat + direction) % self.players

    def _round_the_table(self, direction: int) -> list[int]:
        """Every seat, starting beside the dealer."""
        return [self._beside(self.dealer, direction * (n + 1)) for n in range(self.players)]

    def _deal(self, cards: int, direction: int) -> None:
        """Deal one at a time, starting beside the dealer."""
        order = self._round_the_table(direction)
        for _ in range(cards):
            for seat in order:
                self.hands[seat] |= self.stock.pop().bit
        for seat in order:
            self._face_down("dealt", seat, self.hands[seat], cards)

    def _turn_up(self) -> Card:
        card = self.stock.pop()
        self.discards.append(card)
        self._face_up("turned", self.dealer, card.bit, 1)
        return card

    def _can_draw(self) -> bool:
        return len(self.stock) > 0 or len(self.discards) > 1

    def _draw(self, kind: str, seat: int, most: int, until: int = 0) -> int:
        """Draw up to *most* cards, stopping at one of *until*, and return them."""
        before = self.hands[seat]
        fresh = size = 0
        while most > 0 and not fresh & until:
            if not self.stock:
                if not self._can_draw():
                    break
                # Told in two parts, since the cards from here on are old discards.
                if fresh:
                    self._receive(kind, seat, fresh, size)
                    fresh = size = 0
                self._reshuffle(seat, 0 if until else most)
            fresh |= (self.stock.pop() if self.chance is None else self._chance_card()).bit
            size += 1
            most -= 1
        if fresh:
            self._receive(kind, seat, fresh, size)
        return self.hands[seat] ^ before

    def _receive(self, kind: str, seat: int, cards: int, size: int) -> None:
        self.hands[seat] = self.hands[seat] | cards  # Compiled, `|=` on an item is slower.
        self._face_down(kind, seat, cards, size)

    def _chance_card(self) -> Card:
        assert self.chance is not None
        card = self.chance(self.stock)
        self.stock.remove(card)
        return card

    def _reshuffle(self, seat: int, wanted: int) -> None:
        """G4: the discards, except the top one, become the stock."""
        top = self.discards.pop()
        self._shuffles += 1
        if len(self.discards) <= max(wanted, 1) or self.chance is not None:
            self.stock = self.discards  # Their order can't matter, and a shuffle takes three moves.
        else:
            self.stock = shuffled(self.discards, self._seed, self._shuffles)
            self.stock.reverse()
        self.discards = [top]
        self._face_up("reshuffled", seat, 0, len(self.stock))

    def _put_down(self, kind: str, seat: int, move: Move) -> Card:
        card = move.card
        self.hands[seat] = self.hands[seat] ^ card.bit
        self.discards.append(card)
        self._face_up(kind, seat, card.bit, 1)
        return card

    def _win(self, winners: tuple[int, ...]) -> None:
        self.over = True
        self.winners = winners
        for seat in winners:
            self._face_up("won", seat, 0, 0)

    def _face_up(self, kind: str, seat: int, cards: int, size: int) -> None:
        """Log what everyone sees."""
        if not self._quiet:
            self._log.kinds.append(kind)
            self._log.packed.append(size * 16 + seat * 2 + 1 | cards << 10)

    def _face_down(self, kind: str, seat: int, cards: int, size: int) -> None:
        """Log what everyone sees happen, with cards that only *seat* sees."""
        if not self._quiet:
            self._log.kinds.append(kind)
            self._log.packed.append(size * 16 + seat * 2 | cards << 10)

    def _explain(self, seat: int | None, move: Move) -> IllegalMove:
        if self.over:
            return IllegalMove("round-over")
        if seat is None or not 0 <= seat < self.players:
            return IllegalMove("no-such-seat", most=self.players - 1)
        return self._refusal(seat, move)

    def _not_held(self, seat: int, cards: int) -> IllegalMove:
        return IllegalMove("not-in-hand", card=cards_in(cards & ~self.hands[seat])[0].name)

    def _foreign(self, move: Move) -> IllegalMove:
        return IllegalMove("wrong-game", verb=move.verb, game=self.setup.description.name)


@mypyc_attr(serializable=True)
class View:
    """What one seat knew at one moment.

    A view is built from this list of what may be seen, and keeps no hold on its game.
    """

    def __init__(self, game: Game, seat: int | None) -> None:
        self.game = game.setup.description.name
        self.rules: Rules = game.setup.rules.copy()
        self.seat = seat
        self.dealer = game.dealer
        self.turn = game.turn
        self.over = game.over
        self.winners = game.winners
        self.places = game.places
        self.hand = () if seat is None else tuple(cards_in(game.hands[seat]))
        self.hand_sizes = tuple([size_of(hand) for hand in game.hands])
        self.stock = len(game.stock)
        self.discards = tuple(game.discards)
        self.top = game.discards[-1] if game.discards else None
        self.legal_moves = game.legal_moves(seat)
        self.revealed: tuple[tuple[Card, ...] | None, ...] = (None,) * game.players
        if game.over:
            fives = [game.revealed(each) for each in range(game.players)]
            self.revealed = tuple([tuple(cards_in(five)) if five else None for five in fives])
        self.events = game.history(seat)

    @staticmethod
    def from_dict(data: object) -> View:
        """The view that ``to_dict`` gave *data* for. Bad data raises ``SetupError``."""
        # Reading a view takes every game, and they all import this module.
        return cast(View, import_module("tresgatos.view_data").read_view(data))

    def read_own(self, field: Callable[[str, str], Any]) -> None:
        """Set a game's own attributes. *field* gives a key's value, checked to be of some kind."""

    def to_dict(self, since: int = 0) -> dict[str, Any]:
        """The view as plain JSON data, without its first *since* events."""
        return {
            "game": self.game,
            "rules": self.rules.copy(),
            "seat": self.seat,
            "dealer": self.dealer,
            "turn": self.turn,
            "over": self.over,
            "winners": list(self.winners),
            "hand": names_of(self.hand),
            "hand_sizes": list(self.hand_sizes),
            "stock": self.stock,
            "top": self.top.name if self.top else None,
            "pile": len(self.discards),
            "legal_moves": self._notations(),
            "revealed": [names_of(cards) if cards else None for cards in self.revealed],
            "events": [event.to_dict() for event in self.events[since:]],
        }

    def _notations(self) -> list[str]:
        return [str(move) for move in self.legal_moves]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        who = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<View of {self.game} for {who}: {' '.join(names_of(self.hand)) or 'no cards'}>"


@mypyc_attr(native_class=False)  # Compiled or not, it pickles alike.
@dataclass(frozen=True)
class Record:
    """A round, finished or not. It holds every hidden card."""

    setup: Setup
    moves: tuple[tuple[int, Move], ...] = field(repr=False)
    commitment: str | None = None

    @property
    def game(self) -> str:
        return self.setup.description.name

    @property
    def players(self) -> tuple[str, ...]:
        return self.setup.names

    def steps(self) -> Iterator[Game]:
        """The game as dealt, then after each move. It is one game, moving on: copy to keep it."""
        if self.commitment not in (None, commitment(self.setup.seed)):
            raise RecordError("commitment")
        game = deal(self.setup)
        yield game
        for number, (seat, move) in enumerate(self.moves, 1):
            try:
                game.play(seat, move)
            except IllegalMove as error:
                cause = for_onlooker(error.phrase.to_dict())
                raise RecordError(
                    "illegal-move", move=number, text=f"{seat} {move}", cause=cause
                ) from None
            yield game

    def replay(self) -> Game:
        """The game after the last move. Raises ``RecordError`` if the record isn't true."""
        *_, game = self.steps()
        return game

    def to_dict(self) -> dict[str, Any]:
        setup = self.setup
        return {
            "format": RECORD_FORMAT,
            "game": self.game,
            "players": list(setup.names),
            "dealer": setup.dealer,
            "rules": setup.description.changed(setup.rules),
            "seed": setup.seed,
            **({"commitment": self.commitment} if self.commitment else {}),
            "cut": setup.cut,
            "deck": names_of(setup.deck) if setup.deck else None,
            "moves": [f"{seat} {move}" for seat, move in self.moves],
        }

    def dumps(self) -> str:
        """The record as JSON, one move a line."""
        return json.dumps(self.to_dict(), indent=1, ensure_ascii=False)
