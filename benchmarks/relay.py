"""The least that a table server could do, on the real one's web stack: the load's yardstick.

It acknowledges each message and sends a fixed 500 bytes to the table's sockets.
"""

import socket
from collections import defaultdict

import orjson
import uvicorn
from fastapi import FastAPI, WebSocket

from tresgatos.server.network.transport import configure
from tresgatos.server.run import room_for_sockets

FIXED = '{"type": "table"}'.ljust(500)

app = FastAPI()
tables = defaultdict(list)


@app.websocket("/api/tables/{code}/ws")
async def relay(websocket: WebSocket, code: str):
    await websocket.accept()
    await websocket.receive_text()
    tables[code].append(websocket)
    await websocket.send_text(FIXED)
    async for text in websocket.iter_text():
        for each in tables[code]:
            await each.send_text(FIXED)
        ack = {"type": "ack", "id": orjson.loads(text)["id"], "version": 0}
        await websocket.send_text(orjson.dumps(ack).decode())


if __name__ == "__main__":
    room_for_sockets()
    listener = socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)
    uvicorn.Server(configure(app)).run([listener])
