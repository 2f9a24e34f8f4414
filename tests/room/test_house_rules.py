"""Places, catches and hints for one person, at a table."""

from protocol import in_turn, person, step
from room.clients import Server, host, join, seated

from tresgatos.room.bot_turns import REACTION_TIME

CATCHING = {"hand_size": 1, "catch_last_card": True}


def about_to_cross(server):
    """Three people with a card each. The first has drawn, so the other two can be caught."""
    first, *others = in_turn(seated(server, people=3, rules=CATCHING, seed=1))
    first.act("draw")
    slow, other = sorted(others, key=lambda each: each.id in each.catch_up()["waiting"])
    return first, slow, other, f"catch {slow.table['seat']}"


def kinds(client):
    views = [message["view"] for message in client.heard if message.get("view")]
    return [event["kind"] for view in views for event in view["events"]]


def test_a_call_that_arrives_first_beats_the_catch(server):
    catcher, slow, _, catch = about_to_cross(server)
    slow.act("last-card")
    answer = catcher.attempt(catch)
    name = person(slow.table, slow.id)["name"]
    assert answer["message"] == f"Good eye, but {name} called “Last card!” first."


def test_a_catch_that_arrives_first_beats_the_call_and_spoils_no_move(server):
    catcher, slow, other, catch = about_to_cross(server)
    if "pass" in catcher.plays:
        catcher.act("pass")
    seen = other.catch_up()["version"]
    catcher.act(catch)
    assert slow.attempt("last-card")["code"] == "caught-first"
    assert other.attempt(catch, version=seen)["code"] == "already-caught"
    assert other.attempt("draw", version=seen)["type"] == "ack"


def against_a_bot(level, seed, **settings):
    server = Server(**settings)
    rules = CATCHING | {"hand_size": 2}
    return server, *seated(server, people=1, bots=[level], rules=rules, seed=seed)


def play_without_calling(server, ana, until):
    """Ana plays what she can, and looks at the table ten times a second."""
    for _ in range(400):
        if ana.catch_up()["phase"] != "playing" or until():
            break
        moves = [move for move in ana.plays if move.startswith(("play", "draw", "pass"))]
        ana.act(moves[0]) if moves else server.wait(0.1)
    return until()


def test_even_a_quick_bot_gives_a_person_time_before_it_catches():
    def can_be_caught():
        return "catch 0" in map(str, server.driver.room.table.game.legal_moves(1))

    for seed in range(20):
        server, ana = against_a_bot("normal", seed, bot_delay=0.2)
        if play_without_calling(server, ana, can_be_caught):
            break
    server.wait(REACTION_TIME - 0.2)
    assert can_be_caught()
    server.wait(1)
    ana.catch_up()
    assert "caught" in kinds(ana)


def test_an_easy_bot_that_forgets_its_call_leaves_a_person_time_to_catch_it():
    def can_catch():
        return "catch 1" in ana.plays

    caught = 0
    for seed in range(20):
        server, ana = against_a_bot("easy", seed, bot_delay=0)
        if play_without_calling(server, ana, can_catch):
            server.wait(REACTION_TIME - 0.2)
            caught += ana.attempt("catch 1")["type"] == "ack"
    assert caught


def test_whoever_is_out_watches_and_needs_no_stand_in(server):
    rules = {"hand_size": 2, "play_for_places": True}
    people = seated(server, people=4, rules=rules, seed=1)
    while not people[0].catch_up()["view"]["places"]:
        step(people)
    places = people[0].table["view"]["places"]
    out, other, *_ = sorted(people, key=lambda each: each.catch_up()["seat"] not in places)
    assert (out.table["view"]["hand"], out.plays, out.table["changed_rules"]) == ([], [], rules)
    assert out.ask("hands")["code"] == "round-not-over"
    out.close()
    server.wait(100)
    assert not person(other.catch_up(), out.id)["stand_in"]


def helped(client):
    return [each["name"] for each in client.catch_up()["people"] if each["hints"]]


def test_the_host_gives_hints_to_one_person_and_everyone_sees_it(server):
    ana, boris = seated(server, "three-cats-showdown", bots=["easy"])
    assert boris.attempt(f"give-hints {boris.id}")["code"] == "host-only"
    ana.act(f"give-hints {boris.id}")
    server.restart()
    assert helped(ana.connect()) == helped(boris.connect()) == ["Boris"]
    assert boris.table["hints"] is False
    assert (boris.ask("hint")["type"], ana.ask("hint")["code"]) == ("hint", "no-hints-for-you")
    ana.act(f"stop-hints {boris.id}")
    assert boris.ask("hint")["code"] == "no-hints"


def test_changing_the_tables_hints_treats_everyone_alike_again(server):
    ana, _ = host(server, hints=True), join(server)
    ana.act(f"stop-hints {ana.id}")
    for hints, names in [(True, ["Boris"]), (False, []), (True, ["Ana", "Boris"])]:
        ana.send(type="set-up", id=str(names), hints=hints)
        assert helped(ana) == names
