"""The room tells the coach which bots sit at the table."""

from room.clients import seated

from tresgatos.room.effects import Work
from tresgatos.room.events import GetRoundToReview, Received


def levels(client):
    people = sorted(client.catch_up()["people"], key=lambda person: person["seat"])
    return tuple(person["bot"] for person in people)


def test_a_hint_is_slow_work_that_knows_the_bots(server):
    (ana,) = seated(server, "three-cats-showdown", 1, ["easy", "master"], hints=True)
    asked = Received(ana.inbox, {"type": "hint", "id": 1})
    effects = server.driver.room.handle(asked, server.driver.now)
    (work,) = [each for each in effects if isinstance(each, Work) and each.urgent]
    assert work.slow
    assert work.arguments[1] == levels(ana) == (None, "easy", "master")


def test_a_review_knows_the_bots_of_its_own_round(server):
    (ana,) = seated(server, "three-cats-showdown", 1, ["random"], to=9)
    ana.act(ana.plays[0])
    table = ana.wait(lambda table: table["phase"] == "finished")
    ana.act(f"remove {table['people'][1]['id']}")
    ana.act("add-bot master")
    record, bots = server.ask(GetRoundToReview, "1")
    assert (record, bots) == (server.record(1), (None, "random"))
