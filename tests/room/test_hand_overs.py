import pytest
from protocol import person, play_until
from room.clients import Client, seated


@pytest.fixture
def asleep(server):
    """The host, a rival whose phone sleeps, and the token that the host got for that seat."""
    ana, boris = seated(server, to=5)
    boris.close()
    return ana, boris, ana.ask("hand-over", person=boris.id)["token"]


def test_only_the_host_asks_for_anothers_seat_and_only_while_they_are_offline(server):
    ana, boris = seated(server)
    assert ana.ask("hand-over", person=boris.id)["code"] == "still-here"
    assert boris.ask("hand-over", person=ana.id)["code"] == "host-only"


def test_a_seat_handed_over_by_the_host_shows_no_hand_until_the_next_deal(server, asleep):
    ana, boris, token = asleep
    assert ana.catch_up()["hand_overs"] == [{"person": boris.id, "by": ana.id}]
    tablet = Client(server, token)
    for kind, fields in (("hint", {}), ("why", {"action": "draw"}), ("hand-over", {"person": 1})):
        assert tablet.ask(kind, **fields)["code"] == "spectator"
    server.restart()
    ana.connect(), tablet.connect()
    play_until([ana])
    tablet.catch_up()
    assert not any(m["view"]["hand"] or m["actions"] for m in tablet.heard if m.get("view"))

    ana.act("next-round")
    table = tablet.catch_up()
    assert (table["you"], table["hand_overs"], len(table["view"]["hand"])) == (boris.id, [], 7)
    assert not person(table, boris.id)["stand_in"]
    assert boris.connect().first["code"] == "bad-token"


def test_the_old_token_cancels_a_hand_over_for_good(server, asleep):
    ana, boris, token = asleep
    hand, tablet = boris.table["view"]["hand"], Client(server, token)
    assert boris.connect().table["view"]["hand"] == hand
    assert (tablet.close_code(), ana.catch_up()["hand_overs"]) == (4401, [])
    server.restart()
    assert tablet.connect().first["code"] == "bad-token"


def test_a_hand_over_made_before_the_cut_gives_the_seat_at_that_deal(server):
    people = ana, boris = seated(server, "tres-y-dos")
    play_until(people, "cutting")
    boris.close()
    tablet = Client(server, ana.ask("hand-over", person=boris.id)["token"])
    assert tablet.id is None
    play_until([ana], "playing")
    assert tablet.catch_up()["you"] == boris.id


def test_ones_own_seat_moves_at_once_and_a_lost_reply_loses_nothing(server):
    ana, boris = seated(server)
    lost = boris.ask("hand-over", person=boris.id)["token"]
    boris.close()
    token = boris.connect().ask("hand-over", person=boris.id)["token"]
    assert Client(server, lost).first["code"] == "bad-token"
    assert ana.catch_up()["hand_overs"] == []

    assert Client(server, token).table["view"]["hand"] == boris.table["view"]["hand"]
    assert boris.close_code() == 4409
    assert boris.connect().first["code"] == "bad-token"
