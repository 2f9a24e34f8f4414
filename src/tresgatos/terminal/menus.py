"""The questions before a game: which one, and against whom."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from rich.text import Text

from tresgatos.errors import Refusal, quoted
from tresgatos.games import GAMES
from tresgatos.terminal.console.screen import Screen
from tresgatos.terminal.display import Display
from tresgatos.terminal.errors import Problem
from tresgatos.terminal.parsing.labels import choices_named
from tresgatos.terminal.parsing.settings import game_named
from tresgatos.terminal.render import art

_LEVELS = ("easy", "normal", "expert")
_THREE_CATS = ("JS", "QH", "KC")


def choose_game(display: Display) -> str:
    return _choose(display, "terminal.menu.game", list(GAMES), "game", "tagline")


def choose_level(display: Display) -> str:
    return _choose(display, "terminal.menu.level", _LEVELS, "level", "terminal.menu")


def _choose(display: Display, question: str, options: Sequence[str], name: str, about: str) -> str:
    """One of *options*, by number or name. *name* and *about* begin the keys of their texts."""
    translator, say = display.translator, display.translator.say

    def label(option: str) -> Text:
        key = f"{about}.{option}"
        title = (say(f"{name}.{option}"), "bold")
        return Text.assemble(title, f": {say(key)}" if key in translator.texts else "")

    def lines() -> list[Text]:
        shown = [*_sign(display.screen), Text(say(question), "bold")]
        for number, option in enumerate(options, 1):
            shown.append(Text.assemble((f"[{number}] ", "bold cyan"), label(option)))
        return [*shown, Text(), Text(say("terminal.menu.footer"), "dim")]

    line = display.ask(lines)
    while True:
        labels = {
            number: [str(number), option, say(f"{name}.{option}"), label(option).plain]
            for number, option in enumerate(options, 1)
        }
        if found := choices_named(line, labels, translator):
            return options[found[0] - 1]
        with suppress(Refusal):
            if (game := game_named(line)) in options:
                return game
        slip = Problem("typed-number", text=quoted(line), count=len(options))
        display.screen.note(translator.tell(slip.phrase))
        line = display.ask(lines if display.screen.live else list)


def _sign(screen: Screen) -> list[Text]:
    if not screen.live:
        return []
    cards = art.fan(screen.translator, [art.BACK, *_THREE_CATS, art.BACK], screen.width - 4)
    title = Text("tresgatos", "bold")
    return [
        *art.felt(screen.translator, [Text(), *cards, Text()], screen.width, title, Text()),
        Text(),
    ]
