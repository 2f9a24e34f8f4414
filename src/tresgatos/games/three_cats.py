"""Three Cats: be first to play your last card."""

from __future__ import annotations

from typing import Any, Final, final

from tresgatos.cards import CARDS, RANK_MASKS, Card, deck_of, size_of
from tresgatos.engine import CLOCKWISE, Game, View
from tresgatos.errors import IllegalMove
from tresgatos.moves import DRAW, LAST_CARD, PASS, PLAYS, Move, moves_in
from tresgatos.setup import Description, HouseRule, Rules, Setup

DECK: Final = deck_of("6789TJQKA")
SIXES: Final = RANK_MASKS["6"]
JACKS: Final = RANK_MASKS["J"]
QUEENS: Final = RANK_MASKS["Q"]
KINGS: Final = RANK_MASKS["K"]
ACES: Final = RANK_MASKS["A"]


@final
class ThreeCats(Game):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        rules = setup.rules
        self.match_color = bool(rules["match_color"])
        self.stack_aces = bool(rules["stack_aces"])
        self.queen_skips = bool(rules["queen_skips_with_two"]) and self.players == 2
        self.longest_draw = len(DECK) if rules["draw_until_playable"] else 1
        self.last_card_call = bool(rules["last_card_call"])
        self.direction = CLOCKWISE
        self.penalty = 0
        self.called = 0  # A bit a seat.
        self.drawn = 0  # The matching card just drawn, as a mask.

    def _open(self) -> None:
        self._deal(self.setup.rules["hand_size"], CLOCKWISE)  # C2
        card = self._turn_up()
        if self.setup.rules["opening_effect"]:
            self._take_effect(self.dealer, card)
        else:
            self._end_turn(self.dealer)  # C3

    def _moves_in_turn(self, seat: int) -> tuple[Move, ...]:
        hand = self.hands[seat]
        if self.penalty:  # C7
            playable, otherwise = hand & ACES, DRAW
        elif self.drawn:  # C5
            playable, otherwise = self.drawn, PASS
        else:  # C4, C6
            playable, otherwise = hand & self._matching(), DRAW if self._can_draw() else PASS
        moves = moves_in(PLAYS, playable)
        moves.append(otherwise)
        if self._may_call(seat):
            moves.append(LAST_CARD)
        return tuple(moves)

    def _moves_out_of_turn(self, seat: int) -> tuple[Move, ...]:
        return (LAST_CARD,) if self._may_call(seat) else ()

    def _matching(self) -> int:
        """C4: the cards that go on the top card."""
        top = self.discards[-1]
        return top.same_rank | (top.same_color if self.match_color else top.same_suit)

    def _may_call(self, seat: int) -> bool:
        """C11: one card in hand, and no call yet."""
        hand = self.hands[seat]
        return hand & (hand - 1) == 0 and self.last_card_call and not self.called >> seat & 1

    def _apply(self, seat: int, move: Move) -> None:
        if move is LAST_CARD:
            self.called |= 1 << seat
            self._face_up("called", seat, 0, 0)
        elif move is PASS:
            self._face_up("passed", seat, 0, 0)
            self._end_turn(seat)
        elif move is DRAW and self.penalty:  # C7
            self._pay(seat, self.penalty)
        elif move is DRAW:  # C5
            matching = self._matching()
            self.drawn = self._draw("drew", seat, self.longest_draw, matching) & matching
            self._lapse_call(seat)
            if not self.drawn:
                self._end_turn(seat)
        elif self._may_call(seat):  # C12
            self._face_up("forgot", seat, 0, 0)
            self._pay(seat, self.penalty + 2)
        else:
            card = self._put_down("played", seat, move)
            if self.hands[seat]:
                self._take_effect(seat, card)
            else:  # C13
                self.penalty = self.drawn = 0
                self._win((seat,))

    def _take_effect(self, seat: int, card: Card) -> None:
        if card.bit & QUEENS:  # C9
            self.direction = -self.direction
            self._face_up("reversed", seat, 0, 0)
        self._end_turn(seat)
        victim = self._turn
        if card.bit & ACES and self.stack_aces:  # C7
            self.penalty += 2
            self._face_up("faces-penalty", victim, 0, self.penalty)
        elif card.bit & ACES:
            self._pay(victim, 2)
        elif card.bit & JACKS:  # C10
            self._pay(victim, 4)
        elif card.bit & SIXES:
            self._pay(victim, 1)
        elif card.bit & KINGS or (card.bit & QUEENS and self.queen_skips):  # C8
            self._face_up("skipped", victim, 0, 0)
            self._end_turn(victim)

    def _pay(self, seat: int, cards: int) -> None:
        """Draw a penalty and lose the turn. C6: what can't be drawn is forgiven."""
        paid = size_of(self._draw("drew-penalty", seat, cards))
        if paid:
            self._lapse_call(seat)
        if paid < cards:
            self._face_up("forgiven", seat, 0, cards - paid)
        self.penalty = 0
        self._end_turn(seat)

    def _lapse_call(self, seat: int) -> None:
        self.called &= ~(1 << seat)

    def _end_turn(self, seat: int) -> None:
        self.drawn = 0
        self._turn = self._beside(seat, self.direction)

    def _refusal(self, seat: int, move: Move) -> IllegalMove:
        if move.verb not in ("play", "draw", "pass", "last-card"):
            return self._foreign(move)
        if move is LAST_CARD:
            if not self.last_card_call:
                return IllegalMove("no-call-rule")
            return IllegalMove("already-called" if self.called >> seat & 1 else "call-too-early")
        if seat != self._turn:
            return IllegalMove("not-your-turn")
        if move.mask & ~self.hands[seat]:
            return self._not_held(seat, move.mask)
        if self.penalty:
            return IllegalMove("answer-the-ace", count=self.penalty)
        if self.drawn:
            return IllegalMove("only-drawn-card", card=CARDS[self.drawn.bit_length() - 1].name)
        if move is DRAW:
            return IllegalMove("nothing-to-draw")
        if move is PASS:
            return IllegalMove("draw-before-pass")
        code = "no-match" if self.match_color else "no-match-by-suit"
        return IllegalMove(code, card=move.card.name, top=self.discards[-1].name)

    def _view(self, seat: int | None) -> View:
        return ThreeCatsView(self, seat)


@final
class ThreeCatsView(View):
    def __init__(self, game: ThreeCats, seat: int | None) -> None:
        super().__init__(game, seat)
        self.direction = game.direction
        self.penalty = game.penalty
        self.called = tuple([game.called >> each & 1 == 1 for each in range(game.players)])
        mine = game.drawn and seat == game.turn
        self.drawn = CARDS[game.drawn.bit_length() - 1] if mine else None

    def to_dict(self, since: int = 0) -> dict[str, Any]:
        data = super().to_dict(since)
        data["direction"] = self.direction
        data["penalty"] = self.penalty
        data["called"] = list(self.called)
        data["drawn"] = self.drawn.name if self.drawn else None
        return data


def _room(rules: Rules) -> int:
    """One card must be left to turn up."""
    return (len(DECK) - 1) // rules["hand_size"]


HOUSE_RULES: Final = (
    HouseRule("hand_size", 7, least=1, most=17),
    HouseRule("match_color", True),
    HouseRule("stack_aces", True),
    HouseRule("opening_effect", False),
    HouseRule("queen_skips_with_two", False),
    HouseRule("draw_until_playable", False),
    HouseRule("last_card_call", True),
)
DESCRIPTION: Final = Description("three-cats", 3, DECK, ThreeCats, HOUSE_RULES, _room)
