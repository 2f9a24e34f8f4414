"""Bots against each other, by the million: win rates, game lengths, rankings and plots.

>>> results = simulate("three-cats", ["easy", "random"], 20, seed=1, workers=1)
>>> results.games, results.unfinished, sum(bot.wins for bot in results.bots)
(20, 0, 20)
>>> results = tournament("three-cats", ["random", "normal"], 5, seed=1, workers=1)
>>> [standing.bot for standing in results.ranking]
['normal', 'random']
"""

from tresgatos.lab.errors import BotError, Interrupted, LabError
from tresgatos.lab.results import Comparison, Results, TournamentResults
from tresgatos.lab.simulation import compare, simulate
from tresgatos.lab.tournaments import tournament

__all__ = [
    "BotError",
    "Comparison",
    "Interrupted",
    "LabError",
    "Results",
    "TournamentResults",
    "compare",
    "simulate",
    "tournament",
]
