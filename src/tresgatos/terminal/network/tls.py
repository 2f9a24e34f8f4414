"""TLS for a socket that one thread reads while another writes, as websockets' client does."""

from __future__ import annotations

import ssl
from threading import Event
from typing import Any


def write_first_context(timeout: float) -> ssl.SSLContext:
    """A context for one socket, which waits up to *timeout* for its first write before it reads.

    A TLS 1.3 server sends session tickets right after the handshake. If OpenSSL reads those while
    another thread writes the WebSocket's request, the answer to that may never come.
    """
    written = Event()

    class Socket(ssl.SSLSocket):
        def sendall(self, *arguments: Any, **options: Any) -> None:
            try:
                super().sendall(*arguments, **options)
            finally:
                written.set()

        def recv(self, *arguments: Any, **options: Any) -> bytes:
            written.wait(timeout)
            return super().recv(*arguments, **options)

    context = ssl.create_default_context()
    context.sslsocket_class = Socket
    return context
