"""``tresgatos rules``."""

from __future__ import annotations

from typing import Annotated

import typer
from rich.text import Text

from tresgatos.cli.options import Lang, Plain
from tresgatos.games import GAMES
from tresgatos.terminal.console.screen import Screen
from tresgatos.terminal.parsing.settings import game_named
from tresgatos.terminal.render.help_pages import rules_page


def rules(
    ctx: typer.Context,
    game: Annotated[str | None, typer.Argument(help="Every game unless given.")] = None,
    lang: Lang = None,
    plain: Plain = False,
) -> None:
    """Print the rules."""
    screen = Screen(ctx.obj, plain)
    games = GAMES if game is None else [game_named(game)]
    screen.print(*[line for name in games for line in (Text(), *rules_page(screen, name))][1:])
