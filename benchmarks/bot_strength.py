"""The share of rounds that one bot wins against a table of another level, seats rotated.

    python benchmarks/bot_strength.py expert --against greedy three-cats:2 three-cats:3

`greedy` is the pure baseline: `easy` without its way out of endless rounds. Each row is played
until its 95% interval is within --points either way, and prints its running total as it goes.
"""

import argparse
import json
import math

from tresgatos import LEVELS, new_bot, new_game
from tresgatos.bots.rng import Rng
from tresgatos.bots.strategy import strategy_for

TABLES = ["three-cats:2", "three-cats:3", "tres-y-dos:2", "tres-y-dos:4"]
# A round that is still going then counts as lost.
LONGEST = 20_000


class Greedy:
    def __init__(self, seed):
        self.rng = Rng(seed)

    def choose(self, view):
        return strategy_for(view.game)().easy(view, self.rng)


def share_won(name, players, rules, level, against, seed, number):
    """Play round *number*. A shared win is split."""
    seed = f"{seed}/{number}"
    game = new_game(name, players, seed=seed, rules=rules)
    rival = Greedy(f"{seed}/rival") if against == "greedy" else new_bot(against, f"{seed}/rival")
    bots = [rival] * players
    seat = number % players
    bots[seat] = new_bot(level, f"{seed}/bot")
    for _ in range(LONGEST):
        if game.over:
            break
        game.play(game.turn, bots[game.turn].choose(game.view(game.turn)))
    return (seat in game.winners) / max(1, len(game.winners))


def measure(table, options):
    name, players = table.split(":")
    players = int(players)
    games, won, points = 0, 0.0, math.inf
    while points > options.points:
        for number in range(games, games + 100 * players):
            won += share_won(
                name, players, options.rules, options.level, options.against, options.seed, number
            )
        games += 100 * players
        share = won / games
        points = 196 * math.sqrt(share * (1 - share) / games)
        print(
            f"{table} {options.level} against {options.against}: {100 * share:.1f}% "
            f"± {points:.1f} in {games} rounds (fair {100 / players:.1f}%)",
            end="\r" if points > options.points else "\n",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("level", choices=LEVELS)
    parser.add_argument("tables", nargs="*", default=TABLES, metavar="GAME:PLAYERS")
    parser.add_argument("--against", choices=["greedy", *LEVELS], default="greedy")
    parser.add_argument("--rules", type=json.loads, help="house rules, as JSON")
    parser.add_argument("--points", type=float, default=1.0)
    parser.add_argument("--seed", default="measure")
    options = parser.parse_intermixed_args()
    for table in options.tables:
        measure(table, options)


if __name__ == "__main__":
    main()
