"""Tres y Dos: be first to hold three of one rank and two of another."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, final

from tresgatos.cards import FULL_DECK, Card, rank_counts
from tresgatos.engine import COUNTERCLOCKWISE, Game, View
from tresgatos.errors import IllegalMove
from tresgatos.moves import ANNOUNCE, DISCARDS, DRAW, TAKE, Move, MoveTable
from tresgatos.setup import Description, Preset, Setup

HAND_SIZE: Final = 5

_MOVES: Final = MoveTable(DISCARDS)
_DRAW_OR_TAKE: Final = DRAW.bit | TAKE.bit
_WINNING_COUNTS: Final = frozenset(
    3 << 4 * three | 2 << 4 * two for three in range(13) for two in range(13) if three != two
)


def is_tres_y_dos(hand: int) -> bool:
    """T8: exactly five cards, three of one rank and two of another."""
    return rank_counts(hand) in _WINNING_COUNTS


@final
class TresYDos(Game):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.must_discard = False
        self.taken: Card | None = None

    def _open(self) -> None:
        self._deal(HAND_SIZE, COUNTERCLOCKWISE)  # T4
        self._turn_up()
        order = self._round_the_table(COUNTERCLOCKWISE)  # T5
        holders = [seat for seat in order if is_tres_y_dos(self.hands[seat])]  # T9
        self._turn = (holders or order)[0]

    def choices(self, seat: int) -> int:
        hand = self.hands[seat]
        if self.must_discard:
            return hand ^ self.taken.bit if self.taken else hand  # T7
        if is_tres_y_dos(hand):
            return ANNOUNCE.bit  # T8
        return _DRAW_OR_TAKE  # T6

    def _moves_in_turn(self, seat: int) -> tuple[Move, ...]:
        choices = self.choices(seat)
        return (DRAW, TAKE) if choices == _DRAW_OR_TAKE else _MOVES.of(choices)

    def _apply(self, seat: int, move: Move) -> None:
        if move is DRAW:
            self._draw("drew", seat, 1)
            self.must_discard = True
        elif move is TAKE:
            card = self.taken = self.discards.pop()
            self.hands[seat] |= card.bit
            self._face_up("took", seat, card.bit, 1)
            self.must_discard = True
        elif move is ANNOUNCE:
            self._face_up("announced", seat, self.hands[seat], HAND_SIZE)
            self._win((seat,))
        else:
            self._put_down("discarded", seat, move)
            self.must_discard = False
            self.taken = None
            if not is_tres_y_dos(self.hands[seat]):  # T8: a holder keeps the turn.
                self._turn = self._beside(seat, COUNTERCLOCKWISE)

    def _refusal(self, seat: int, move: Move) -> IllegalMove:
        if move.verb not in ("draw", "take", "discard", "announce"):
            return self._foreign(move)
        if seat != self._turn:
            return IllegalMove("not-your-turn")
        if is_tres_y_dos(self.hands[seat]):
            return IllegalMove("must-announce")
        if move is ANNOUNCE:
            return IllegalMove("discard-first" if self.must_discard else "no-tres-y-dos")
        if not self.must_discard:
            return IllegalMove("draw-first")
        if move is DRAW or move is TAKE:
            return IllegalMove("must-discard")
        if move.card is self.taken:
            return IllegalMove("just-taken", card=move.card.name)
        return self._not_held(seat, move.mask)

    def revealed(self, seat: int) -> int:
        return self.hands[seat] if seat in self.winners else 0

    def _view(self, seat: int | None) -> View:
        return TresYDosView(self, seat)

    def _copy_state(self, twin: Game) -> None:
        assert isinstance(twin, TresYDos)
        twin.must_discard, twin.taken = self.must_discard, self.taken

    def observe(self, seat: int, words: list[int]) -> None:
        super().observe(seat, words)
        words.append(self.taken.bit if self.taken else 0)

    def resume(self, view: View) -> None:
        assert isinstance(view, TresYDosView)
        super().resume(view)
        self.must_discard, self.taken = max(view.hand_sizes) > HAND_SIZE, view.taken


@final
class TresYDosView(View):
    def __init__(self, game: TresYDos, seat: int | None) -> None:
        super().__init__(game, seat)
        self.taken = game.taken

    def read_own(self, field: Callable[[str, str], Any]) -> None:
        self.taken = field("taken", "card")

    def to_dict(self, since: int = 0) -> dict[str, Any]:
        data = super().to_dict(since)
        data["taken"] = self.taken.name if self.taken else None
        return data


PRESETS: Final = (Preset("classic", {}, 29, 57),)
DESCRIPTION: Final = Description(
    "tres-y-dos",
    4,
    FULL_DECK,
    TresYDos,
    deal_passes=COUNTERCLOCKWISE,
    draw_and_cut=True,
    presets=PRESETS,
)
