"""The coach's review of a round, from its lesson down to every decision."""

from __future__ import annotations

from typing import Any

from rich.text import Text

from tresgatos.engine import deal
from tresgatos.locales import for_onlooker
from tresgatos.record import Record
from tresgatos.table.people import MAX_NAME
from tresgatos.terminal.console.screen import Screen
from tresgatos.terminal.console.translate import Translator
from tresgatos.terminal.games import layout_of
from tresgatos.terminal.render.art import shorten

_GRADE_STYLES = {"best": "green", "fine": "", "slip": "yellow", "mistake": "red"}


def player_name(translator: Translator, record: Record, seat: int) -> str:
    return shorten(translator, record.players[seat].strip() or "?", MAX_NAME)


def review_page(
    screen: Screen, record: Record, found: dict[str, Any], seat: int | None
) -> list[Text]:
    say = screen.translator.say
    decisions = {decision["move"]: decision for decision in found["decisions"]}
    if not decisions:
        return [Text(say("terminal.review.no-decisions"))]
    if seat is None:  # The reader needn't be the one who moved.
        for decision in decisions.values():
            decision["phrase"] = for_onlooker(decision["phrase"])
    lines = []
    if found["lessons"]:
        lines += [Text(say("coach.lesson-title"), "bold underline")]
        for lesson in found["lessons"]:
            name = player_name(screen.translator, record, lesson["seat"])
            advice = screen.translator.tell(lesson["phrase"])
            lines += _wrapped(screen, f"{name}: {advice}" if seat is None else advice, 0)
        lines.append(Text())
    if found["turning_points"] or not found["lessons"]:
        lines.append(Text(say("terminal.review.turning-points"), "bold underline"))
        for move in found["turning_points"]:
            head, *remark = _decision(screen, record, decisions[move])
            lines += [head, *_cards_at(screen, decisions[move]), *remark]
        if not found["turning_points"]:
            lines.append(Text(say("terminal.review.no-turning-points")))
        lines.append(Text())
    lines.append(Text(say("terminal.review.decisions"), "bold underline"))
    if found["left_out"]:
        lines.append(Text(say("coach.left-out", count=found["left_out"])))
    for decision in decisions.values():
        lines += _decision(screen, record, decision)
    return lines


def _decision(screen: Screen, record: Record, decision: dict[str, Any]) -> list[Text]:
    translator = screen.translator
    names = [player_name(translator, record, seat) for seat in range(len(record.players))]
    label = layout_of(deal(record.setup).view(None).to_dict(), translator, names).label
    name, grade = names[decision["seat"]], decision["grade"]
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
        lines += _wrapped(screen, remark, 4)
    return lines


def _cards_at(screen: Screen, decision: dict[str, Any]) -> list[Text]:
    key = "terminal.review.hand-and-top" if decision["top"] else "terminal.review.hand"
    said = screen.translator.say(key, cards=decision["hand"], top=decision["top"])
    return _wrapped(screen, said, 4)


def _wrapped(screen: Screen, text: str, indent: int) -> list[Text]:
    lines = [Text(text)] if screen.plain else screen.wrap([text], screen.width - indent)
    return [Text(" " * indent) + line for line in lines]
