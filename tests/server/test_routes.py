import json
import subprocess
import sys
from pathlib import Path

import pytest
from protocol import GAMES, in_turn, play_until, step
from server.clients import PATIENCE, host, http, open_socket, refused, seated
from websockets.exceptions import InvalidStatus

ROOT = Path(__file__).parents[2]
WISH = {"game": "three-cats", "players": 2, "name": "Ana"}
ODD_VALUES = [None, True, -1, 1.5, 10**30, "", "\ud800", "\0", [], [[]], {"a": {}}, float("nan")]


def test_any_malformed_table_is_refused_with_a_reason(server):
    url = f"{server.url}/api/tables"
    for key in (*WISH, "rules", "to", "hints"):
        for value in ODD_VALUES:
            fits = (value is None and key in ("rules", "to")) or (value is True and key == "hints")
            if not fits:
                assert refused(http.post(url, content=json.dumps(WISH | {key: value})))[0] == 400
    for value in ODD_VALUES:
        rules = [{"hand_size": value}, {str(value): 1}]
        for each in rules:
            assert refused(http.post(url, content=json.dumps(WISH | {"rules": each})))[0] == 400
    for body in (b"", b"{", b"[]", b"null", b"\xff\xfe\xfd", b"[" * 4000, b"9" * 4000):
        assert refused(http.post(url, content=body)) == (400, "not-json")
    assert "'name'" in http.post(url, json={"game": "three-cats", "players": 2}).json()["message"]
    assert "2 to 5" in http.post(url, json=WISH | {"players": 9}).json()["message"]


def test_a_body_works_as_curl_or_an_editor_sends_it(server):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        body = json.dumps(WISH).encode(encoding)
        assert http.post(f"{server.url}/api/tables", content=body, headers=form).status_code == 201


def test_any_other_request_is_refused_with_a_reason(server):
    ana = host(server)
    for number in ("0", "-1", "1", "x", "1.5", "9" * 30, "9" * 5000, "%20"):
        assert refused(ana.get(f"/rounds/{number}")) == (404, "no-such-round")
    for path in (
        *("/nope", "/docs", "/api/tables/%00", "/api/tables/%ff", "/locales/xx.json", "/web/"),
        *("/web/deck", "/web/..%2flocales%2fen.json", "/web/%00.js", f"/web/{'a' * 300}.js"),
        *("/web/..%5clocales%5cen.json", f"/web/{ROOT}/docs/openapi.json"),
    ):
        assert refused(http.get(server.url + path))[0] == 404
    assert refused(http.delete(f"{server.url}/api/tables")) == (405, "wrong-method")


def test_any_malformed_message_gets_an_error_and_the_table_plays_on(server):
    people = mover, _ = in_turn(seated(server))
    act = {"type": "act", "action": "draw", "id": "a", "version": mover.table["version"]}
    texts = ["", "{", "[]", "null", "7", "{}", "[" * 4000, "9" * 4000, json.dumps(act).encode()]
    texts += [json.dumps({k: v for k, v in act.items() if k != key}) for key in act]
    texts += [
        json.dumps(act | {key: value})
        for key in act
        for value in ODD_VALUES
        if (key, value) not in (("id", -1), ("id", "\0"))
    ]
    actions = ("sit x", "cut 1e9", "remove ²", "add-bot", "stand-in -1", "play", "x" * 3000)
    texts += [json.dumps(act | {"action": action}) for action in actions]
    for text in texts:
        mover.socket.send(text)
        answer = mover.receive()
        assert answer["type"] == "error" and answer["code"] and answer["message"], text
    assert mover.attempt(7, "mine")["id"] == "mine"
    assert step(people)["type"] == "ack"


def test_a_socket_must_begin_with_hello(server):
    socket = open_socket(server, host(server).code)
    socket.send('{"type": "ping"}')
    assert json.loads(socket.recv(PATIENCE))["code"] == "hello-first"


def test_only_our_own_page_or_a_program_is_let_in(server):
    code = host(server).code
    open_socket(server, code, origin=server.url)
    near_misses = (f"{server.url}1", f"{server.url}.example.org", "http://127.0.0.1", "http://[")
    for origin in ("https://example.org", "null", *near_misses):
        with pytest.raises(InvalidStatus) as raised:
            open_socket(server, code, origin=origin)
        assert raised.value.response.status_code == 403
        posted = http.post(f"{server.url}/api/tables", json=WISH, headers={"Origin": origin})
        assert refused(posted) == (403, "foreign-page")


def test_the_page_finds_its_files_from_either_depth(server):
    for path, root in (("/", "./"), ("/t/BCDFGHJ", "../"), ("/t/BCDFGHJ/", "../")):
        page = http.get(server.url + path, follow_redirects=True)
        assert f'"{root}' in page.text and "{{root}}" not in page.text
        assert "script-src 'self';" in page.headers["Content-Security-Policy"]


def test_files_are_compressed_and_revalidated(server):
    for path, kind in (("/web/deck/deck.js", "text/javascript"), ("/locales/en.json", "app")):
        first = http.get(server.url + path)
        assert first.headers["Content-Type"].startswith(kind)
        assert first.num_bytes_downloaded < len(first.content) / 2
        plain = http.get(server.url + path, headers={"Accept-Encoding": "gzip;q=0"})
        assert plain.num_bytes_downloaded == len(first.content)
        again = http.get(server.url + path, headers={"If-None-Match": first.headers["ETag"]})
        assert (again.status_code, again.content) == (304, b"")
    assert http.get(f"{server.url}/locales/index.json").json()["en"] == "English"


def test_the_games_are_listed(server):
    listed = http.get(f"{server.url}/api/games").json()
    assert {game["name"] for game in listed["games"]} >= set(GAMES)
    assert "expert" in listed["levels"]


def test_the_openapi_page_is_what_the_server_says(server):
    """To bring it up to date: curl SERVER/openapi.json | python -m json.tool --indent 1"""
    written = json.loads((ROOT / "docs" / "openapi.json").read_text(encoding="utf-8"))
    assert written == http.get(f"{server.url}/openapi.json").json()


@pytest.mark.parametrize("game", GAMES)
def test_the_remote_bot_plays_a_match(server, game):
    ana = host(server, game)
    command = [sys.executable, ROOT / "examples" / "remote_bot.py", f"{server.url}/t/{ana.code}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bot:
        try:
            ana.wait(lambda table: table["online"] == [0, 1])
            ana.act("start")
            play_until([ana])
            said = bot.communicate(timeout=PATIENCE)[0]
        finally:
            bot.kill()
    assert said == ("I won!\n" if 1 in ana.table["champions"] else "I lost.\n")
