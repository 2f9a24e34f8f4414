from math import inf

import pytest
from room.evenings import play_evenings

from tresgatos.room.stored_table import StoredTable
from tresgatos.room.timers import Timers
from tresgatos.room.tokens import HandOver


@pytest.mark.parametrize("first", range(0, 200, 50))
def test_nothing_is_lost_doubled_shown_or_stuck(first):
    tally = play_evenings(range(first, first + 50))
    assert min(tally[kind] for kind in ("rounds", "clashes", "crashes", "hand-overs")) > 10
    assert min(tally[kind] for kind in ("caught", "went-out", "hints")) > 0


def give_up(timers, cause):
    timers._turn, timers._retry_at = None, inf


@pytest.mark.parametrize(
    ("owner", "name", "fault", "found"),
    [
        (StoredTable, "undo", lambda table: None, "hidden card|lost a move|saved move is illegal"),
        (HandOver, "own", True, "A hidden card was sent"),
        (Timers, "fail", give_up, "The table is stuck"),
    ],
    ids=["a failed save isn't undone", "any hand-over is immediate", "a bot isn't tried again"],
)
def test_a_planted_fault_is_found_with_its_seed(monkeypatch, owner, name, fault, found):
    monkeypatch.setattr(owner, name, fault)
    with pytest.raises(AssertionError, match=rf"with the seed \d+ failed: .*({found})"):
        play_evenings(range(200))
