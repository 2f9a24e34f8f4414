"""What a family does on its own computer, by means that Windows has too.

``scripts/under_wine.sh`` runs these with Windows' Python.
"""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress

import httpx
import pytest
from protocol import play_until, step
from server.clients import http, open_sockets, seated
from serving import Server, until

import tresgatos

pytestmark = pytest.mark.slow

# Each of Python's two event loops accepts in a way of its own. The first two accepts fail in both.
FAILING_ACCEPTS = """
import asyncio, socket, sys
failures = [ConnectionResetError(64, "The network name is no longer available") for _ in "12"]

def failing(accept):
    def planted(*arguments):
        if failures:
            raise failures.pop()
        return accept(*arguments)
    return planted

if "serve" in sys.orig_argv:
    accept, planted = socket.socket.accept, failing(socket.socket.accept)
    # On Windows, the loop's own socketpair is made with a blocking accept.
    socket.socket.accept = lambda it: accept(it) if it.getblocking() else planted(it)
    if sys.platform == "win32":
        asyncio.IocpProactor.accept = failing(asyncio.IocpProactor.accept)
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "Карты для Ани").mkdir()
    with open_sockets:
        yield tmp_path / "Карты для Ани"


def command(*words, typed=""):
    words = [sys.executable, "-m", "tresgatos", *map(str, words)]
    done = subprocess.run(words, input=typed.encode(), capture_output=True, timeout=200)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout


def plant(source, folder, monkeypatch):
    (folder / "sitecustomize.py").write_text(source, "utf-8")
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_terminal_game_is_saved_and_resumed_to_its_end(folder, language):
    save = folder / "моя игра.json"
    command("play", "three-cats", "--seed", 7, "--lang", language, "--save", save, typed="1\n1\n")
    before = tresgatos.loads(save.read_bytes())
    assert before.moves and not before.replay().over
    command("play", "--resume", save, "--save", save, "--lang", language, typed="1\n" * 2000)
    verdict = json.loads(command("verify", save, "--json"))
    assert verdict["valid"] and verdict["over"]


def test_a_match_with_a_bot_worker_outlasts_a_kill_and_is_backed_up(folder):
    with Server(folder, "--bot-delay", 0, "--no-rate-limits") as server:
        people = seated(server, bots=["expert"], to=2)
        for _ in range(6):
            step(people)
        server.kill()
        server.start()
        play_until([each.connect() for each in people])
        while not people[0].table["champions"]:
            people[0].act("next-round")
            play_until(people)
        record = people[0].get("/rounds/1").json()
        script = http.get(f"{server.url}/web/main.js")
        assert script.headers["content-type"].startswith("text/javascript")
        (folder / "копия" / "data").mkdir(parents=True)
        for _ in ("first", "in place of the first"):
            command("backup", folder / "копия" / "data" / "tables.sqlite3", "--data", server.data)
    assert "Traceback" not in server.log() and "ERROR" not in server.log()
    with Server(folder / "копия") as restored:
        assert http.get(f"{restored.url}/api/tables/{people[0].code}/rounds/1").json() == record


def test_two_workers_simulate_as_one_does():
    words = ("simulate", "three-cats", "--bots", "normal,easy", "--games", 200, "--seed", 1)
    one, two = (json.loads(command(*words, "--json", "--workers", n)) for n in (1, 2))
    assert one["bots"] == two["bots"] and two["games"] == 200


def test_a_tournament_ranks_a_file_and_forfeits_an_endless_loop(folder):
    for name, body in (("первый", "return view.legal_moves[0]"), ("stuck", "while True: pass")):
        source = f"class Bot:\n    def choose(self, view):\n        {body}\n"
        (folder / f"{name}.py").write_text(source, "utf-8")
    words = ("tournament", "three-cats", "--bots", f"normal,{folder}", "--deals", 1, "--seed", 1)
    ranking = json.loads(command(*words, "--move-time", 1, "--json"))["ranking"]
    assert sorted(bool(each["forfeits"]) for each in ranking) == [False, False, True]


def test_the_server_goes_on_accepting_after_an_accept_fails(folder, monkeypatch):
    plant(FAILING_ACCEPTS, folder, monkeypatch)
    with Server(folder) as server:
        assert http.get(f"{server.url}/healthz").is_success
    assert "no longer available" in server.log()


def test_more_connections_than_windows_can_watch_do_not_end_the_server(folder):
    with Server(folder) as server:
        with ExitStack() as crowd:
            for _ in range(600):
                crowd.enter_context(socket.create_connection(("127.0.0.1", server.port), 10))
        until(lambda: server.process.poll() is not None or answers(server))
        assert server.process.poll() is None


def answers(server):
    with suppress(httpx.TransportError):
        return http.get(f"{server.url}/healthz").is_success
