"""Options that several commands share."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated

import typer

from tresgatos.errors import Refusal, quoted
from tresgatos.games import GAMES, describe

#: Exit codes.
BROKEN_RULES, BAD_USAGE = 1, 2

_SWITCHES = {"true": True, "yes": True, "on": True, "1": True}
_SWITCHES |= {"false": False, "no": False, "off": False, "0": False}


class Problem(Refusal):
    """A command can't do as it was asked."""

    topic = "terminal.problem"


class LateProblem(Problem):
    """A command has printed its answer, and can't do the rest."""


def _speak(ctx: typer.Context, code: str | None) -> str | None:
    """Switch the voice that ``main`` made, so that errors come in that language too."""
    if code is not None:
        ctx.obj.switch(code)
    return code


def _plain_anywhere(ctx: typer.Context, plain: bool) -> bool:
    """``--plain`` counts before the command's name as well as after it."""
    return plain or bool(ctx.parent and ctx.parent.params["plain"])


Lang = Annotated[
    str | None,
    typer.Option(metavar="CODE", callback=_speak, help="The language: the system's unless given."),
]
Plain = Annotated[
    bool,
    typer.Option(
        "--plain", callback=_plain_anywhere, help="Plain lines, with no boxes, colour or redrawing."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value.")]
Players = Annotated[int | None, typer.Option(metavar="N", help="Seats at the table, bots' too.")]
HouseRules = Annotated[
    list[str] | None, typer.Option(metavar="K=V", help="A house rule; may be given again.")
]
To = Annotated[int | None, typer.Option(metavar="N", help="Round wins that end the match.")]


def game_named(text: str) -> str:
    """The name of a game, from itself or its last word.

    >>> game_named("Tres y Dos"), game_named("showdown")
    ('tres-y-dos', 'three-cats-showdown')
    """
    name = "-".join(text.lower().replace("_", " ").split())
    fitting = [game for game in GAMES if name == game.rpartition("-")[2]]
    return describe(name if name in GAMES else fitting[0] if len(fitting) == 1 else text).name


def parse_rules(game: str, settings: Iterable[str] | None) -> dict[str, int]:
    """The house rules that ``--rule K=V`` options change, checked against the game.

    >>> parse_rules("three-cats", ["hand-size=5", "stack_aces=No"])
    {'hand_size': 5, 'stack_aces': False}
    """
    description = describe(game)
    switches = {rule.name for rule in description.house_rules if rule.switch}
    changes: dict[str, object] = {}
    for setting in settings or ():
        name, equals, text = (part.strip() for part in setting.partition("="))
        if not equals:
            raise Problem("rule-form", text=quoted(setting))
        if (spelt := name.lower().replace("-", "_")) in description.rules:
            name = spelt
        changes[name] = text
        with suppress(KeyError, ValueError):  # Left as text, for the check to refuse by name.
            changes[name] = _SWITCHES[text.lower()] if name in switches else int(text)
    rules = description.check_rules(changes)
    return {name: rules[name] for name in changes}
