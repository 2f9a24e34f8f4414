"""docs/contributing/new-game.md, followed in a copy of the source."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs" / "contributing" / "new-game.md").read_text("utf-8")
STEPS = re.findall(r"^`(\S+)`\n\n```(\w+)\n(.*?)```", PAGE, re.DOTALL | re.MULTILINE)


def follow(path, kind, block):
    if kind == "diff":
        text = path.read_text("utf-8")
        for old, new in re.findall(r"^-(.*\n)((?:\+.*\n)+)", block, re.MULTILINE):
            assert text.count(old) == 1, old
            text = text.replace(old, re.sub(r"^\+", "", new, flags=re.MULTILINE))
    elif kind == "json":
        text = json.dumps(json.loads(path.read_bytes()) | json.loads(block))
    else:
        text = block
    path.write_text(text, "utf-8")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    source = tmp_path_factory.mktemp("src")
    shutil.copytree(ROOT / "src" / "tresgatos", source / "tresgatos")
    for name, kind, block in STEPS:
        follow(source / "tresgatos" / name, kind, block)

    def run(*words, folder=source):
        env = os.environ | {"PYTHONPATH": str(source)}
        command = [sys.executable, "-m", *words]
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_the_game_and_its_house_rule_are_played_reviewed_and_simulated(run):
    play, review, simulate = map(shlex.split, re.findall("^tresgatos .*", PAGE, re.MULTILINE))
    assert "wins the round" in run(*play)
    assert json.loads(run(*review, "--json"))["decisions"]
    # `normal` plays its highest card, which under the house rule is the worst.
    expert, normal, _ = json.loads(run(*simulate, "--json", "--workers", "1"))["bots"]
    assert expert["wins"] > 2 * normal["wins"]


@pytest.mark.slow
def test_it_passes_what_every_game_must(run):
    assert " passed" in run("pytest", "-q", "tests/core", "-k", "one-trick", folder=ROOT)


@pytest.mark.slow
def test_it_is_played_on_the_page(run):
    assert "1 passed" in run("pytest", "tests/web/test_games.py", "-k", "one-trick", folder=ROOT)
