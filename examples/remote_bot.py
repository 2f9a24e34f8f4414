"""A bot that joins a server's table by its invitation, and plays until the match is over.

python remote_bot.py http://127.0.0.1:8032/t/CODE
"""

import json
import random
import sys
import uuid
from urllib.request import Request, urlopen

from websockets.sync.client import connect


def choose(table):
    """Call or announce at once, get rid of a card if possible, and otherwise do any play."""
    moves = table["view"]["legal_moves"] if table["view"] else []
    chores = [each for each in table["actions"] if each.split()[0] in ("draw", "sit", "cut")]
    urgent = [move for move in moves if move in ("last-card", "announce")]
    plays = [move for move in moves if move.startswith("play")]
    return random.choice(urgent or plays or moves or chores or [None])


def play(invitation):
    root, _, code = invitation.rpartition("/t/")
    address = f"{root}/api/tables/{code}"
    body = json.dumps({"name": "Robot"}).encode()
    with urlopen(Request(f"{address}/join", body, {"Content-Type": "application/json"})) as answer:
        token = json.load(answer)["token"]

    with connect(address.replace("http", "ws", 1) + "/ws") as socket:
        socket.send(json.dumps({"type": "hello", "token": token}))
        unanswered = False
        for message in map(json.loads, socket):
            if message["type"] == "table":
                table = message
            elif message["type"] in ("ack", "error"):
                unanswered = False
            if table["champions"]:
                return "I won!" if table["you"] in table["champions"] else "I lost."
            if not unanswered and (action := choose(table)):
                act = {"action": action, "id": uuid.uuid4().hex, "version": table["version"]}
                socket.send(json.dumps({"type": "act", **act}))
                unanswered = True
    return "The server closed the connection."


if __name__ == "__main__":
    print(play(sys.argv[1]))
