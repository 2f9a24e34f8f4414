"""The scripts that fit the master and its best replies, on a small budget."""

import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from lab.dask_processes import Dask

from tresgatos.bots.master.network import MasterNetwork

pytestmark = pytest.mark.slow
SCRIPTS = Path(__file__).parents[2] / "scripts"
NAME = "tres-y-dos-duel"


def script(name, *words):
    command = [sys.executable, SCRIPTS / name, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, timeout=200, check=False)


def test_a_seed_gives_one_file_with_a_pause_or_on_a_cluster(tmp_path, monkeypatch):
    def fit(*words):
        file = tmp_path / f"master-{NAME}.json"
        file.unlink(missing_ok=True)
        done = script(
            "fit_master.py", "--only", NAME, "--rounds", 2000, "--folder", tmp_path, *words
        )
        return file.read_text() if done.returncode == 0 else done.stderr

    whole = fit()
    assert MasterNetwork(json.loads(whole)).read([8]) > 0
    checkpoints = ("--checkpoints", tmp_path / "checkpoints")
    assert fit(*checkpoints, "--minutes", 0).startswith("Paused at 1000 rounds")
    assert "other settings" in fit(*checkpoints, "--seed", 2)
    assert fit(*checkpoints) == whole
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # As a worker's nanny would. Ours has none.
    with ExitStack() as stack:
        cluster = Dask(tmp_path / "cluster", stack)
        cluster.add_worker()
        assert fit("--scheduler", cluster.address) == whole


def test_a_best_reply_is_trained_and_measured():
    done = script("fit_best_reply.py", "tres-y-dos", "master", "--rounds", 1000, "--deals", 10)
    assert done.stdout.endswith("of 20 rounds\n"), done.stderr
