"""Three Cats: a hand sorted by colour, the direction, a waiting penalty and the calls."""

from __future__ import annotations

from tresgatos.terminal.games.layout import Layout


class ThreeCats(Layout):
    def hand(self) -> list[str]:
        return sorted(self.view["hand"], key=lambda card: "CSDH".index(card[1]))

    def direction(self) -> int:
        return int(self.view["direction"])

    def banner(self) -> str:
        penalty = self.view["penalty"]
        return self.translator.say("terminal.three-cats.penalty", count=penalty) if penalty else ""

    def badge(self, seat: int) -> str:
        return (
            self.translator.say("terminal.three-cats.called") if self.view["called"][seat] else ""
        )

    def menu(self) -> list[str]:
        # The call comes first, so that it is number 1 both in and out of turn.
        order = ["last-card", *(f"play {card}" for card in self.hand()), "draw", "pass"]
        return [move for move in order if move in self.legal]

    def label(self, move: str) -> str:
        if move == "draw" and self.view["penalty"]:
            return self.translator.say("terminal.three-cats.pay", count=self.view["penalty"])
        return super().label(move)

    def question(self) -> str:
        say, view = self.translator.say, self.view
        if "last-card" in self.legal:
            return say("terminal.three-cats.ask-call")
        if view["penalty"]:
            return say("event.faces-penalty.you", count=view["penalty"])
        if view["drawn"]:
            return say("terminal.three-cats.ask-drawn", card=view["drawn"])
        if len(self.legal) == 1:
            return say("terminal.three-cats.ask-no-match", top=view["top"])
        if view["rules"]["match_color"]:
            return say("terminal.three-cats.ask-match", top=view["top"])
        return say("terminal.three-cats.ask-match-by-suit", top=view["top"])


LAYOUT = ThreeCats
