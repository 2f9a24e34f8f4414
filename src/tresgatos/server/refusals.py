"""The server's own refusals, and how any refusal is put to a client."""

from __future__ import annotations

from pathlib import Path
from traceback import extract_tb
from typing import Any

from pydantic import BaseModel
from starlette.responses import JSONResponse

from tresgatos.errors import Refusal


class ServerError(Refusal):
    """The server won't do that. The sentence for each code is under ``server.`` in the locales."""

    topic = "server"


# Any other code is a 400. All that a later try may cure is a 429.
_STATUSES = {
    403: ("foreign-page",),
    404: (
        *("no-such-table", "no-such-round", "no-invitation", "not-found"),
        *("no-tutorial", "no-such-step"),
    ),
    405: ("wrong-method",),
    408: ("too-slow",),
    409: ("table-full", "table-started"),
    410: ("damaged-table",),
    413: ("too-big",),
    429: (
        *("too-fast", "too-many-tables", "too-many-codes", "too-many-connections"),
        *("busy", "server-full", "not-saved", "not-read"),
    ),
    500: ("failed",),
}
_STATUS = {code: status for status, codes in _STATUSES.items() for code in codes}
RETRY_AFTER = 10


class Refused(BaseModel):
    """Why a request was refused: for programs, in English, and as a key into the locales."""

    code: str
    message: str
    phrase: dict[str, Any]


def for_log(error: BaseException) -> str:
    """An error's kind and place. Its text is left out, since that could name a card or a seed."""
    kind = getattr(error, "sqlite_errorname", type(error).__name__)
    places = extract_tb(error.__traceback__)[-3:]
    return f"{kind} at {', '.join(f'{Path(each.filename).name}:{each.lineno}' for each in places)}"


def to_dict(refusal: Refusal) -> dict[str, Any]:
    return {"code": refusal.code, "message": str(refusal), "phrase": refusal.phrase.to_dict()}


def to_response(refusal: Refusal) -> JSONResponse:
    status = _STATUS.get(refusal.code, 400)
    headers = {"Retry-After": str(RETRY_AFTER)} if status == 429 else None
    return JSONResponse(to_dict(refusal), status, headers)
