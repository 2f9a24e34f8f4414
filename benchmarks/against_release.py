"""Plain Python, as `make play` and the static site run it, beside another checkout's `src`.

python benchmarks/against_release.py PATH_TO_ITS_SRC

The two take turns in processes of their own, on the same deals, and each figure is the quickest.
"""

import random
import subprocess
import sys
import time
from pathlib import Path

TURNS = 15
#: What is played, by whom, and for how many moves a turn. `None` is random play with no views.
CASES = [
    ("three-cats", None, 10_000),
    ("three-cats", "random", 2000),
    ("three-cats", "normal", 300),
    ("three-cats", "expert", 60),
    ("tres-y-dos", None, 10_000),
    ("tres-y-dos", "expert", 30),
]


def work(source: str) -> None:
    """Time each case whose number comes in, in microseconds a move."""
    sys.path.insert(0, source)
    import tresgatos

    for line in sys.stdin:
        name, level, moves = CASES[int(line)]
        rng, bot, game = random.Random(1), tresgatos.new_bot(level or "random", 1), None
        start = time.process_time()
        for number in range(moves):
            if game is None or game.over:
                game = tresgatos.new_game(name, 3, seed=number)
            seat = game.turn
            move = bot.choose(game.view(seat)) if level else rng.choice(game.legal_moves(seat))
            game.play(seat, move)
        print((time.process_time() - start) / moves * 1e6, flush=True)


def ask(worker: subprocess.Popen, case: int) -> float:
    print(case, file=worker.stdin, flush=True)
    return float(worker.stdout.readline())


def main(other: str) -> None:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, __file__, "--work"]
    with (
        subprocess.Popen([*command, Path(__file__).parents[1] / "src"], **pipes) as ours,
        subprocess.Popen([*command, other], **pipes) as theirs,
    ):
        print(f"{'Microseconds a move':32}{'here':>8}{'there':>8}{'ratio':>8}")
        for case, (name, level, _) in enumerate(CASES):
            turns = [(ask(ours, case), ask(theirs, case)) for _ in range(TURNS)]
            here, there = map(min, zip(*turns, strict=True))
            label = f"{name}, {level or 'no views'}"
            print(f"{label:32}{here:8.1f}{there:8.1f}{here / there:8.2f}")


if __name__ == "__main__":
    if len(sys.argv) == 3 and sys.argv[1] == "--work":
        work(sys.argv[2])
    elif len(sys.argv) == 2 and Path(sys.argv[1], "tresgatos").is_dir():
        main(sys.argv[1])
    else:
        sys.exit(__doc__)
