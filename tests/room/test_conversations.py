"""Conversations with the first release, at tables with the seed 7. The samples are frozen.

A later release may add fields and actions, and may skip version numbers.
"""

import json
from pathlib import Path

import pytest
from protocol import GAMES
from room.clients import Client, host, join

from tresgatos.room.events import Create, Join
from tresgatos.table import Table

SAMPLES = Path(__file__).parent / "samples"


def as_then(now, then):
    """*now*, without the fields that *then* didn't have."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_then(now[key], then[key]) for key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


@pytest.mark.parametrize("game", GAMES)
def test_a_client_of_the_first_release_hears_the_same(server, game):
    first, *lines = map(json.loads, (SAMPLES / f"{game}.jsonl").read_bytes().splitlines())
    wish = first["make"]
    name = wish.pop("name")
    table = Table(**wish, seed=7)
    table.join(name)
    tokens = {name: server.ask(Create, table)["tokens"][0]}
    clients, versions = {}, {1: 1}
    for line in lines:
        match line:
            case {"join": name}:
                tokens[name] = server.ask(Join, name)["token"]
            case {"connect": name}:
                clients[name] = Client(server, tokens.get(name))
            case {"close": name}:
                clients.pop(name).close()
            case {"who": name, "send": {"version": seen} as message}:
                clients[name].send(**message | {"version": versions[seen]})
            case {"who": name, "send": message}:
                clients[name].send(**message)
            case {"record": record}:
                assert server.record(1) == record
                continue
        for name, client in clients.items():
            client.catch_up()
            heard, client.heard = client.heard[:-1], []
            for now, then in zip(heard, line["heard"].get(name, []), strict=True):
                if "version" in then:
                    assert versions.setdefault(then["version"], now["version"]) == now["version"]
                    now["version"] = then["version"]
                if "actions" in then:
                    now["actions"] = [each for each in now["actions"] if each in then["actions"]]
                if then["type"] == "hint":  # The coach has grown stronger since.
                    assert now["move"] in client.catch_up()["actions"]
                    client.heard = []
                    assert now["phrase"]["key"].startswith("coach.")
                    now |= {"move": then["move"], "phrase": then["phrase"]}
                assert as_then(now, then) == then
    assert sorted(set(versions.values())) == [versions[each] for each in sorted(versions)]


def test_a_program_that_takes_sit_out_for_a_choice_of_seat_still_plays(server):
    """As the first release's example did."""

    def chores(client):
        return [a for a in client.catch_up()["actions"] if a.startswith(("draw", "sit", "cut"))]

    ana, robot = host(server), join(server)
    for _ in range(10):
        for chore in chores(robot):
            robot.act(chore)
    assert not chores(robot)
    ana.act("start")
    assert robot.catch_up()["seat"] == 1


def test_the_conversation_in_the_manual_is_a_real_one(server):
    page = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")
    lines = page.partition("```text\n")[2].partition("```")[0].replace("\n  ", "").splitlines()
    ana = host(server, rules={"hand_size": 3}, seed=4)
    for number, line in enumerate(lines[1:]):
        shown = json.loads(line[2:])
        if line.startswith(">"):
            ana.send(**shown)
        else:
            assert as_then(ana.receive() if number else ana.first, shown) == shown
    assert len(lines) > 10
