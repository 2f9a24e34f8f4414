"""A game's description, and the checked set-up of one round."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple, TypeGuard

from tresgatos.cards import Card, parse_card
from tresgatos.errors import SetupError, quoted
from tresgatos.shuffle import fresh_seed

MIN_PLAYERS = 2
MAX_PLAYERS = 7
# Every reshuffle hashes the seed, so an endless one would make a replay quadratic.
MAX_SEED = 10_000
# An estimate: a bot takes a second, and one move in three is a person's, who takes five or six.
SECONDS_A_MOVE = 2.5

Rules = dict[str, int]


@dataclass(frozen=True)
class HouseRule:
    """A rule that players may change: a switch, or a number from ``least`` to ``most``."""

    name: str
    default: int
    least: int = 0
    most: int = 1
    #: Another switch that must be on while this one is.
    needs: str | None = None
    #: Whether, while it is on, it matters who acts out of turn and how soon.
    out_of_turn: bool = False

    @property
    def switch(self) -> bool:
        return isinstance(self.default, bool)

    def check(self, value: object) -> int:
        if self.switch:
            if isinstance(value, bool):
                return value
            raise SetupError("rule-switch", rule=self.name, value=quoted(value))
        return check_number("rule-number", value, self.least, self.most, rule=self.name)

    def to_dict(self) -> dict[str, Any]:
        span = {} if self.switch else {"least": self.least, "most": self.most}
        return {"default": self.default, **span, **({"needs": self.needs} if self.needs else {})}


@dataclass(frozen=True)
class Preset:
    """A named choice of house rules, and how long a round of it takes.

    The lengths are those of a beginner against ``normal`` bots at a table of the default size.
    ``scripts/rule_figures.py`` measures them.
    """

    name: str
    rules: Rules
    #: The median round, and the one that 19 rounds in 20 don't pass.
    moves: int
    long_moves: int

    @property
    def minutes(self) -> int:
        return max(1, round(self.moves * SECONDS_A_MOVE / 60))

    def to_dict(self) -> dict[str, Any]:
        return {**asdict(self), "key": f"preset.{self.name}", "minutes": self.minutes}


def _any_table(rules: Rules) -> int:
    return MAX_PLAYERS


@dataclass(frozen=True)
class Description:
    """What there is to know about a game before it is dealt."""

    name: str
    default_players: int
    deck: tuple[Card, ...] = field(repr=False)
    #: The subclass of ``Game`` that holds the rules.
    game_class: Callable[[Setup], object] = field(repr=False)
    house_rules: tuple[HouseRule, ...] = ()
    #: How many players the deck can serve under the given house rules.
    room: Callable[[Rules], int] = field(default=_any_table, repr=False)
    #: Where the deal goes after a round: 1 to the dealer's left, -1 to the right.
    deal_passes: int = 1
    #: Whether players draw for their seats, and cut before each deal.
    draw_and_cut: bool = False
    presets: tuple[Preset, ...] = field(default=(), repr=False, compare=False)

    @property
    def rules(self) -> Rules:
        """Every house rule with its default."""
        return {rule.name: rule.default for rule in self.house_rules}

    @property
    def min_players(self) -> int:
        return MIN_PLAYERS

    @property
    def max_players(self) -> int:
        """The most players under the default rules."""
        return self.players(self.rules)[-1]

    def players(self, rules: Rules) -> range:
        """The player counts that a full set of *rules* allows."""
        return range(MIN_PLAYERS, min(MAX_PLAYERS, self.room(rules)) + 1)

    def changed(self, rules: Rules) -> Rules:
        """Those of a full set of *rules* that differ from the printed ones."""
        defaults = self.rules
        return {name: value for name, value in rules.items() if value != defaults[name]}

    def out_of_turn_rules(self, rules: Rules) -> list[str]:
        """Those of a full set of *rules* that can't be played strictly turn by turn."""
        return [rule.name for rule in self.house_rules if rule.out_of_turn and rules[rule.name]]

    def check_rules(self, changes: object) -> Rules:
        """Every house rule with its value, once *changes* are checked and applied."""
        rules = self.rules
        if changes is None:
            return rules
        if not isinstance(changes, Mapping):
            raise SetupError("rules", value=quoted(changes))
        known = {rule.name: rule for rule in self.house_rules}
        for name, value in changes.items():
            if name not in known:
                code = "no-such-rule" if known else "no-rules"
                raise SetupError(code, game=self.name, rule=quoted(name), known=list(known))
            rules[name] = known[name].check(value)
        for rule in self.house_rules:
            if rule.needs and rules[rule.name] and not rules[rule.needs]:
                raise SetupError("rule-needs", rule=rule.name, other=rule.needs)
        return rules

    def check_players(self, players: object, rules: Rules) -> int:
        if players is None:
            players = self.default_players
        allowed = self.players(rules)
        if _is_whole(players) and players in allowed:
            return players
        code = "players" if allowed[-1] == self.max_players else "players-by-rules"
        if len(allowed) == 1:
            code = "players-only"
        raise SetupError(
            code, game=self.name, least=allowed[0], most=allowed[-1], value=quoted(players)
        )

    def set_up(
        self,
        players: object = None,
        *,
        seed: object = None,
        dealer: object = 0,
        cut: object = 0,
        deck: object = None,
        rules: object = None,
    ) -> Setup:
        """Check a round's set-up, whatever was passed. ``new_game`` describes the arguments."""
        all_rules = self.check_rules(rules)
        count = self.check_players(players, all_rules)
        return Setup(
            self,
            DEFAULT_NAMES[:count],
            all_rules,
            check_seed(seed),
            check_number("dealer", dealer, 0, count - 1),
            check_number("cut", cut, 0, len(self.deck) - 1),
            None if deck is None else self._check_deck(deck),
        )

    def _check_deck(self, deck: object) -> tuple[Card, ...]:
        if isinstance(deck, str | bytes) or not isinstance(deck, Sequence):
            raise SetupError("deck", value=quoted(deck))
        if len(deck) != len(self.deck):
            raise SetupError("deck-size", game=self.name, size=len(self.deck), value=len(deck))
        cards: list[Card] = []
        for item in deck:
            try:
                card = item if isinstance(item, Card) else parse_card(str(item))
            except ValueError:
                card = None
            if card is None or card not in self.deck:
                raise SetupError("deck-card", game=self.name, value=quoted(item))
            if card in cards:
                raise SetupError("deck-twice", card=card.name)
            cards.append(card)
        return tuple(cards)

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "min_players": self.min_players,
            "max_players": self.max_players,
            "default_players": self.default_players,
            "rules": {rule.name: rule.to_dict() for rule in self.house_rules},
            "presets": [preset.to_dict() for preset in self.presets],
        }


DEFAULT_NAMES = tuple(f"Player {seat + 1}" for seat in range(MAX_PLAYERS))


class Setup(NamedTuple):
    """All that decides a round before its first move."""

    description: Description
    names: tuple[str, ...]
    rules: Rules
    seed: str
    dealer: int = 0
    cut: int = 0
    deck: tuple[Card, ...] | None = None

    def __repr__(self) -> str:
        # Without the seed and the deck, since a repr ends up in logs.
        return f"<Setup of {self.description.name} for {len(self.names)}>"


def check_seed(seed: object) -> str:
    """A seed as text; ``None`` takes one from the system."""
    if seed is None:
        return fresh_seed()
    if isinstance(seed, str) or _is_whole(seed):
        with suppress(ValueError):  # Half a surrogate pair, or an integer too long to print.
            if len(str(seed).encode()) <= MAX_SEED:
                return str(seed)
    raise SetupError("seed", most=MAX_SEED)


def _is_whole(value: object) -> TypeGuard[int]:
    return isinstance(value, int) and not isinstance(value, bool)


def check_number(code: str, value: object, least: int, most: int, **values: str) -> int:
    if _is_whole(value) and least <= value <= most:
        return value
    raise SetupError(code, least=least, most=most, value=quoted(value), **values)
