"""The web application: its routers, and how their errors become refusals.

To add routes, put an ``APIRouter`` in ``ROUTERS``. Under ``/api/`` they get the guard's limits.
A route takes ``api.TheHall`` for the rate limits and the workers, and raises any ``Refusal``.
"""

from __future__ import annotations

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from tresgatos import __version__
from tresgatos.errors import Refusal
from tresgatos.server import api, learn, pages, sockets
from tresgatos.server.guard import Guard
from tresgatos.server.messages import malformed
from tresgatos.server.refusals import ServerError, to_response

ROUTERS = (sockets.router, api.router, learn.router, pages.router)
#: The paths whose bodies may be larger than ``limits.MAX_BODY``, with the bytes allowed.
BODY_LIMITS = learn.BODY_LIMITS


def make_app(metrics: bool = False) -> FastAPI:
    """The application. To serve, ``state`` needs a ``hall``, ``address`` and ``lan_command``."""
    app = FastAPI(
        title="tresgatos",
        version=__version__,
        description="A table's WebSocket, /api/tables/{code}/ws, is described in docs/protocol.md.",
        docs_url=None,  # Those pages load their scripts from another site.
        redoc_url=None,
        redirect_slashes=False,  # The redirect would lose a proxy's sub-path.
        generate_unique_id_function=lambda route: route.name,
    )
    for router in ROUTERS:
        app.include_router(router)
    if metrics:
        from tresgatos.server.metrics import router

        app.include_router(router)
    app.add_middleware(Guard, body_limits=BODY_LIMITS)
    for kind in (Refusal, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, Refusal):
        return to_response(error)
    if isinstance(error, RequestValidationError):
        return to_response(malformed(error.errors()[0]))
    assert isinstance(error, HTTPException)
    code = {404: "not-found", 405: "wrong-method"}.get(error.status_code, "not-json")
    response = to_response(ServerError(code))
    response.headers.update(error.headers or {})
    return response
