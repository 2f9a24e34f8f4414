"""``tresgatos learn``."""

from __future__ import annotations

from typing import Annotated

import typer

from tresgatos.cli.options import Lang, Plain
from tresgatos.learn.tutorial import tutorial
from tresgatos.terminal.console.command_line import command
from tresgatos.terminal.console.screen import Screen
from tresgatos.terminal.display import Display
from tresgatos.terminal.menus import choose_game
from tresgatos.terminal.parsing.settings import game_named
from tresgatos.terminal.tutorial import take


def learn(
    ctx: typer.Context,
    game: Annotated[str | None, typer.Argument(help="You are asked unless it is given.")] = None,
    lang: Lang = None,
    plain: Plain = False,
) -> None:
    """Learn a game in two minutes, one move at a time."""
    screen = Screen(ctx.obj, plain)
    name, learnt = game and game_named(game), None
    with screen.session():
        lessons = tutorial(name or choose_game(Display(screen)))
        take(lessons, screen)
        learnt = lessons.game
    if learnt:
        offer = screen.translator.say("learn.terminal.play")
        screen.farewell(offer, command("play", learnt, "--bot", "easy"))
