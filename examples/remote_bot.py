"""A client that joins a server's table by its invitation, and plays until the match is over.

python remote_bot.py http://127.0.0.1:8032/t/CODE

To seat a bot without writing a client, use: tresgatos join LINK --bot FILE
"""

import asyncio
import json
import random
import sys
import uuid
from urllib.request import Request, urlopen

from websockets.asyncio.client import connect

from tresgatos import View, new_bot

BOT = new_bot("expert")


def choose(table, events):
    """The bot's move or, before the deal, any way to draw for a seat, to sit or to cut."""
    view = table["view"]
    if view and view["legal_moves"]:
        return str(BOT.choose(View.from_dict(view | {"events": events})))
    chores = [each for each in table["actions"] if each.split()[0] in ("draw", "sit", "cut")]
    return random.choice(chores) if chores else None


def join(address):
    body = json.dumps({"name": "Robot", "program": True}).encode()
    with urlopen(Request(f"{address}/join", body, {"Content-Type": "application/json"})) as answer:
        return json.load(answer)["token"]


async def play(address, token):
    async with connect(address.replace("http", "ws", 1) + "/ws") as socket:
        await socket.send(json.dumps({"type": "hello", "token": token}))
        table, events, unanswered, acknowledged = None, [], False, 0
        async for text in socket:
            message = json.loads(text)
            if message["type"] == "table":
                table = message
                if table["view"]:  # It holds only the new events, and a View needs them all.
                    events[table["since"] :] = table["view"]["events"]
            elif message["type"] in ("ack", "error"):
                unanswered, acknowledged = False, message.get("version", acknowledged)
            if not table or unanswered or table["version"] < acknowledged:
                continue
            if table["champions"]:
                return "I won!" if table["you"] in table["champions"] else "I lost."
            if action := choose(table, events):
                act = {"action": action, "id": uuid.uuid4().hex, "version": table["version"]}
                await socket.send(json.dumps({"type": "act", **act}))
                unanswered = True
    return "The server closed the connection."


if __name__ == "__main__":
    root, _, code = sys.argv[1].rpartition("/t/")
    address = f"{root}/api/tables/{code}"
    print(asyncio.run(play(address, join(address))))
