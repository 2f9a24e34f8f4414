"""What only shows over a real socket. The protocol itself is tested in ``tests/room``."""

from protocol import in_turn, play_until
from server.clients import Client, host, http, join, post_join, post_table, refused, seated

from tresgatos.room.limits import MAX_WAITING


def test_a_code_works_as_people_type_it(server):
    code = post_table(server, players=4).json()["code"]
    for typed in (code.lower(), f"{code[:3]}-{code[3:]}", f" {code[:4]} {code[4:]} "):
        assert post_join(server, typed).status_code == 200
    assert Client(server, code.lower()).table["code"] == code


def test_a_table_that_is_missing_full_or_started_cannot_be_joined(server):
    assert refused(post_join(server, "BCDFGHJ")) == (404, "no-such-table")
    assert refused(post_join(server, "nope")) == (404, "no-such-table")
    ana = host(server)
    assert ana.get().json()["free"] == 1
    ana.act("add-bot easy")
    assert refused(post_join(server, ana.code)) == (409, "table-full")
    ana.act("start")
    assert refused(post_join(server, ana.code)) == (409, "table-started")


def test_a_wrong_token_or_code_gets_an_error_and_a_final_close(server):
    ana, other = host(server), host(server)
    for token in ("wrong", "", other.token):
        stranger = Client(server, ana.code, token)
        assert (stranger.first["code"], stranger.close_code()) == ("bad-token", 4401)
    lost = Client(server, "BCDFGHJ", ana.token)
    assert (lost.first["code"], lost.close_code()) == ("no-such-table", 4404)


def test_a_client_may_send_far_ahead_of_its_answers(server):
    ana = host(server, players=3)
    for bot in range(1, MAX_WAITING // 2 + 20):
        ana.offer("add-bot easy", version=2**50)
        ana.offer(f"remove {bot}", version=2**50)
    ana.catch_up()
    assert {message["type"] for message in ana.heard} == {"table", "ack", "pong"}


def test_people_who_act_at_once_are_all_heard(server):
    people = seated(server, "three-cats-showdown", people=3)
    for each in people:
        each.offer(each.plays[0])
    assert len({each.next("ack", "error")["version"] for each in people}) == 3
    assert len(people[0].get("/rounds/1").json()["moves"]) == 3


def test_a_hint_comes_from_a_worker(server):
    mover, _ = in_turn(seated(server, hints=True))
    assert mover.ask("hint")["move"] in mover.plays


def test_the_coach_reviews_a_round_once_it_is_over(server):
    people = ana, _ = seated(server, "three-cats-showdown")
    assert refused(ana.get("/rounds/1/review")) == (404, "no-such-round")
    play_until(people)
    review = ana.get("/rounds/1/review?seat=1").json()
    assert [decision["seat"] for decision in review["decisions"]] == [1]
    assert refused(ana.get("/rounds/1/review?seat=2")) == (400, "no-such-seat")


def test_a_screen_makes_a_table_that_people_join_late_and_look_back_on(server):
    wish = {"game": "three-cats-showdown", "players": 2, "clock": 600, "stand_ins": False}
    assert refused(http.post(f"{server.url}/api/tables", json=wish)) == (400, "missing-field")
    assert refused(post_table(server, clock=1)) == (400, "clock")
    made = http.post(f"{server.url}/api/tables", json=wish | {"screen": True}).json()
    people = ana, _ = join(server, made["code"], "Ana"), join(server, made["code"])
    assert (made["token"], ana.table["clock"], ana.table["stand_ins"]) == (None, 600, False)
    ana.act("start")
    url = f"{server.url}/api/tables/{ana.code}/join"
    assert http.post(url, json={"name": "Cleo", "wait": True}).json()["token"]
    play_until(people)
    (listed,) = ana.get("/rounds").json()["rounds"]
    assert (listed["round"], listed["players"]) == (1, ["Ana", "Boris"])
    for before, count in ((1, 0), (2, 1), (-(10**30), 0), (10**30, 1)):
        assert len(ana.get(f"/rounds?before={before}").json()["rounds"]) == count
    assert [each["total"]["rounds"] for each in ana.get("/scores").json()["people"]] == [1, 1, 0]
    ana.act("lock")
    assert refused(http.post(url, json={"name": "Dima", "wait": True})) == (409, "table-locked")
