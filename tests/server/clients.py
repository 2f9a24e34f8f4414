"""Clients that speak to a real server as any outside program would."""

import json
import random
import uuid
from contextlib import ExitStack

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 30
GAMES = ("tres-y-dos", "three-cats", "three-cats-showdown")

# One client for all, since making one costs more than most tests do.
http = httpx.Client(timeout=PATIENCE, trust_env=False, verify=False)
#: Closes a test's sockets when it ends.
open_sockets = ExitStack()


def open_socket(server, code, **options):
    url = f"ws://127.0.0.1:{server.port}/api/tables/{code}/ws"
    options = {"proxy": None, "max_queue": None, "close_timeout": 0.1} | options
    return open_sockets.enter_context(connect(url, **options))


class Client:
    """One socket. ``table`` is the latest table message, and ``heard`` every message so far."""

    def __init__(self, server, code, token=None, **options):
        self.server, self.code, self.token, self.options = server, code, token, options
        self.heard = []
        self.connect()

    def connect(self):
        self.table = None
        self.socket = open_socket(self.server, self.code, **self.options)
        self.send(type="hello", token=self.token)
        self.first = self.receive()
        return self

    def close(self):
        self.socket.close()

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def receive(self):
        message = json.loads(self.socket.recv(PATIENCE))
        self.heard.append(message)
        if message["type"] == "table":
            self.table = message
        return message

    def next(self, *kinds):
        while (message := self.receive())["type"] not in kinds:
            pass
        return message

    def ask(self, kind, **fields):
        self.send(type=kind, id="asked", **fields)
        return self.next(kind, "error")

    def wait(self, condition):
        while not condition(self.table):
            self.receive()
        return self.table

    def catch_up(self):
        """Read all that the server has sent so far."""
        self.send(type="ping")
        self.next("pong")
        return self.table

    def offer(self, action, id=None, version=None):
        """Send an action without waiting for its answer."""
        version = self.table["version"] if version is None else version
        self.send(type="act", action=action, id=id or uuid.uuid4().hex, version=version)

    def attempt(self, action, id=None, version=None):
        self.offer(action, id, version)
        return self.next("ack", "error")

    def act(self, action, id=None):
        self.catch_up()
        answer = self.attempt(action, id)
        assert answer["type"] == "ack", answer
        return answer

    def close_code(self):
        """Read until the server closes, and return its code."""
        try:
            while True:
                self.receive()
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code

    def get(self, path=""):
        return http.get(f"{self.server.url}/api/tables/{self.code}{path}")

    @property
    def id(self):
        return self.table["you"]

    @property
    def plays(self):
        return plays_in(self.table)


def plays_in(table):
    """The open actions that play the game, as opposed to running the table."""
    duties = ("add-bot", "remove", "leave", "start", "stand-in", "back", "next-", "rematch")
    return [action for action in table["actions"] if not action.startswith(duties)]


def post_table(server, game="three-cats", players=2, name="Ana", **settings):
    wish = {"game": game, "players": players, "name": name, **settings}
    return http.post(f"{server.url}/api/tables", json=wish)


def post_join(server, code, name="Boris"):
    return http.post(f"{server.url}/api/tables/{code}/join", json={"name": name})


def host(server, *arguments, **settings):
    made = post_table(server, *arguments, **settings).json()
    return Client(server, made["code"], made["token"])


def join(server, code, name="Boris"):
    return Client(server, code, post_join(server, code, name).json()["token"])


def seated(server, game="three-cats", people=2, bots=(), **settings):
    """The people at a table that has just started, the host first."""
    ana = host(server, game, people + len(bots), **settings)
    clients = [ana, *(join(server, ana.code, name) for name in ("Boris", "Cleo")[: people - 1])]
    for level in bots:
        ana.act(f"add-bot {level}")
    ana.act("start")
    for client in clients:
        client.catch_up()
    return clients


def in_turn(clients):
    """The clients, with the one whose turn it is first."""
    return sorted(clients, key=lambda client: client.id not in client.catch_up()["waiting"])


def sensible(table, plays, rng=random):
    """A play that brings the round's end nearer."""
    for verb in ("announce", "last-card", "play"):
        if found := [play for play in plays if play.startswith(verb)]:
            return rng.choice(found)
    if not plays[0].startswith("discard"):
        return plays[0] if plays[0].startswith("draw") else rng.choice(plays)
    ranks = [card[0] for card in table["view"]["hand"]]
    return min(plays, key=lambda play: (ranks.count(play[-2]), rng.random()))


def step(clients):
    """Make one play for whoever has one, or wait for a bot's. Returns the answer, if any."""
    for client in clients:
        table = client.catch_up()
        if client.plays:
            return client.attempt(sensible(table, client.plays))
    versions = {client.table["version"] for client in clients}
    if len(versions) == 1 and table["phase"] != "finished":
        clients[0].next("table")
    return None


def play_until(clients, phase="finished"):
    while clients[0].catch_up()["phase"] != phase:
        step(clients)
    for client in clients:
        client.catch_up()


def person(table, number):
    return next(each for each in table["people"] if each["id"] == number)


def refused(response):
    """A refusal's status and code, once its shape is checked."""
    body = response.json()
    assert body["message"] and body["phrase"]["key"].endswith(body["code"])
    return response.status_code, body["code"]
