"""The short form of ``benchmarks/soak.py``."""

import subprocess
import sys
from pathlib import Path

import pytest

SOAK = Path(__file__).parents[2] / "benchmarks" / "soak.py"
TWO_SERVERS = ["--postgres", "2", "--restarts", "2"]


@pytest.mark.slow
@pytest.mark.parametrize("flags", [[], TWO_SERVERS], ids=["sqlite", "postgres"])
def test_kills_at_random_moments_lose_and_repeat_nothing(flags, request):
    if flags:
        request.getfixturevalue("postgres")  # It says so if there is none.
    command = [sys.executable, SOAK, "--tables", "8", "--kills", "4", "--calm-matches", "0"]
    done = subprocess.run(command + flags, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stderr
    assert "kills: 4" in done.stdout and "Every table finished" in done.stdout
