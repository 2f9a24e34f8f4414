import pytest
from protocol import in_turn, play_until
from room.clients import Client, Server, host, join, seated


def test_an_action_sent_twice_acts_once(server):
    ana = host(server, players=4)
    first = ana.attempt("add-bot easy", "once")
    assert first == {"type": "ack", "id": "once", "version": ana.table["version"]}
    ana.act("add-bot normal")
    assert ana.attempt("add-bot easy", "once", version=1) == first
    assert ana.attempt("add-bot easy", "once") == first
    assert len(ana.catch_up()["people"]) == 3


def test_an_id_is_its_senders_own_and_a_refused_one_can_be_used_again(server):
    ana, boris = seated(server, "three-cats-showdown")
    assert ana.attempt("draw", "1")["type"] == "error"
    ana.act(ana.plays[0], "1")
    boris.act(boris.plays[0], "1")
    assert boris.table["phase"] == "finished"


def test_an_id_is_remembered_after_later_rounds_and_a_restart(server):
    people = ana, _ = seated(server, "three-cats-showdown", to=9)
    first = ana.act(ana.plays[0], "long ago")
    play_until(people)
    ana.act("next-round")
    server.restart()
    assert ana.connect().attempt(ana.plays[0], "long ago") == first
    assert ana.catch_up()["view"]["shown"] == [False, False]


def test_an_action_is_stale_once_its_sender_has_acted(server):
    ana = host(server, players=4)
    seen = ana.table["version"]
    join(server)
    done = ana.attempt("add-bot easy", version=seen)
    assert done["type"] == "ack"
    assert ana.attempt("add-bot easy", version=done["version"] - 1)["code"] == "stale"
    assert ana.attempt("add-bot easy", version=done["version"])["type"] == "ack"


def test_an_action_is_stale_once_the_round_has_changed(server):
    people = ana, boris = seated(server, "three-cats-showdown", to=5)
    play_until(people)
    seen = boris.table["version"]
    began = ana.act("next-round")["version"]
    boris.catch_up()
    assert boris.attempt(boris.plays[0], version=seen)["code"] == "stale"
    assert boris.attempt(boris.plays[0], version=began)["type"] == "ack"


def test_one_person_on_two_devices_moves_only_once(server):
    phone = in_turn(seated(server))[0]
    tablet = Client(server, phone.token)
    for device in (phone, tablet):
        device.offer("draw")
    answers = [device.next("ack", "error") for device in (phone, tablet)]
    assert sorted(answer.get("code", "ack") for answer in answers) == ["ack", "stale"]


@pytest.mark.parametrize("call_comes", ["before", "with", "after"])
def test_last_card_never_spoils_the_next_move(server, call_comes):
    mover, caller = in_turn(seated(server, rules={"hand_size": 1}))
    if call_comes == "before":
        assert caller.attempt("last-card")["type"] == "ack"
    mover.offer("draw")
    if call_comes == "with":
        caller.offer("last-card")
    assert mover.next("ack", "error")["type"] == "ack"
    if call_comes == "after":
        caller.offer("last-card")
    if call_comes != "before":
        assert caller.next("ack", "error")["type"] == "ack"
    assert mover.catch_up()["view"]["called"][caller.table["seat"]]


def test_a_refused_move_names_its_rule_and_changes_nothing(server):
    mover, waiter = in_turn(seated(server))
    version = mover.table["version"]
    answer = waiter.attempt("draw", "mine")
    assert (answer["id"], answer["code"]) == ("mine", "not-your-turn")
    assert answer["message"] == "It isn't your turn."
    assert waiter.ask("why", action="draw")["phrase"] == answer["phrase"]
    assert mover.ask("why", action="draw")["phrase"] is None
    assert Client(server).attempt("draw")["code"] == "spectator"
    assert mover.catch_up()["version"] == version


def test_only_a_connections_first_message_of_a_round_holds_old_events(server):
    people = ana, _ = seated(server, to=2)
    play_until(people)
    told = [e for m in ana.heard if m.get("view") for e in m["view"]["events"]]
    again = Client(server, ana.token)
    assert again.table["view"]["events"] == told

    ana.act("next-round")
    for client in (ana, again):
        table = client.wait(lambda table: table["round"] == 2)
        assert (table["since"], table["view"]["events"][0]["kind"]) == (0, "dealt")


def test_the_coach_hints_only_where_the_host_allows(server):
    assert in_turn(seated(Server()))[0].ask("hint")["code"] == "no-hints"
    mover, waiter = in_turn(seated(server, hints=True))
    hint = mover.ask("hint")
    assert hint["move"] in mover.plays
    assert hint["phrase"]["key"].startswith("coach.")
    assert waiter.ask("hint")["code"] == "not-your-turn"
    assert [message for message in waiter.heard if message["type"] == "hint"] == []
