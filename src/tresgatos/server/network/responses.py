"""A refusal as an HTTP response."""

from __future__ import annotations

from typing import Any

from pydantic import BaseModel
from starlette.responses import JSONResponse

from tresgatos.errors import Refusal
from tresgatos.room.errors import http_status, to_dict

RETRY_AFTER = 10


class Refused(BaseModel):
    """Why a request was refused: for programs, in English, and as a key into the locales."""

    code: str
    message: str
    phrase: dict[str, Any]


def to_response(refusal: Refusal) -> JSONResponse:
    status = http_status(refusal)
    headers = {"Retry-After": str(RETRY_AFTER)} if status == 429 else None
    return JSONResponse(to_dict(refusal), status, headers)
