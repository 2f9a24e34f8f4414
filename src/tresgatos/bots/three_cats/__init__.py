"""How the bots play Three Cats."""

from tresgatos.bots.three_cats.strategy import ThreeCatsStrategy

STRATEGY = ThreeCatsStrategy
