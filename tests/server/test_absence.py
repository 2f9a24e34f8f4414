import pytest
from server.clients import Client, host, in_turn, join, person, play_until, seated
from serving import Server

from tresgatos.server.pacing import pause_before
from tresgatos.table import Table, bot_action, next_bot

AWAY_AFTER = 0.5


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    flags = ("--away-after", AWAY_AFTER, "--bot-delay", 1.5, "--no-rate-limits")
    with Server(tmp_path_factory.mktemp("impatient"), *flags) as server:
        yield server


def stood_in_for(number):
    return lambda table: person(table, number)["stand_in"]


def wait_for_a_stand_in_elsewhere(server):
    """Long enough for any timer or bot that is already running to have gone off."""
    mover, waiter = in_turn(seated(server))
    mover.close()
    waiter.wait(lambda table: table["since"] and table["view"]["events"])


def test_a_stand_in_plays_for_someone_gone_until_they_return(impatient):
    mover, waiter = in_turn(seated(impatient, "three-cats-showdown"))
    mover.close()
    waiter.wait(lambda table: table["online"] == [waiter.id])
    waiter.wait(stood_in_for(mover.id))
    waiter.wait(lambda table: any(table["view"]["shown"]))

    assert not person(mover.connect().table, mover.id)["stand_in"]
    assert mover.table["version"] > waiter.table["version"]


def test_a_return_cancels_the_move_that_the_stand_in_was_thinking_of(impatient):
    mover, waiter = in_turn(seated(impatient))
    before = mover.table
    mover.close()
    waiter.wait(stood_in_for(mover.id))
    mover.connect()
    wait_for_a_stand_in_elsewhere(impatient)
    assert mover.catch_up()["view"]["hand"] == before["view"]["hand"]
    assert mover.attempt("draw", version=before["version"])["type"] == "ack"


def test_a_table_with_only_spectators_pauses(impatient):
    (ana,) = seated(impatient, "three-cats-showdown", people=1, bots=["normal"])
    spectator = Client(impatient, ana.code)
    ana.close()
    paused = spectator.wait(lambda table: table["online"] == [])
    wait_for_a_stand_in_elsewhere(impatient)
    assert spectator.catch_up() == paused

    ana.connect().wait(lambda table: table["view"]["shown"] == [False, True])


def test_an_absent_host_is_replaced_and_in_the_lobby_gets_the_table_back(impatient):
    ana = host(impatient)
    boris = join(impatient, ana.code)
    ana.close()
    assert "start" in boris.wait(lambda table: table["host"] == boris.id)["actions"]
    assert ana.connect().table["host"] == ana.id


def test_whoever_is_long_gone_at_the_start_has_a_stand_in_at_once(impatient):
    ana = host(impatient, "tres-y-dos")
    boris = join(impatient, ana.code)
    ana.close()
    boris.wait(lambda table: table["host"] == boris.id)
    boris.act("start")
    boris.wait(lambda table: person(table, ana.id)["draws"])
    assert ana.connect().table["host"] == boris.id


def test_the_host_gives_an_idle_player_a_stand_in(server):
    ana, boris = seated(server, "three-cats-showdown", to=5)
    ana.act(ana.plays[0])
    ana.act(f"stand-in {boris.id}")
    assert boris.wait(lambda table: table["phase"] == "finished")["actions"] == ["back"]
    boris.act("back")
    ana.act("next-round")
    assert not person(boris.catch_up(), boris.id)["stand_in"] and boris.plays


def test_the_host_hands_an_offline_seat_to_a_new_device(server):
    ana, boris = seated(server)
    assert ana.ask("hand-over", person=boris.id)["code"] == "still-here"
    assert boris.ask("hand-over", person=ana.id)["code"] == "host-only"
    hand, number = boris.table["view"]["hand"], boris.id
    boris.close()
    ana.wait(lambda table: table["online"] == [ana.id])

    tablet = Client(server, ana.code, ana.ask("hand-over", person=number)["token"])
    assert tablet.table["view"]["hand"] == hand
    assert boris.connect().first["code"] == "bad-token"
    play_until([ana, tablet])


def test_anyone_moves_their_own_seat_and_the_old_device_is_closed(server):
    _, boris = seated(server)
    token = boris.ask("hand-over", person=boris.id)["token"]
    assert boris.close_code() == 4409
    assert Client(server, boris.code, token).id == boris.id


def test_bots_hurry_through_chores_and_wait_longest_after_the_deal():
    table = Table("tres-y-dos", 2, seed=1)
    table.add_bot("normal"), table.add_bot("normal")
    table.start()
    pauses = {"chores": [], "moves": []}
    while bot := next_bot(table):
        pauses["moves" if table.game else "chores"].append(pause_before(table, bot))
        table.act(bot, bot_action(table, bot, "1"))
    first, *later = pauses["moves"]
    assert max(pauses["chores"]) < min(later) <= max(later) == 1 < first
