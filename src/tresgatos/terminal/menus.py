"""The questions before a game: which one, and against whom."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text

from tresgatos.errors import quoted
from tresgatos.games import GAMES
from tresgatos.terminal import art
from tresgatos.terminal.display import Display
from tresgatos.terminal.options import Problem
from tresgatos.terminal.screen import Screen

_LEVELS = ("easy", "normal", "expert")
_THREE_CATS = ("JS", "QH", "KC")


def choose_game(display: Display) -> str:
    return _choose(display, "terminal.menu.game", list(GAMES), "game", "tagline")


def choose_level(display: Display) -> str:
    return _choose(display, "terminal.menu.level", _LEVELS, "level", "terminal.menu")


def _choose(display: Display, question: str, options: Sequence[str], name: str, about: str) -> str:
    """One of *options*, by number or name. *name* and *about* begin the keys of their texts."""
    say = display.voice.say

    def lines() -> list[Text]:
        shown = [*_sign(display.screen), Text(say(question), "bold")]
        for number, option in enumerate(options, 1):
            title = (say(f"{name}.{option}"), "bold")
            mark = (f"[{number}] ", "bold cyan")
            shown.append(Text.assemble(mark, title, ": ", say(f"{about}.{option}")))
        return [*shown, Text(), Text(say("terminal.menu.footer"), "dim")]

    line = display.ask(lines)
    while True:
        for number, option in enumerate(options, 1):
            if line.casefold() in (str(number), option, say(f"{name}.{option}").casefold()):
                return option
        slip = Problem("typed-number", text=quoted(line), count=len(options))
        display.screen.note(display.voice.tell(slip.phrase))
        line = display.ask(lines if display.screen.live else list)


def _sign(screen: Screen) -> list[Text]:
    if not screen.live:
        return []
    cards = art.fan(screen.voice, [art.BACK, *_THREE_CATS, art.BACK], screen.width - 4)
    title = Text("tresgatos", "bold")
    return [*art.felt(screen.voice, [Text(), *cards, Text()], screen.width, title, Text()), Text()]
