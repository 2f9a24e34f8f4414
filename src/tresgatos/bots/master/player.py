"""The master's move, and its chances for the coach."""

from __future__ import annotations

from typing import Final

from tresgatos.bots.master.network import master_network
from tresgatos.bots.master.search import FULL, Effort, Line, Search
from tresgatos.bots.network import SCALE, chance_of
from tresgatos.bots.playout import Playout
from tresgatos.bots.strategy import CERTAIN, Option, Strategy
from tresgatos.engine import View
from tresgatos.knowledge import sample_game
from tresgatos.moves import Move

#: How far off the master's gap between two moves may be.
DOUBT: Final = CERTAIN * 3 // 100


def choose(strategy: Strategy, view: View, effort: Effort = FULL) -> Move:
    playout = strategy.playout(sample_game(view, 0))
    if playout is None:
        return strategy.weigh(view)[0].move
    if obvious := playout.obvious():
        return obvious
    return _ranked(_search(view, playout, []), effort, strategy.second_opinion(view))[0].move


def weigh(
    strategy: Strategy, view: View, rivals: list[str], effort: Effort, played: Move | None = None
) -> list[Option]:
    """The moves, best first, against *rivals* of those levels.

    Where the best is obvious, the only other one weighed is that *played*.
    """
    playout = strategy.playout(sample_game(view, 0))
    if playout is None:
        return strategy.weigh_against(view, rivals)
    search = _search(view, playout, rivals)
    if obvious := playout.obvious():
        moves = [obvious] if played is None or played is obvious else [obvious, played]
        chances = search.estimate(moves)
        return [Option(move, min(chances[0], chances[n])) for n, move in enumerate(moves)]
    lines, value = _ranked(search, effort, strategy.second_opinion(view)), search.value()
    options = []
    for line in lines:
        behind = lines[0].rating - line.rating
        # The reluctance is a matter of manners, and no part of a move's chance.
        gap = max(0, behind - line.reluctance + lines[0].reluctance)
        options.append(Option(line.move, chance_of(value - gap), DOUBT, behind))
    return options


def _ranked(search: Search, effort: Effort, opinion: list[Option]) -> list[Line]:
    """The moves, best first. Another *opinion* of them counts for half."""
    lines = search.ranked(effort)
    if opinion:
        best, gaps = opinion[0].chance, {}
        slope = max(best * (CERTAIN - best) // CERTAIN, CERTAIN // 10)  # Of the logistic curve.
        for option in opinion:
            gaps[option.move] = (best - option.chance) * SCALE // slope
        for line in lines:
            line.rating = (line.rating - gaps[line.move]) // 2
        lines.sort(key=lambda line: -line.rating)
    return lines


def _search(view: View, playout: Playout, rivals: list[str]) -> Search:
    playout.catch_up()
    return Search(view, playout, master_network(playout.network_name()), rivals or ["master"])
