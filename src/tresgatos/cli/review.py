"""``tresgatos review``."""

from __future__ import annotations

import json

import typer
from rich.text import Text

from tresgatos.bots import coach
from tresgatos.cli.options import Json, Lang, Plain
from tresgatos.cli.record_file import File, Seat, true_record
from tresgatos.terminal.console.screen import Screen
from tresgatos.terminal.render.review import review_page


def review(
    ctx: typer.Context,
    file: File,
    seat: Seat = None,
    as_json: Json = False,
    lang: Lang = None,
    plain: Plain = False,
) -> None:
    """The coach's review of a record, turning points first."""
    screen = Screen(ctx.obj, plain)
    say = screen.translator.say
    record = true_record(file, seat)
    if screen.attended and not as_json:
        screen.print(Text(say("terminal.review.thinking"), "dim"))
    found = coach.review(record, seat).to_dict()
    if as_json:
        screen.write(json.dumps(found) + "\n")
        return
    screen.print(*review_page(screen, record, found, seat))
