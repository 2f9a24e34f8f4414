"""A server on a thread of the test's own process, where a test can shorten its waits."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from types import SimpleNamespace

import uvicorn
from serving import until

from tresgatos.server.network.transport import configure


@contextmanager
def serving(app, clean_up=None):
    server = uvicorn.Server(configure(app))

    async def run(listener):
        await server.serve([listener])
        if clean_up:
            await clean_up()

    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as thread:
        port = listener.getsockname()[1]
        running = thread.submit(asyncio.run, run(listener))
        try:
            until(lambda: server.started or running.done())
            yield SimpleNamespace(port=port, url=f"http://127.0.0.1:{port}")
        finally:
            server.should_exit = True
            running.result()
