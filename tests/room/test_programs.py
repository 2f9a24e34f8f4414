"""A client that says that it is a bot."""

from protocol import person
from room.clients import Client, host, join

from tresgatos.room.events import Join


def join_as_program(server):
    return Client(server, server.ask(Join, "Robot", False, None, True)["token"])


def test_it_is_marked_across_a_restart_and_makes_its_own_moves(server):
    ana, robot = host(server, "three-cats-showdown"), join_as_program(server)
    ana.act("start")
    server.restart()
    ana.connect(), robot.connect()
    server.wait(100)
    assert [(each["program"], each["bot"]) for each in ana.catch_up()["people"]] == [
        (False, None),
        (True, None),
    ]
    assert ana.table["view"]["shown"] == [False, False]
    assert robot.attempt(robot.catch_up()["actions"][0])["type"] == "ack"


def test_the_hosts_role_passes_it_by(server):
    ana, robot, boris = host(server, players=3), join_as_program(server), join(server)
    offered = [each for each in ana.catch_up()["actions"] if each.startswith("make-host")]
    assert offered == [f"make-host {boris.id}"]
    ana.act("leave")
    assert robot.catch_up()["host"] == boris.id


def test_alone_with_it_an_absent_host_stays_the_host_and_nothing_is_saved(server):
    ana, robot = host(server), join_as_program(server)
    ana.close()
    writes = server.store.writes
    server.driver.advance(server.driver.now + 100)
    assert server.driver.wake_at > server.driver.now
    assert (robot.catch_up()["host"], server.store.writes) == (ana.id, writes)
    boris = join(server, wait=True)
    server.wait(100)
    assert boris.catch_up()["host"] == boris.id
    assert person(boris.table, robot.id)["program"]
