"""Asking bots for their moves until a game is over."""

from __future__ import annotations

from collections.abc import Callable
from typing import cast

from tresgatos.bots import Bot
from tresgatos.engine import Game, View
from tresgatos.errors import IllegalMove, UnreadableMove, quoted
from tresgatos.lab.bot_specs import Chooser
from tresgatos.locales import Phrase
from tresgatos.moves import Move

#: The answer of a bot that lets a chance out of turn go by.
SILENCE = object()


def play_out(
    game: Game,
    ask: Callable[[int, bool], object],
    refuse: Callable[[int, str, Phrase], None],
    max_moves: int,
) -> int:
    """Play *game* to its end or to *max_moves*, and return the number of moves.

    *ask* is given a seat, and whether it may stay silent. *refuse* is given the seat, its answer
    and what is wrong with that. If it returns, the same move is asked for again.
    """
    anyone = bool(game.setup.description.out_of_turn_rules(game.setup.rules))
    moves, last = 0, game.turn or 0
    while not game.over and moves < max_moves:
        for seat in _asking_order(game, last, anyone):
            if (move := ask(seat, anyone and seat != game.turn)) is not SILENCE:
                break
        if cause := _try(game, seat, move):
            refuse(seat, quoted(str(move) if isinstance(move, Move) else move), cause)
        else:
            moves, last = moves + 1, seat
    return moves


def answer(bot: Chooser, view: View, may_decline: bool) -> object:
    """Whatever *bot* chooses, or ``SILENCE``."""
    if may_decline and hasattr(bot, "speaks_up") and not cast(Bot, bot).speaks_up(view):
        return SILENCE
    return bot.choose(view)


def _asking_order(game: Game, last: int, anyone: bool) -> list[int]:
    """Who is asked for the next move, after a move by *last*. The first to make one has it.

    A bot that can still act goes on, out of turn: that is its "Last card!". Where *anyone* may cut
    in, so do the others, clockwise. The seat on turn comes last.
    """
    turn = game.turn
    assert turn is not None
    if not anyone:
        return [last if game.legal_moves(last) else turn]
    seats = [(last + step) % game.players for step in range(game.players)]
    return [seat for seat in seats if seat != turn and game.legal_moves(seat)] + [turn]


def _try(game: Game, seat: int, move: object) -> Phrase | None:
    """Play whatever a bot returned, or say why not."""
    if not isinstance(move, Move | str):
        return Phrase("lab.bot.no-move", {})
    try:
        game.play(seat, move)
    except (IllegalMove, UnreadableMove) as error:
        return error.phrase
    return None
