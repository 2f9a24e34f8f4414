"""The ``--bot`` of ``play`` and ``join``, which may be the user's own code."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tresgatos.terminal.console.screen import Screen
from tresgatos.terminal.errors import Problem

if TYPE_CHECKING:
    from tresgatos.terminal.own_bot import OwnBot


def load_bot(bot: str, screen: Screen) -> OwnBot:
    """What it prints would spoil a screen that is redrawn, so there it isn't heard."""
    from tresgatos.lab.entries import read_entry  # A game against a level starts sooner without.
    from tresgatos.terminal.own_bot import OwnBot

    def on_failure(problem: Problem) -> None:
        screen.note(screen.translator.tell(problem.phrase))

    return OwnBot(read_entry(bot.strip()), on_failure, screen.plain or not screen.attended)
