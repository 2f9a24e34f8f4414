"""A reverse proxy on loopback that serves only under a sub-path, as nginx might."""

import re
import socket
import socketserver
from contextlib import contextmanager, suppress
from threading import Thread


@contextmanager
def sub_path(port, prefix):
    """Yield a port at which *prefix* leads to the server on *port*, and nothing else does."""

    def strip_prefix(request):
        line = re.match(rb"(GET|POST) (\S*)", request)
        if not line:
            return request
        inside = line[2].startswith(f"{prefix}/".encode())
        path = line[2][len(prefix) :] if inside else b"/outside-the-sub-path"
        return line[1] + b" " + path + request[line.end() :]

    def pump(source, sink, change=bytes):
        with suppress(OSError):
            while chunk := source.recv(65536):
                sink.sendall(change(chunk))
            sink.shutdown(socket.SHUT_WR)

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", port)) as server:
                Thread(target=pump, args=(self.request, server, strip_prefix), daemon=True).start()
                pump(server, self.request)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as proxy:
        proxy.daemon_threads = True
        Thread(target=proxy.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield proxy.server_address[1]
        finally:
            proxy.shutdown()
