"""What a tournament costs beside `simulate`, and how honest its intervals are.

Usage: python benchmarks/tournament.py [costs | intervals | saving]
"""

from __future__ import annotations

import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tresgatos import GAMES
from tresgatos.lab import simulate, tournament

FIRST_MOVE = "class Bot:\n    def choose(self, view):\n        return view.legal_moves[0]\n"


def seconds(*runs: Callable[[], object]) -> list[float]:
    """The best of three for each, taken by turns."""
    times = []
    for run in runs * 3:
        began = time.perf_counter()
        run()
        times.append(time.perf_counter() - began)
    return [min(times[place :: len(runs)]) for place in range(len(runs))]


def costs() -> None:
    same = {"seed": 1, "workers": 1}
    for game in GAMES:
        plain, ranked = seconds(
            partial(simulate, game, ["easy"] * 2, 800, **same),
            partial(tournament, game, ["easy"] * 2, 400, **same),
        )
        print(f"{game}: a game costs {ranked / plain:.2f} times simulate's")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "first.py")
        file.write_text(FIRST_MOVE)
        # Two such bots never end Tres y Dos, so every game has exactly the limit of moves.
        bots, same = [f"{file}:Bot"] * 2, same | {"max_moves": 50}
        plain, start, ranked = seconds(
            partial(simulate, "tres-y-dos", bots, 200, **same),
            partial(tournament, "tres-y-dos", bots, 1, **same),
            partial(tournament, "tres-y-dos", bots, 101, **same),
        )
    inside, outside = plain / 10_000 * 1e6, (ranked - start) / 10_000 * 1e6
    print(f"a move: {outside:.0f} µs in the bot's own process, {inside:.0f} µs in simulate")
    print(f"starting a process: {start / 4:.2f} s")


def intervals(runs: int = 400) -> None:
    firsts = [
        tournament("three-cats-showdown", ["random"] * 2, seed=seed, workers=1).ranking[0]
        for seed in range(runs)
    ]
    apart = sum(not first.too_close_to_next for first in firsts)
    missed = sum(first.interval[0] > 0.5 for first in firsts)
    print(f"of {runs} tournaments, {apart} told two copies apart and {missed} intervals missed 50%")


def saving() -> None:
    for game in GAMES:
        results = tournament(game, ["easy", "normal"], 1000, seed=1, workers=1)
        print(f"{game}: {results.games:,} games saved {results.games_saved:,}")


if __name__ == "__main__":
    for name in sys.argv[1:] or ["costs", "intervals", "saving"]:
        {"costs": costs, "intervals": intervals, "saving": saving}[name]()
