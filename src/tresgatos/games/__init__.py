"""The games, one file each, and the way to deal one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from tresgatos.cards import Card
from tresgatos.engine import Game, deal
from tresgatos.errors import SetupError, quoted
from tresgatos.games import showdown, three_cats, tres_y_dos
from tresgatos.setup import Description

_RULES_FILES = (tres_y_dos, three_cats, showdown)

GAMES: Mapping[str, Description] = MappingProxyType(
    {file.DESCRIPTION.name: file.DESCRIPTION for file in _RULES_FILES}
)


def describe(name: object) -> Description:
    """The entry of ``GAMES`` for *name*, or a ``SetupError`` that lists the games."""
    if isinstance(name, str) and name in GAMES:
        return GAMES[name]
    raise SetupError("game", value=quoted(name), known=list(GAMES))


def new_game(
    name: str,
    players: int | None = None,
    *,
    seed: int | str | None = None,
    dealer: int = 0,
    cut: int = 0,
    deck: Sequence[Card | str] | None = None,
    rules: Mapping[str, int] | None = None,
) -> Game:
    """Deal one round of the game called *name*.

    The same *seed* gives the same round everywhere; without one the system picks it. A *deck*,
    top card first, replaces the first shuffle, and *cut* moves that many cards to the bottom
    after either. *rules* changes house rules. A bad set-up raises ``SetupError``.

    >>> new_game("three-cats", 2, seed=7, rules={"hand_size": 5}).view(None).hand_sizes
    (5, 5)
    """
    description = describe(name)
    setup = description.set_up(players, seed=seed, dealer=dealer, cut=cut, deck=deck, rules=rules)
    return deal(setup)
