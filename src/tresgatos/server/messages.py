"""What a client may send over its socket."""

from __future__ import annotations

from contextlib import suppress
from typing import Annotated, Any, Literal

import orjson
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from tresgatos.errors import quoted
from tresgatos.server.limits import MAX_ID, MAX_MESSAGE
from tresgatos.server.refusals import ServerError

# Whole numbers stop where JavaScript's stop being exact.
Whole = Annotated[int, Field(gt=-(2**53), lt=2**53)]
Id = Annotated[str, Field(min_length=1, max_length=MAX_ID)] | Whole


class _Message(BaseModel):
    model_config = ConfigDict(strict=True)
    id: Id | None = None


class Hello(_Message):
    type: Literal["hello"]
    token: str | None = Field(None, repr=False)


class Act(_Message):
    type: Literal["act"]
    id: Id
    action: str
    version: Annotated[int, Field(ge=0, lt=2**53)]


class Why(_Message):
    type: Literal["why"]
    action: str


class Hint(_Message):
    type: Literal["hint"]


class HandOver(_Message):
    type: Literal["hand-over"]
    person: Whole


class React(_Message):
    type: Literal["react"]
    reaction: Literal["wave", "laugh", "wow", "cry", "clap", "think"]


class Ping(_Message):
    type: Literal["ping"]


Message = Hello | Act | Why | Hint | HandOver | React | Ping
_READER: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def read_message(text: str | None) -> Message:
    """The message in a text frame, or a ``ServerError`` that quotes none of it."""
    if text is None:
        raise ServerError("not-json")
    if len(text) > MAX_MESSAGE or len(text.encode()) > MAX_MESSAGE:
        raise ServerError("too-big", most=MAX_MESSAGE)
    try:
        return _READER.validate_json(text)
    except ValidationError as error:
        raise malformed(error.errors()[0]) from None


def malformed(fault: Any) -> ServerError:
    """The refusal for one of pydantic's errors in a message or a request."""
    if fault["type"].startswith("union_tag"):
        return ServerError("unknown-message")
    if fault["type"] == "json_invalid" or len(fault["loc"]) < 2:
        return ServerError("not-json")
    code = "missing-field" if fault["type"] == "missing" else "bad-field"
    return ServerError(code, field=quoted(fault["loc"][1]))


def id_in(text: str | None) -> str | int | None:
    """The id of a message that was refused unread, if it has one that is fit to send back."""
    if text is not None and len(text) <= MAX_MESSAGE:
        with suppress(ValidationError):
            return _Message.model_validate_json(text).id
    return None


def key_of(id_: str | int) -> str:
    """An id as it is stored. It is JSON, so that ``7`` and ``"7"`` differ."""
    return orjson.dumps(id_).decode()
