"""Tres y Dos, Three Cats and Three Cats Showdown: rules, records and bots.

>>> game = new_game("three-cats", 3, seed=7)
>>> bot = new_bot("easy", seed=1)
>>> while not game.over:
...     game.play(game.turn, bot.choose(game.view(game.turn)))
>>> len(game.winners)
1
"""

from tresgatos.bots import LEVELS, Bot, new_bot
from tresgatos.cards import Card, parse_card
from tresgatos.engine import Game, View
from tresgatos.errors import IllegalMove, RecordError, SetupError, UnreadableMove
from tresgatos.events import Event
from tresgatos.games import GAMES, new_game
from tresgatos.knowledge import sample_game
from tresgatos.moves import Move, parse_move
from tresgatos.record import Record, loads
from tresgatos.sentences import sentence

__version__ = "0.1.0"

__all__ = [
    "GAMES",
    "LEVELS",
    "Bot",
    "Card",
    "Event",
    "Game",
    "IllegalMove",
    "Move",
    "Record",
    "RecordError",
    "SetupError",
    "UnreadableMove",
    "View",
    "loads",
    "new_bot",
    "new_game",
    "parse_card",
    "parse_move",
    "sample_game",
    "sentence",
]
