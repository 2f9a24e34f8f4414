"""The questions before a game: which one, against whom, and under what name."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TypeVar

from rich.text import Text

from tresgatos.errors import Refusal, quoted
from tresgatos.games import GAMES
from tresgatos.table.people import check_name
from tresgatos.terminal.console.screen import Screen
from tresgatos.terminal.display import Display
from tresgatos.terminal.errors import Problem
from tresgatos.terminal.files import saves
from tresgatos.terminal.parsing.labels import choices_named
from tresgatos.terminal.parsing.settings import game_named
from tresgatos.terminal.render import art

T = TypeVar("T")

_SAVES_LISTED = 5
_LEVELS = ("easy", "normal", "expert")
_THREE_CATS = ("JS", "QH", "KC")


def choose_game(display: Display) -> str:
    return _choose(display, "terminal.menu.game", lambda: _games(display))


def choose_game_or_save(display: Display) -> str | Path:
    """A game's name, or the file of a saved game to carry on."""
    saved = list(islice(saves.unfinished(), _SAVES_LISTED))
    say = display.translator.say

    def options() -> dict[str | Path, tuple[str, str]]:
        found: dict[str | Path, tuple[str, str]] = dict(_games(display).items())
        for file, saved_at, record in saved:
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(saved_at))
            about = say("terminal.menu.saved", game=record.game, when=when, count=len(record.moves))
            found[file] = say("terminal.menu.carry-on"), about
        return found

    return _choose(display, "terminal.menu.game", options)


def choose_level(display: Display) -> str:
    return _choose(
        display,
        "terminal.menu.level",
        lambda: _described(display, _LEVELS, "level", "terminal.menu"),
    )


def ask_name(screen: Screen) -> str:
    """Any line is a name here, even one that is a command elsewhere."""
    while True:
        screen.show([Text(screen.translator.say("terminal.ask.name"), "bold")])
        try:
            return check_name(screen.read(math.inf, prompt=True) or "")
        except Refusal as slip:
            screen.note(screen.translator.tell(slip.phrase))


def _games(display: Display) -> dict[str, tuple[str, str]]:
    return _described(display, list(GAMES), "game", "tagline")


def _described(
    display: Display, options: Sequence[str], name: str, about: str
) -> dict[str, tuple[str, str]]:
    """*name* and *about* begin the keys of each option's two texts."""
    translator, say = display.translator, display.translator.say
    return {
        each: (say(f"{name}.{each}"), say(key) if key in translator.texts else "")
        for each in options
        for key in [f"{about}.{each}"]
    }


def _choose(display: Display, question: str, options: Callable[[], dict[T, tuple[str, str]]]) -> T:
    """One of the *options*, by number or name. They are asked for again as the language changes."""
    translator, say = display.translator, display.translator.say

    def label(title: str, about: str) -> Text:
        return Text.assemble((title, "bold"), f": {about}" if about else "")

    def lines() -> list[Text]:
        shown = [*_sign(display.screen), Text(say(question), "bold")]
        for number, texts in enumerate(options().values(), 1):
            shown.append(Text.assemble((f"[{number}] ", "bold cyan"), label(*texts)))
        return [*shown, Text(), Text(say("terminal.menu.footer"), "dim")]

    line = display.ask(lines)
    while True:
        listed = options()
        labels = {
            number: [str(number), str(option), texts[0], label(*texts).plain]
            for number, (option, texts) in enumerate(listed.items(), 1)
        }
        if found := choices_named(line, labels, translator):
            return list(listed)[found[0] - 1]
        with suppress(Refusal, StopIteration):
            return next(option for option in listed if option == game_named(line))
        slip = Problem("typed-number", text=quoted(line), count=len(listed))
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
