import re
import runpy
import sys
from pathlib import Path

import pytest

from tresgatos.lab import simulate

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def example(monkeypatch, capsys):
    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        return capsys.readouterr().out

    return run


def test_a_bot_in_twenty_lines_beats_random(write_module):
    source = (EXAMPLES / "own_bot.py").read_text(encoding="utf-8")
    write_module("own_bot", source)
    results = simulate("three-cats", ["own_bot:SuitCounter", "random"], 16, seed=1, workers=1)
    assert results.bots[0].interval[0] > 0.5
    assert len(source.splitlines()) <= 20


def test_comparing_a_house_rule(example, monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    usual, stricter = map(int, re.findall(r"(\d+) moves", example("house_rule.py", "30")))
    assert usual < stricter


def test_the_learner_comes_to_beat_random(example):
    lows = re.findall(r"\(([\d.]+)% to", example("learner.py", "40"))
    before, after = map(float, lows)
    assert before < 50 < after
