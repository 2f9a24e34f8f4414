"""People, seats, rounds and scores. It has no input, output or clock of its own."""

from tresgatos.table.actions import act, actions, plays, why_not
from tresgatos.table.autoplay import level_of, next_bot
from tresgatos.table.people import Person
from tresgatos.table.state import state_for
from tresgatos.table.table import Table

__all__ = [
    "Person",
    "Table",
    "act",
    "actions",
    "level_of",
    "next_bot",
    "plays",
    "state_for",
    "why_not",
]
