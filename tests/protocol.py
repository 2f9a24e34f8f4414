"""A client of the table protocol, over a socket or in this process, and simple play for it."""

import random
import uuid

GAMES = ("tres-y-dos", "three-cats", "three-cats-showdown")
PLAYS = ("draw", "sit ", "cut ")


class Speaker:
    """``table`` is the latest table message, and ``heard`` every message so far.

    A subclass has ``open``, ``close``, ``send`` and ``read``.
    """

    def __init__(self, server, code, token=None):
        self.server, self.code, self.token = server, code, token
        self.heard = []
        self.connect()

    def connect(self):
        self.table = None
        self.open()
        self.first = self.receive()
        return self

    def receive(self):
        message = self.read()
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

    @property
    def id(self):
        return self.table["you"]

    @property
    def plays(self):
        return plays_in(self.table)


def plays_in(table):
    """The open actions that play the game, as opposed to running the table."""
    if table["view"]:
        return table["view"]["legal_moves"]
    return [action for action in table["actions"] if action.startswith(PLAYS)]


def start(host, join, people, bots):
    """Fill *host*'s table with *join* and start. Returns its people, the host first."""
    clients = [host, *map(join, ("Boris", "Cleo", "Dima")[: people - 1])]
    for level in bots:
        host.act(f"add-bot {level}")
    host.act("start")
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
