"""The short form of ``benchmarks/soak.py``."""

import subprocess
import sys
from pathlib import Path

SOAK = Path(__file__).parents[2] / "benchmarks" / "soak.py"


def test_kills_at_random_moments_lose_and_repeat_nothing():
    command = [sys.executable, SOAK, "--tables", "8", "--kills", "4", "--calm-matches", "0"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stderr
    assert "kills: 4" in done.stdout and "Every table finished" in done.stdout
