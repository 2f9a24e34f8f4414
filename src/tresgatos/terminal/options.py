"""Options that several commands share."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from tresgatos.errors import Refusal, quoted
from tresgatos.games import describe

_SWITCHES = {"true": True, "yes": True, "on": True, "1": True}
_SWITCHES |= {"false": False, "no": False, "off": False, "0": False}


class Problem(Refusal):
    """A command can't do as it was asked."""

    topic = "terminal.problem"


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
        name = name.lower().replace("-", "_")
        changes[name] = text
        with suppress(KeyError, ValueError):  # Left as text, for the check to refuse by name.
            changes[name] = _SWITCHES[text.lower()] if name in switches else int(text)
    rules = description.check_rules(changes)
    return {name: rules[name] for name in changes}
