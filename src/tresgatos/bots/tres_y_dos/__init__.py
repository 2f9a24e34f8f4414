"""How the bots play Tres y Dos."""

from tresgatos.bots.tres_y_dos.strategy import TresYDosStrategy

STRATEGY = TresYDosStrategy
