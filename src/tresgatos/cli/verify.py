"""``tresgatos verify``."""

from __future__ import annotations

import json

import typer

from tresgatos.cli.options import Json, Lang, Plain
from tresgatos.cli.record_file import File
from tresgatos.terminal.console.screen import Screen
from tresgatos.terminal.files import saves
from tresgatos.terminal.render.review import player_name


def verify(
    ctx: typer.Context, file: File, as_json: Json = False, lang: Lang = None, plain: Plain = False
) -> None:
    """Check a record's moves and its shuffle."""
    screen = Screen(ctx.obj, plain)
    record, _ = saves.load(file)
    game, moves = record.replay(), len(record.moves)
    if as_json:
        verdict = {"valid": True, "over": game.over, "winners": game.winners, "moves": moves}
        screen.write(json.dumps(verdict) + "\n")
        return
    say = screen.translator.say
    lines = [say("terminal.verify.valid", game=record.game, count=moves)]
    lines += [say("terminal.verify.commitment")] if record.commitment else []
    lines += [
        say("event.won", name=player_name(screen.translator, record, seat)) for seat in game.winners
    ]
    screen.print(*lines, *([] if game.over else [say("terminal.verify.unfinished")]))
