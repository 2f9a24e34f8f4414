"""``rules``, ``verify``, ``replay`` and ``review``."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.text import Text

from tresgatos.bots import coach
from tresgatos.games import GAMES
from tresgatos.locales import for_onlooker
from tresgatos.record import Record
from tresgatos.table.people import MAX_NAME
from tresgatos.terminal import saves
from tresgatos.terminal.art import shorten
from tresgatos.terminal.display import Display
from tresgatos.terminal.games import layout_of
from tresgatos.terminal.options import Json, Lang, Plain, game_named
from tresgatos.terminal.pages import rules_page
from tresgatos.terminal.replay import Replay
from tresgatos.terminal.screen import Screen
from tresgatos.terminal.voice import Voice

File = Annotated[Path, typer.Argument(metavar="FILE", help="A round's record.", readable=False)]
Seat = Annotated[int | None, typer.Option(metavar="N", help="Only this seat, counted from 0.")]

_GRADE_STYLES = {"best": "green", "fine": "", "slip": "yellow", "mistake": "red"}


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
    say = screen.voice.say
    lines = [say("terminal.verify.valid", game=record.game, count=moves)]
    lines += [say("terminal.verify.commitment")] if record.commitment else []
    lines += [say("event.won", name=_name(screen.voice, record, seat)) for seat in game.winners]
    screen.print(*lines, *([] if game.over else [say("terminal.verify.unfinished")]))


def replay(
    ctx: typer.Context, file: File, seat: Seat = None, lang: Lang = None, plain: Plain = False
) -> None:
    """Step through a record."""
    screen = Screen(ctx.obj, plain)
    viewer = Replay(_true_record(file, seat), Display(screen), seat)
    if screen.attended and not screen.plain:
        with screen.session():
            viewer.browse()
    else:
        viewer.recount()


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
    say = screen.voice.say
    record = _true_record(file, seat)
    if screen.attended and not as_json:
        screen.print(Text(say("terminal.review.thinking"), "dim"))
    found = coach.review(record, seat).to_dict()
    if as_json:
        screen.write(json.dumps(found) + "\n")
        return
    decisions = {decision["move"]: decision for decision in found["decisions"]}
    if not decisions:
        screen.print(say("terminal.review.no-decisions"))
        return
    if seat is None:  # The reader needn't be the one who moved.
        for decision in decisions.values():
            decision["phrase"] = for_onlooker(decision["phrase"])
    screen.print(Text(say("terminal.review.turning-points"), "bold underline"))
    for move in found["turning_points"]:
        screen.print(*_decision(screen, record, decisions[move]))
    if not found["turning_points"]:
        screen.print(say("terminal.review.no-turning-points"))
    screen.print("", Text(say("terminal.review.decisions"), "bold underline"))
    if found["left_out"]:
        screen.print(say("coach.left-out", count=found["left_out"]))
    for decision in decisions.values():
        screen.print(*_decision(screen, record, decision))


def _decision(screen: Screen, record: Record, decision: dict[str, Any]) -> list[Text]:
    voice = screen.voice
    label = layout_of(record.setup.deal().view(None).to_dict(), voice).label
    name, grade = _name(voice, record, decision["seat"]), decision["grade"]
    played = label(decision["played"])
    head = voice.say("terminal.review.move", move=decision["move"], name=name, played=played)
    lines = [
        Text.assemble(head, " ", (f"({voice.say(f'coach.grade.{grade}')})", _GRADE_STYLES[grade]))
    ]
    if decision["played"] != decision["best"]:
        best, why = label(decision["best"]), voice.tell(decision["phrase"])
        points = round(100 * decision["loss"])
        key = "terminal.review.better" if points else "terminal.review.other"
        remark = voice.say(key, best=best, why=why, count=points)
        wrapped = [Text(remark)] if screen.plain else screen.wrap([remark], screen.width - 4)
        lines += [Text("    ") + line for line in wrapped]
    return lines


def _true_record(file: Path, seat: int | None) -> Record:
    record, _ = saves.load(file)
    record.replay().view(seat)  # These raise for a broken rule, and for a seat that isn't there.
    return record


def _name(voice: Voice, record: Record, seat: int) -> str:
    return shorten(voice, record.players[seat].strip() or "?", MAX_NAME)
