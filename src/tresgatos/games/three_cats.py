"""Three Cats: be first to play your last card."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, final

from tresgatos.cards import CARDS, RANK_MASKS, Card, deck_of, size_of
from tresgatos.engine import CLOCKWISE, Game, View
from tresgatos.errors import IllegalMove
from tresgatos.moves import (
    CATCHES,
    DRAW,
    LAST_CARD,
    PASS,
    PLAYS,
    Move,
    MoveTable,
    SeatMove,
    moves_in,
)
from tresgatos.setup import Description, HouseRule, Preset, Rules, Setup

DECK: Final = deck_of("6789TJQKA")
SIXES: Final = RANK_MASKS["6"]
JACKS: Final = RANK_MASKS["J"]
QUEENS: Final = RANK_MASKS["Q"]
KINGS: Final = RANK_MASKS["K"]
ACES: Final = RANK_MASKS["A"]
SPECIAL: Final = ACES | KINGS | QUEENS | JACKS | SIXES
_MOVES: Final = MoveTable(PLAYS)


def cards_matching(top: Card, by_color: bool) -> int:
    """C4: the cards that go on *top*."""
    return top.same_rank | (top.same_color if by_color else top.same_suit)


@final
class ThreeCats(Game):
    def __init__(self, setup: Setup) -> None:
        if len(setup.rules) < len(HOUSE_RULES):  # It was pickled before the newest were added.
            setup = setup._replace(description=DESCRIPTION, rules=DESCRIPTION.rules | setup.rules)
        super().__init__(setup)
        rules = setup.rules
        self.match_color = bool(rules["match_color"])
        self.stack_aces = bool(rules["stack_aces"])
        self.queen_skips_with_two = bool(rules["queen_skips_with_two"])
        self.longest_draw = len(DECK) if rules["draw_until_playable"] else 1
        self.last_card_call = bool(rules["last_card_call"])
        self.end_on_special = bool(rules["end_on_special"])
        self.play_for_places = bool(rules["play_for_places"])
        self.catch_last_card = bool(rules["catch_last_card"])
        self.direction = CLOCKWISE
        self.penalty = 0
        self.called = 0  # A bit a seat, here and in the next two.
        self.slipping = 0  # Down to one card, and since then neither called nor been caught.
        self.catchable = 0  # Those of them after whom somebody else has moved.
        self.drawn = 0  # The matching card just drawn, as a mask.

    def _open(self) -> None:
        self._deal(self.setup.rules["hand_size"], CLOCKWISE)  # C2
        if self.catch_last_card and self.setup.rules["hand_size"] == 1:
            self.slipping = (1 << self.players) - 1
        card = self._turn_up()
        if self.setup.rules["opening_effect"]:
            self._take_effect(self.dealer, card)
        else:
            self._end_turn(self.dealer)  # C3

    def choices(self, seat: int) -> int:
        hand = self.hands[seat]
        if self.penalty:  # C7
            playable, otherwise = hand & ACES, DRAW
        elif self.drawn:  # C5
            playable, otherwise = self.drawn, PASS
        else:  # C4, C6
            playable = hand & cards_matching(self.discards[-1], self.match_color)
            otherwise = DRAW if self._can_draw() else PASS
        if hand & (hand - 1):  # More than one card.
            return playable | otherwise.bit
        if not self.end_on_special:
            playable &= ~SPECIAL
        return playable | otherwise.bit | (LAST_CARD.bit if self._may_call(seat) else 0)

    def _moves_in_turn(self, seat: int) -> tuple[Move, ...]:
        moves = _MOVES.of(self.choices(seat))
        return moves + self._catches(seat) if self.catchable else moves

    def _moves_out_of_turn(self, seat: int) -> tuple[Move, ...]:
        call: tuple[Move, ...] = (LAST_CARD,) if self._may_call(seat) else ()
        return call + self._catches(seat) if self.catchable else call

    def _catches(self, seat: int) -> tuple[Move, ...]:
        """Anyone who is still in the round may catch any other."""
        return moves_in(CATCHES, self.catchable & ~(1 << seat)) if self.hands[seat] else ()

    def _may_call(self, seat: int) -> bool:
        """C11: one card in hand, and no call yet."""
        hand = self.hands[seat]
        return hand & (hand - 1) == 0 and self.last_card_call and not self.called >> seat & 1

    def _apply(self, seat: int, move: Move) -> None:
        if move is LAST_CARD:
            self.called |= 1 << seat
            self._end_slip(seat)
            self._face_up("called", seat, 0, 0)
        elif self.catchable and isinstance(move, SeatMove):
            self._catch(seat, move.seat)
        else:
            if self.slipping:
                self.catchable |= self.slipping & ~(1 << seat)
            self._take_turn(seat, move)

    def _take_turn(self, seat: int, move: Move) -> None:
        if move is PASS:
            self._face_up("passed", seat, 0, 0)
            self._end_turn(seat)
        elif move is DRAW and self.penalty:  # C7
            self._pay(seat, self.penalty)
        elif move is DRAW:  # C5
            matching = cards_matching(self.discards[-1], self.match_color)
            self.drawn = self._draw("drew", seat, self.longest_draw, matching) & matching
            self._lapse_call(seat)
            if not self.drawn:
                self._end_turn(seat)
        elif self._may_call(seat):  # C12
            self._face_up("forgot", seat, 0, 0)
            self._pay(seat, self.penalty + 2)
        else:
            card = self._put_down("played", seat, move)
            if self.catch_last_card and size_of(self.hands[seat]) == 1:
                self.slipping |= 1 << seat
            if not self.hands[seat]:
                self._go_out(seat)
            if not self.over:
                self._take_effect(seat, card)

    def _go_out(self, seat: int) -> None:
        """C13, or with ``play_for_places`` the next place, until one player is left."""
        if self.play_for_places:
            self._place("went-out", seat)
            if self._still_in() > 1:
                return
            self._end_turn(seat)
            self._place("came-last", self._turn)
        self.penalty = self.drawn = 0
        self._win((self.places[0] if self.places else seat,))

    def _place(self, kind: str, seat: int) -> None:
        self.places += (seat,)
        self._face_up(kind, seat, 0, len(self.places))

    def _still_in(self) -> int:
        return self.players - len(self.places)

    def _catch(self, seat: int, caught: int) -> None:
        """Two cards, once for each slip, and the turn stays where it is."""
        self._face_up("catches", seat, 0, 0)
        self._face_up("caught", caught, 0, 0)
        self._end_slip(caught)
        self._draw_penalty(caught, 2)

    def _take_effect(self, seat: int, card: Card) -> None:
        if card.bit & QUEENS:  # C9
            self.direction = -self.direction
            self._face_up("reversed", seat, 0, 0)
        self._end_turn(seat)
        if not card.bit & SPECIAL:
            return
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
        elif card.bit & KINGS or (card.bit & QUEENS and self._queen_skips()):  # C8
            self._face_up("skipped", victim, 0, 0)
            self._end_turn(victim)

    def _queen_skips(self) -> bool:
        return self.queen_skips_with_two and self._still_in() == 2

    def _pay(self, seat: int, cards: int) -> None:
        """Draw a penalty and lose the turn."""
        self._draw_penalty(seat, cards)
        self.penalty = 0
        self._end_turn(seat)

    def _draw_penalty(self, seat: int, cards: int) -> None:
        """C6: what can't be drawn is forgiven."""
        paid = size_of(self._draw("drew-penalty", seat, cards))
        if paid:
            self._lapse_call(seat)
        if paid < cards:
            self._face_up("forgiven", seat, 0, cards - paid)

    def _lapse_call(self, seat: int) -> None:
        if self.called or self.slipping:
            self.called &= ~(1 << seat)
            self._end_slip(seat)

    def _end_slip(self, seat: int) -> None:
        self.slipping &= ~(1 << seat)
        self.catchable &= self.slipping

    def _end_turn(self, seat: int) -> None:
        """Whoever is out is passed over."""
        self.drawn = 0
        self._turn = (seat + self.direction) % self.players
        while self.play_for_places and not self.hands[self._turn]:
            self._turn = self._beside(self._turn, self.direction)

    def _refusal(self, seat: int, move: Move) -> IllegalMove:
        if move.verb not in ("play", "draw", "pass", "last-card", "catch"):
            return self._foreign(move)
        if seat in self.places:
            return IllegalMove("already-out")
        if isinstance(move, SeatMove):
            return self._no_catch(seat, move.seat)
        if move is LAST_CARD:
            if not self.last_card_call:
                return IllegalMove("no-call-rule")
            if self.catch_last_card and self._was_just_caught(seat) and not self.called >> seat & 1:
                return IllegalMove("caught-first")
            return IllegalMove("already-called" if self.called >> seat & 1 else "call-too-early")
        if seat != self._turn:
            return IllegalMove("not-your-turn")
        if move.mask & ~self.hands[seat]:
            return self._not_held(seat, move.mask)
        if not self.end_on_special and move.mask == self.hands[seat] and move.mask & SPECIAL:
            return IllegalMove("special-last-card", card=move.card.name)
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

    def _no_catch(self, seat: int, other: int) -> IllegalMove:
        if not self.catch_last_card:
            return IllegalMove("no-catch-rule")
        if other >= self.players:
            return IllegalMove("no-such-seat", most=self.players - 1)
        if other == seat:
            return IllegalMove("catch-yourself")
        name = self.setup.names[other]
        if self._was_just_caught(other):
            return IllegalMove("already-caught", name=name)
        if self.called >> other & 1:
            return IllegalMove("called-first", name=name)
        early = self.slipping >> other & 1
        return IllegalMove("catch-too-early" if early else "nothing-to-catch", name=name)

    def _was_just_caught(self, seat: int) -> bool:
        """Whether *seat* has been caught since it last played, drew or passed."""
        kinds = ("caught", "played", "drew", "passed")
        own = [e.kind for e in self.history(None) if e.seat == seat and e.kind in kinds]
        return own[-1:] == ["caught"]

    def _view(self, seat: int | None) -> View:
        return ThreeCatsView(self, seat)

    def _copy_state(self, twin: Game) -> None:
        assert isinstance(twin, ThreeCats)
        twin.direction, twin.penalty, twin.drawn = self.direction, self.penalty, self.drawn
        twin.called, twin.slipping, twin.catchable = self.called, self.slipping, self.catchable

    def observe(self, seat: int, words: list[int]) -> None:
        super().observe(seat, words)
        words.append(self.direction & 255)
        words.append(self.penalty)
        words.append(self._counted_from(seat, self.called))
        words.append(self.drawn if seat == self._turn else 0)
        if self.play_for_places:
            places = 0
            for place, each in enumerate(self.places):
                places |= place + 1 << 8 * ((each - seat) % self.players)
            words.append(places)

    def resume(self, view: View) -> None:
        assert isinstance(view, ThreeCatsView)
        super().resume(view)
        self.direction, self.penalty = view.direction, view.penalty
        self.drawn = view.drawn.bit if view.drawn else 0
        self.called = sum([called << seat for seat, called in enumerate(view.called)])
        self.slipping = sum([1 << seat for seat in view.slipping])
        self.catchable = sum([1 << seat for seat in view.catchable])


@final
class ThreeCatsView(View):
    def __init__(self, game: ThreeCats, seat: int | None) -> None:
        super().__init__(game, seat)
        self.direction = game.direction
        self.penalty = game.penalty
        self.called = tuple([game.called >> each & 1 == 1 for each in range(game.players)])
        mine = game.drawn and seat == game.turn
        self.drawn = CARDS[game.drawn.bit_length() - 1] if mine else None
        self.slipping = _seats_in(game.slipping) if game.slipping else ()
        self.catchable = _seats_in(game.catchable) if game.catchable else ()

    def read_own(self, field: Callable[[str, str], Any]) -> None:
        self.direction = field("direction", "direction")
        self.penalty = field("penalty", "count")
        self.called = field("called", "flags")
        self.drawn = field("drawn", "card")
        if self.rules["play_for_places"]:
            self.places = field("places", "seats")
        if self.rules["catch_last_card"]:
            self.slipping = field("slipping", "seats")
            self.catchable = field("catchable", "seats")

    def to_dict(self, since: int = 0) -> dict[str, Any]:
        data = super().to_dict(since)
        data["direction"] = self.direction
        data["penalty"] = self.penalty
        data["called"] = list(self.called)
        data["drawn"] = self.drawn.name if self.drawn else None
        if self.rules["play_for_places"]:
            data["places"] = list(self.places)
        if self.rules["catch_last_card"]:
            data["slipping"] = list(self.slipping)
            data["catchable"] = list(self.catchable)
        return data


def _seats_in(bits: int) -> tuple[int, ...]:
    return tuple([seat for seat in range(bits.bit_length()) if bits >> seat & 1])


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
    HouseRule("end_on_special", True),
    HouseRule("play_for_places", False),
    HouseRule("catch_last_card", False, needs="last_card_call", out_of_turn=True),
)
PRESETS: Final = (
    Preset("classic", {}, 65, 296),
    Preset("quick", {"hand_size": 4}, 26, 91),
    Preset("party", {"hand_size": 5, "play_for_places": True, "catch_last_card": True}, 67, 230),
    Preset("strict", {"hand_size": 5, "end_on_special": False, "catch_last_card": True}, 57, 316),
)
DESCRIPTION: Final = Description(
    "three-cats", 3, DECK, ThreeCats, HOUSE_RULES, _room, presets=PRESETS
)
