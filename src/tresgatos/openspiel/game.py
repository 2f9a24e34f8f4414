"""OpenSpiel's game, state and observer, as a thin shell round a ``Position``."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import Any, ClassVar

import numpy as np
import pyspiel

from tresgatos.array_encoding import MAX_MOVES, Encoding, payoffs
from tresgatos.cards import CARDS, cards_in, mask_of, names_of
from tresgatos.errors import quoted
from tresgatos.events import Event
from tresgatos.lab.errors import LabError, check_count
from tresgatos.locales import language
from tresgatos.openspiel.position import Position
from tresgatos.openspiel.resample import resample
from tresgatos.setup import MAX_PLAYERS, MIN_PLAYERS, Description

CHANCE = int(pyspiel.PlayerId.CHANCE)
TERMINAL = int(pyspiel.PlayerId.TERMINAL)


def register(description: Description) -> None:
    kinds = pyspiel.GameType
    game_type = kinds(
        short_name=f"python_{description.name.replace('-', '_')}",
        long_name=f"Python {language('en').say(f'game.{description.name}')}",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=MAX_PLAYERS,
        min_num_players=MIN_PLAYERS,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={
            "players": description.default_players,
            "max_moves": MAX_MOVES,
            **description.rules,
        },
    )
    # A class, since OpenSpiel lets go of this after Python has shut down, which a function can't
    # survive.
    attributes = {"game_type": game_type, "name": description.name}
    pyspiel.register_game(game_type, type("CardGame", (CardGame,), attributes))


class CardGame(pyspiel.Game):  # type: ignore[misc]
    game_type: ClassVar[Any]
    name: ClassVar[str]

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        rules = dict(params or {})
        max_moves = check_count("max-moves", rules.pop("max_moves", MAX_MOVES), 10**6)
        encoding = Encoding(self.name, rules.pop("players", None), rules)
        ranked = any(field.name == "places" for field in encoding.fields)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(encoding.actions),
            max_chance_outcomes=len(CARDS),
            num_players=encoding.players,
            min_utility=-1.0 if ranked else -1 / (encoding.players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=max_moves,
        )
        super().__init__(self.game_type, info, params or {})
        self.encoding = encoding
        self.opening = Position(encoding, max_moves, outcomes=mask_of(encoding.deck))

    def new_initial_state(self) -> CardState:
        return CardState(self)

    def max_chance_nodes_in_history(self) -> int:
        """Beyond the deck, a card can be drawn only after a move has put it on the discards."""
        return len(self.encoding.deck) + self.opening.max_moves

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        return Observer(self.encoding, iig_obs_type, params)

    def __reduce__(self) -> tuple[Any, ...]:
        return _load, (str(self),)


def _load(name: str) -> Any:
    return pyspiel.load_game(name)


class CardState(pyspiel.State):  # type: ignore[misc]
    """``clone`` copies each attribute by itself, so there is only one."""

    def __init__(self, game: CardGame) -> None:
        super().__init__(game)
        self.position = game.opening

    def current_player(self) -> int:
        if self.position.outcomes:
            return CHANCE
        turn = self.position.turn
        return TERMINAL if turn is None else turn

    def is_terminal(self) -> bool:
        return self.current_player() == TERMINAL

    def returns(self) -> list[float]:
        game = self.position.game
        return payoffs(game) if game else [0.0] * self.position.encoding.players

    def chance_outcomes(self) -> list[tuple[int, float]]:
        cards = cards_in(self.position.outcomes)
        return [(card.index, 1 / len(cards)) for card in cards]

    def _legal_actions(self, player: int) -> list[int]:
        return list(self.position.legal)

    def _apply_action(self, action: int) -> None:
        position = self.position
        if action in position.legal:
            self.position = position.after_move(position.legal[action])
        elif 0 <= action < len(CARDS) and position.outcomes & CARDS[action].bit:
            self.position = position.after_card(CARDS[action])
        else:
            raise LabError("action", value=quoted(action), known=self.legal_actions())

    def _action_to_string(self, player: int, action: int) -> str:
        if player == CHANCE:
            return f"card {CARDS[action]}"
        move = self.position.legal.get(action) if player == self.position.turn else None
        return str(move or self.position.encoding.actions[action])

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> CardState:
        """A state, with a whole history of its own, that *player* can't tell from this one."""
        if self.position.turn is None:
            raise LabError("resample")
        dealt, steps = resample(self.position, player, Random(sampler()))
        state = CardState(self.get_game())
        for card in dealt:
            state.apply_action(card.index)
        for _, move, draws in steps:
            state.apply_action(
                next(n for n, legal in state.position.legal.items() if legal == move)
            )
            for card in draws:
                state.apply_action(card.index)
        return state

    def __str__(self) -> str:
        """The whole truth, for debugging."""
        position = self.position
        lines = [" ".join(["deal", *names_of(position.dealt)])]
        for seat, move, draws in filter(None, [*position.steps, position.waiting]):
            lines.append(
                f"{seat} {move}: {' '.join(names_of(draws))}" if draws else f"{seat} {move}"
            )
        return "\n".join(lines)


class Observer:
    """A player's view: its events for an information state, else the present position."""

    def __init__(self, encoding: Encoding, kind: Any, params: Any) -> None:
        own = pyspiel.PrivateInfoType.SINGLE_PLAYER
        if params or (kind and not (kind.public_info and kind.private_info == own)):
            raise LabError("observer")
        self._encoding = encoding
        self._recall = bool(kind and kind.perfect_recall)
        self.tensor = None if self._recall else np.zeros(encoding.size, np.float32)
        self.dict: dict[str, Any] = {}
        if self.tensor is not None:
            self.dict = {field.name: self.tensor[field.place] for field in encoding.fields}

    def set_from(self, state: CardState, player: int) -> None:
        if self.tensor is not None:
            game = state.position.game
            self.tensor[:] = self._encoding.observe(game.view(player)) if game else 0

    def string_from(self, state: CardState, player: int) -> str:
        """A deal or a move is seen only once chance has picked all its cards."""
        game = state.position.game
        if game is None:
            return f"seat: {player}"
        view = game.view(player)
        if not self._recall:
            return self._encoding.describe(view)
        return "\n".join([f"seat: {player}", *map(_line, view.events), f"turn: {view.turn}"])


@lru_cache(maxsize=1 << 13)
def _line(event: Event) -> str:
    detail = names_of(event.cards) or ([f"({event.size})"] if event.size else [])
    return " ".join([str(event.seat), event.kind, *detail])
