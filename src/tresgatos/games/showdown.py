"""Three Cats Showdown: show the best five of your own cards and the community cards."""

from __future__ import annotations

from collections.abc import Callable
from itertools import combinations
from typing import Any, Final, final

from tresgatos.cards import FULL_DECK, cards_in, mask_of, names_of, size_of
from tresgatos.engine import CLOCKWISE, Game, View
from tresgatos.errors import IllegalMove
from tresgatos.games.poker import combination_at, strength, strengths_in, subsets, title, verdict
from tresgatos.moves import PASS, Move, Selection
from tresgatos.setup import Description, HouseRule, Preset, Rules, Setup

HAND_SIZE: Final = 5
COMMUNITY_SIZE: Final = 3


@final
class Showdown(Game):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.exchange = setup.rules["exchange"]
        self.exchanging = self.exchange > 0
        self.community = 0
        self.fives: tuple[int, ...] = (0,) * self.players

    def _open(self) -> None:
        self._deal(HAND_SIZE, CLOCKWISE)  # S2
        self.community = mask_of([self.stock.pop() for _ in range(COMMUNITY_SIZE)])
        self._face_up("community", self.dealer, self.community, COMMUNITY_SIZE)
        self._turn = self._beside(self.dealer, CLOCKWISE)

    def _moves_in_turn(self, seat: int) -> tuple[Move, ...]:
        if not self.exchanging:
            return self._moves_out_of_turn(seat)
        moves: list[Move] = [PASS]
        for size in range(1, self.exchange + 1):
            moves += [Selection("exchange", cards) for cards in subsets(self.hands[seat], size)]
        return tuple(moves)

    def _moves_out_of_turn(self, seat: int) -> tuple[Move, ...]:
        """S3: everyone shows once, in any order."""
        if self.exchanging or self.fives[seat]:
            return ()
        fives = subsets(self.hands[seat] | self.community, HAND_SIZE)
        return tuple([Selection("show", five) for five in fives])

    def _apply(self, seat: int, move: Move) -> None:
        if self.exchanging:
            self._exchange(seat, move.mask)
        else:
            self._show(seat, move.mask)

    def _exchange(self, seat: int, cards: int) -> None:
        if cards:
            self.hands[seat] ^= cards
            self._face_down("exchanged", seat, cards, size_of(cards))
            self._draw("drew", seat, size_of(cards))
        else:
            self._face_up("kept", seat, 0, 0)
        self.exchanging = seat != self.dealer
        self._turn = self._beside(seat, CLOCKWISE)

    def _show(self, seat: int, five: int) -> None:
        self.fives = self.fives[:seat] + (five,) + self.fives[seat + 1 :]
        self._face_down("showed", seat, five, HAND_SIZE)
        order = self._round_the_table(CLOCKWISE)
        waiting = [each for each in order if not self.fives[each]]
        if waiting:
            self._turn = waiting[0]
            return
        for each in order:
            self._face_up("revealed", each, self.fives[each], HAND_SIZE)
        strengths = [strength(shown) for shown in self.fives]  # S4
        best = max(strengths)
        self._win(tuple([each for each in range(self.players) if strengths[each] == best]))

    def _refusal(self, seat: int, move: Move) -> IllegalMove:
        if move.verb == "show":
            if self.exchanging:
                return IllegalMove("exchange-first")
            if self.fives[seat]:
                return IllegalMove("already-shown")
            stranger = cards_in(move.mask & ~self.hands[seat] & ~self.community)[0]
            return IllegalMove("not-in-reach", card=stranger.name)
        if move.verb not in ("exchange", "pass"):
            return self._foreign(move)
        if not self.exchanging:
            return IllegalMove("exchange-over" if self.exchange else "no-exchange-rule")
        if seat != self._turn:
            return IllegalMove("not-your-turn")
        if size_of(move.mask) > self.exchange:
            return IllegalMove("exchange-limit", count=self.exchange)
        return self._not_held(seat, move.mask)

    def revealed(self, seat: int) -> int:
        return self.fives[seat]

    def _view(self, seat: int | None) -> View:
        return ShowdownView(self, seat)

    def _copy_state(self, twin: Game) -> None:
        assert isinstance(twin, Showdown)
        twin.exchanging, twin.community, twin.fives = self.exchanging, self.community, self.fives

    def observe(self, seat: int, words: list[int]) -> None:
        super().observe(seat, words)
        shown = sum([1 << each for each, five in enumerate(self.fives) if five])
        words += [self.community, int(self.exchanging), self._counted_from(seat, shown)]

    def resume(self, view: View) -> None:
        assert isinstance(view, ShowdownView)
        super().resume(view)
        self.exchanging, self.community = view.exchanging, mask_of(view.community)
        fives = {e.seat: e.cards for e in view.events if e.kind in ("showed", "revealed")}
        self.fives = tuple([mask_of(fives.get(seat, ())) for seat in range(self.players)])


@final
class ShowdownView(View):
    def __init__(self, game: Showdown, seat: int | None) -> None:
        super().__init__(game, seat)
        self.community = tuple(cards_in(game.community))
        self.exchanging = game.exchanging
        self.shown = tuple([five != 0 for five in game.fives])

    def read_own(self, field: Callable[[str, str], Any]) -> None:
        self.community = field("community", "cards")
        self.exchanging = field("exchanging", "flag")
        self.shown = field("shown", "flags")

    def to_dict(self, since: int = 0) -> dict[str, Any]:
        data = super().to_dict(since)
        data["community"] = names_of(self.community)
        data["exchanging"] = self.exchanging
        data["shown"] = list(self.shown)
        # The ranking's answers go along, so that no screen needs the ranking itself.
        reach = self._reach()
        strengths = strengths_in(reach) if reach else []
        data["combinations"] = [combination_at(value) for value in strengths]
        data["best"] = data["legal_moves"][strengths.index(max(strengths))] if reach else None
        fives = [mask_of(cards) for cards in self.revealed if cards]
        data["titles"] = [title(five).to_dict() for five in fives]
        fives.sort(key=strength, reverse=True)
        data["verdict"] = verdict(fives[0], fives[1]).to_dict() if fives else None
        return data

    def _reach(self) -> int:
        """The cards that this seat may show from, if it may show now."""
        may_show = len(self.legal_moves) > 0 and not self.exchanging
        return mask_of(self.hand) | mask_of(self.community) if may_show else 0

    def _notations(self) -> list[str]:
        if not (reach := self._reach()):
            return super()._notations()
        # The same as spelling each of the 56, in a third of the time.
        names = names_of(cards_in(reach))
        return ["show " + " ".join(five) for five in combinations(names, HAND_SIZE)]


def _room(rules: Rules) -> int:
    """The stock must be able to serve everyone's exchange."""
    return (len(FULL_DECK) - COMMUNITY_SIZE) // (HAND_SIZE + rules["exchange"])


HOUSE_RULES: Final = (HouseRule("exchange", 0, least=0, most=3),)
PRESETS: Final = (Preset("classic", {}, 3, 3), Preset("exchange", {"exchange": 3}, 6, 6))
DESCRIPTION: Final = Description(
    "three-cats-showdown", 3, FULL_DECK, Showdown, HOUSE_RULES, _room, presets=PRESETS
)
