"""The general layout, which shows any game from its view and its legal moves."""

from __future__ import annotations

from typing import Any, NamedTuple

from tresgatos.cards import CARDS, names_of
from tresgatos.terminal.console.translate import Translator

_CARD_NAMES = names_of(CARDS)
_COMMON_KEYS = (
    *("game", "rules", "seat", "dealer", "turn", "over", "winners", "hand", "hand_sizes"),
    *("stock", "top", "pile", "legal_moves", "revealed", "events"),
)


class Pile(NamedTuple):
    """Cards in the middle of the table, with their label and the same in a sentence."""

    label: str
    sentence: str
    cards: list[str]
    face_down: bool = False


class Layout:
    """What to say about one view. A game's file overrides what it can say better."""

    def __init__(self, view: dict[str, Any], translator: Translator, names: list[str]) -> None:
        self.view = view
        self.names = names
        self.translator = translator
        self.legal: list[str] = view["legal_moves"]

    def verb(self) -> str:
        """What cards typed on their own mean."""
        return next((move.split()[0] for move in self.legal if " " in move), "play")

    def hand(self) -> list[str]:
        return list(self.view["hand"])

    def direction(self) -> int:
        """1 for clockwise, -1 for counterclockwise, 0 if it doesn't matter."""
        return 0

    def piles(self) -> list[Pile]:
        piles = [self._stock(), self._discards()]
        for name, value in self._extras().items():
            if _are_cards(value):
                piles.append(Pile(name, f"{name}: {self.translator.cards(value)}", value))
        return piles

    def banner(self) -> str:
        """What everyone should notice just now."""
        facts = [f"{name}: {v}" for name, v in self._extras().items() if not _are_cards(v)]
        return self.translator.clean(" · ".join(facts))

    def badge(self, seat: int) -> str:
        """A word or two beside a player."""
        return ""

    def menu(self) -> list[str]:
        """The moves that get a number, in order."""
        return self.legal

    def races(self, move: str) -> bool:
        """Whether *move* is a race with the other players, and so is never kept for later."""
        return False

    def notices(self, actions: list[str]) -> list[tuple[str, bool]]:
        """What to say of the open *actions* that have no number, and whether it is urgent."""
        return []

    def target(self, actions: list[str]) -> int:
        """The seat that is meant when a move at another player is typed without a name."""
        return 1 if self.view["seat"] == 0 else 0

    def label(self, move: str) -> str:
        verb, *words = move.split()
        if (key := f"terminal.move.{verb}") not in self.translator.texts:
            return self.translator.clean(move)
        if words and words[0].isdecimal():
            return self.translator.say(key, name=self.names[int(words[0])])
        return self.translator.say(key, cards=words)

    def question(self) -> str:
        """What is asked of someone who can move."""
        return self.translator.say("terminal.ask.move")

    def trophy(self) -> list[str]:
        """The cards that won: what the winner revealed, or else the last one put down."""
        view = self.view
        return view["revealed"][view["winners"][0]] or ([view["top"]] if view["top"] else [])

    def ranking(self) -> list[int]:
        """The seats, in the order in which the result lists them."""
        return list(range(len(self.view["hand_sizes"])))

    def title(self, seat: int) -> str:
        """How *seat* ended the round, such as the name of what it revealed."""
        return ""

    def verdict(self) -> str:
        """Why the winner won, where that isn't plain to see."""
        return ""

    def _stock(self) -> Pile:
        count = self.view["stock"]
        label = self.translator.say("terminal.pile.stock", count=count)
        return Pile(label, self.translator.say("terminal.plain.stock", count=count), [], count > 0)

    def _discards(self) -> Pile:
        say, top = self.translator.say, self.view["top"]
        if top is None:
            return Pile(say("terminal.pile.discards"), say("terminal.plain.no-top"), [])
        color = "red" if top[1] in "DH" else "black"
        spoken = say("card.spoken", rank=top[0], suit=top[1], color=color)
        sentence = say("terminal.plain.top", card=top, spoken=spoken)
        return Pile(say("terminal.pile.discards"), sentence, [top])

    def _extras(self) -> dict[str, Any]:
        extras = {key: value for key, value in self.view.items() if key not in _COMMON_KEYS}
        return {self.translator.clean(key): value for key, value in extras.items() if value}


def _are_cards(value: object) -> bool:
    return isinstance(value, list) and all(item in _CARD_NAMES for item in value)
