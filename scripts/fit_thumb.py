"""Fit the rules of thumb of `normal` in Three Cats, and print them for three_cats/thumb.py.

The expert rates every playable card in games of `normal` against greedy players. The weights are
those whose choices give away least by its ratings. It needs NumPy and SciPy.
"""

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from tresgatos import new_game
from tresgatos.bots.dice import Dice
from tresgatos.bots.strategy import CERTAIN, strategy_for
from tresgatos.bots.three_cats.thumb import RULES, readings

GAMES = 800
MOST_CARDS = 8


def choices(players):
    """For each choice between cards, their readings and their chances of winning."""
    for number in range(GAMES):
        seed = f"fit/{number}"
        game = new_game("three-cats", players, seed=seed, dealer=number % players)
        strategy, dice = strategy_for("three-cats")(), Dice(seed)
        while not game.over and len(game.view(game.turn).events) < 200:
            view = game.view(game.turn)
            if view.seat == 0 and 2 < len(view.legal_moves) <= MOST_CARDS and len(view.hand) > 1:
                plays = [option for option in strategy.weigh(view) if option.move.mask]
                if plays[0].chance < CERTAIN:
                    yield [(readings(view, o.move.card), o.chance / CERTAIN) for o in plays]
            game.play(view.seat, (strategy.easy if view.seat else strategy.normal)(view, dice))


def fit(players):
    found = list(choices(players))
    facts = np.zeros((len(found), MOST_CARDS, len(RULES)))
    chances = np.zeros((len(found), MOST_CARDS))
    absent = np.full_like(chances, -np.inf)
    for row, cards in enumerate(found):
        facts[row, : len(cards)], chances[row, : len(cards)] = zip(*cards, strict=True)
        absent[row, : len(cards)] = 0

    def loss(weights):
        shares = softmax(facts @ weights + absent, axis=1)
        won = (shares * chances).sum(axis=1, keepdims=True)
        slope = np.einsum("nc,ncr->r", shares * (chances - won), facts)
        return 0.02 * weights @ weights - won.sum(), 0.04 * weights - slope

    return np.rint(10 * minimize(loss, np.zeros(len(RULES)), jac=True).x).astype(int)


if __name__ == "__main__":
    for (rule, _, _), in_duel, at_table in zip(RULES, fit(2), fit(3), strict=True):
        print(f'    ("{rule}", {in_duel}, {at_table}),')
