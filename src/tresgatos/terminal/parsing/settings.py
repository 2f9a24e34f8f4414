"""A game and its house rules, as someone types them."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from tresgatos.errors import quoted
from tresgatos.games import GAMES, describe
from tresgatos.terminal.errors import Problem

_SWITCHES = {"true": True, "yes": True, "on": True, "1": True}
_SWITCHES |= {"false": False, "no": False, "off": False, "0": False}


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
