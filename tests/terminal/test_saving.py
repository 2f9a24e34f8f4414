"""Saving on request, and leaving when there is no room to save."""

import errno
import os
import shlex
import tempfile

import pytest

from tresgatos.terminal.files import saves

PLAY = ("play", "three-cats", "--bot", "easy", "--seed", 1, "--plain")


@pytest.fixture
def room_for(monkeypatch, tmp_path):
    """Let the disk take only so many more files."""
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))

    def room_for(files):
        room = iter(range(files))

        def fsync(handle):
            if next(room, None) is None:
                raise OSError(errno.ENOSPC, "No space left on device")

        monkeypatch.setattr(os, "fsync", fsync)

    return room_for


def files_in(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_save_makes_one_file_and_keeps_it_up_to_date(call, tmp_path):
    shown = call(*PLAY, typed="save\nsave\n1\n").stdout
    [file] = files_in(tmp_path)
    assert shown.count(f"The game is saved in {file}.") == 2
    assert shown.endswith(f"--resume {file}\n")
    call(*PLAY, "--save", "same.json", typed="1\n")
    assert file.read_bytes() == (tmp_path / "same.json").read_bytes()


def test_there_is_nothing_to_save_before_the_deal(call, tmp_path):
    assert "nothing to save" in call("play", "tres-y-dos", typed="save\n").stdout
    assert not files_in(tmp_path)


def test_a_full_disk_is_named_and_no_empty_save_is_left(call, room_for, tmp_path):
    room_for(0)
    done = call(*PLAY, typed="save\n1\n", code=2)
    where = f"saved in {saves.saves_folder()}: No space left on device.\n"
    assert f"The game can't be {where}" in done.stdout
    assert done.stderr == f"The game wasn't {where}"
    assert not files_in(tmp_path)


def test_a_full_disk_leaves_the_last_good_save_and_the_way_to_resume_it(call, room_for, tmp_path):
    room_for(2)
    told = call(*PLAY, "--save", "game.json", typed="1\n1\n1\n", code=2).stderr.splitlines()
    assert told == [
        "The game wasn't saved in game.json: No space left on device.",
        "The last good save is unharmed. To resume from there:",
        "  tresgatos play --resume game.json --save game.json",
    ]
    kept = files_in(tmp_path)
    assert list(kept) == [tmp_path / "game.json"]
    assert len(saves.load(tmp_path / "game.json")[0].moves) == 1

    done = call("play", "--resume", "game.json", typed="1\n", code=2)
    assert done.stderr.endswith("  tresgatos play --resume game.json\n")
    assert files_in(tmp_path) == kept
    room_for(99)
    assert "The game is saved" in call(*shlex.split(told[-1])[1:]).stdout


def test_another_game_that_cannot_be_set_aside_is_not_replaced(call, room_for, tmp_path):
    call(*PLAY, "--save", "game.json")
    kept = files_in(tmp_path)
    room_for(0)
    assert "No space left" in call(*PLAY, "--save", "game.json", code=2).stderr
    assert files_in(tmp_path) == kept
