"""Peak memory of `tresgatos simulate`, as a ratio to a short run of the same command.

Usage: python benchmarks/simulation_memory.py [--games N] [--game GAME] [--bots L1,L2]
It exits with 1 if the long run needs more than a tenth more. It needs psutil.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import psutil

SHORT_RUN = 10_000
MOST_GROWTH = 1.1


def peak_memory(arguments: list[str], games: int) -> int:
    """The most resident memory that the command and its workers held together, in bytes."""
    command = [sys.executable, "-m", "tresgatos", "simulate", *arguments, "--games", str(games)]
    peak, began = 0, time.monotonic()
    with tempfile.TemporaryFile() as output, subprocess.Popen(command, stdout=output) as run:
        while run.poll() is None:
            with suppress(psutil.NoSuchProcess):
                parent = psutil.Process(run.pid)
                family = [parent, *parent.children(recursive=True)]
                peak = max(peak, sum(process.memory_info().rss for process in family))
            time.sleep(0.2)
        output.seek(0)
        played = json.load(output)["games"]
    print(f"{played:>11,} games: {peak / 2**20:6.1f} MiB in {time.monotonic() - began:.0f} s")
    return peak


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--game", default="three-cats-showdown")
    parser.add_argument("--bots", default="random,random")
    options = parser.parse_args()
    arguments = [options.game, "--bots", options.bots, "--seed", "1", "--workers", "2", "--json"]
    short = peak_memory(arguments, SHORT_RUN)
    ratio = peak_memory(arguments, options.games) / short
    print(f"ratio: {ratio:.2f}")
    return int(ratio > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
