"""Bots against each other, by the million: win rates, game lengths and plots.

>>> results = simulate("three-cats", ["easy", "random"], 20, seed=1, workers=1)
>>> results.games, results.unfinished, sum(bot.wins for bot in results.bots)
(20, 0, 20)
"""

from tresgatos.lab.errors import BotError, LabError
from tresgatos.lab.results import Results
from tresgatos.lab.simulation import Interrupted, simulate

__all__ = ["BotError", "Interrupted", "LabError", "Results", "simulate"]
