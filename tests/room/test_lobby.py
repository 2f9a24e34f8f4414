import pytest
from protocol import person, play_until, step
from room.clients import host, join, seated

from tresgatos.room.events import Describe


def test_a_host_fills_the_seats_and_starts(server):
    ana = host(server, "three-cats", 3, rules={"hand_size": 5})
    empty = {"phase": "lobby", "round": 0, "seat": None, "commitment": None, "view": None}
    assert empty.items() <= ana.table.items()
    assert "start" not in ana.table["actions"]

    boris = join(server)
    assert boris.table["actions"] == ["leave", "sit-out"]
    assert boris.attempt("add-bot easy")["code"] == "host-only"
    ana.act("add-bot easy")
    ana.act("start")

    table = boris.wait(lambda table: table["phase"] == "playing")
    assert [each["bot"] for each in table["people"]] == [None, None, "easy"]
    assert (table["round"], table["seat"], table["online"]) == (1, 1, [0, 1])
    assert table["view"]["hand_sizes"] == [5, 5, 5]


def test_a_name_stays_as_typed_and_twins_are_told_apart(server):
    name = "<b>Ñ'); --Ю🐈</b>"
    host(server, name=name)
    twin = join(server, name)
    assert [each["name"] for each in twin.table["people"]] == [name, f"{name} 2"]


@pytest.mark.parametrize("who, action", [(0, "remove 1"), (1, "leave")])
def test_someone_who_is_no_longer_at_the_table_is_shut_out(server, who, action):
    ana = host(server)
    boris = join(server)
    (ana, boris)[who].act(action)
    assert boris.close_code() == 4403
    assert boris.heard[-1]["code"] == "removed"

    cleo = join(server, "Cleo")
    assert boris.connect().first["code"] == "bad-token"
    assert cleo.table["online"] == [0, 2]


def test_the_highest_card_sits_first_and_the_dealers_left_cuts(server):
    people = seated(server, "tres-y-dos", people=3)
    assert all(each.plays == ["draw"] and each.table["round"] == 0 for each in people)
    while not any("sit 0" in each.catch_up()["actions"] for each in people):
        step(people)

    def drawn(client):
        return ["23456789TJQKA".index(c[0]) for c in person(client.table, client.id)["draws"]]

    first, second, third = sorted(people, key=lambda c: c.catch_up() and drawn(c), reverse=True)
    assert second.attempt("sit 0")["code"] == "not-your-turn"
    first.act("sit 2")
    second.act("sit 0")
    third.act("sit 1")

    table = second.catch_up()
    assert (table["phase"], table["round"], table["view"]) == ("cutting", 1, None)
    assert third.attempt("cut 7")["code"] == "not-your-turn"
    second.act("cut 7")
    assert second.table["commitment"] == table["commitment"] is not None
    assert second.table["view"]["dealer"] == 2


def test_a_match_goes_round_by_round_to_a_rematch(server):
    people = ana, boris = seated(server, "three-cats-showdown", to=2)
    play_until(people)
    assert boris.table["actions"] == ["leave", "sit-out"]
    while "next-round" in ana.table["actions"]:
        ana.act("next-round")
        play_until(people)
    assert server.ask(Describe)["over"]
    assert max(each["wins"] for each in ana.table["people"]) == 2

    ana.act("rematch")
    assert [each["wins"] for each in ana.table["people"]] == [0, 0]
    assert server.record(1)["seed"] != server.record(2)["seed"]


def test_a_reaction_reaches_everyone_and_free_text_does_not(server):
    ana, boris = seated(server)
    ana.send(type="react", reaction="clap")
    assert boris.next("reaction") == {"type": "reaction", "person": 0, "reaction": "clap"}
    assert ana.ask("react", reaction="call me")["code"] == "bad-field"
