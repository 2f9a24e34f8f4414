"""``tresgatos review``."""

from __future__ import annotations

import json
from typing import Any

import typer
from rich.text import Text

from tresgatos.bots import coach
from tresgatos.cli.options import Json, Lang, Plain
from tresgatos.cli.record_file import File, Seat, player_name, true_record
from tresgatos.engine import deal
from tresgatos.locales import for_onlooker
from tresgatos.record import Record
from tresgatos.terminal.console.screen import Screen
from tresgatos.terminal.games import layout_of

_GRADE_STYLES = {"best": "green", "fine": "", "slip": "yellow", "mistake": "red"}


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
    translator = screen.translator
    label = layout_of(deal(record.setup).view(None).to_dict(), translator).label
    name, grade = player_name(translator, record, decision["seat"]), decision["grade"]
    played = label(decision["played"])
    head = translator.say("terminal.review.move", move=decision["move"], name=name, played=played)
    lines = [
        Text.assemble(
            head, " ", (f"({translator.say(f'coach.grade.{grade}')})", _GRADE_STYLES[grade])
        )
    ]
    if decision["played"] != decision["best"]:
        best, why = label(decision["best"]), translator.tell(decision["phrase"])
        points = round(100 * decision["loss"])
        key = "terminal.review.better" if points else "terminal.review.other"
        remark = translator.say(key, best=best, why=why, count=points)
        wrapped = [Text(remark)] if screen.plain else screen.wrap([remark], screen.width - 4)
        lines += [Text("    ") + line for line in wrapped]
    return lines
