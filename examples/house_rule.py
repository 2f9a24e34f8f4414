"""What changes in Three Cats when colours no longer match? Usage: house_rule.py [GAMES]"""

import sys

from tresgatos.lab import simulate

games = int(sys.argv[1]) if len(sys.argv) > 1 else 5000

for match_color in (True, False):
    # One seed for both runs deals the same hands under both rules.
    results = simulate(
        "three-cats", ["easy"] * 3, games, seed=1, rules={"match_color": match_color}
    )
    low, high = results.seats[0].interval
    print(
        f"match_color={match_color}: {results.lengths.mean:.0f} moves a game,",
        f"and the first player wins {low:.1%} to {high:.1%}",
    )
