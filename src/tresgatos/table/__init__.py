"""What happens round a round. It has no input, output or clock of its own."""

from tresgatos.table.autoplay import bot_action, level_of, next_bot
from tresgatos.table.people import Person
from tresgatos.table.table import Table

__all__ = ["Person", "Table", "bot_action", "level_of", "next_bot"]
