"""The HTTP routes for tables. Their docstrings become the OpenAPI description."""

from __future__ import annotations

import asyncio
import io
import json
from functools import lru_cache
from typing import Annotated, Any

import orjson
from fastapi import APIRouter, Depends, Path, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from tresgatos.errors import quoted
from tresgatos.room import jobs
from tresgatos.room.errors import ServerError
from tresgatos.room.events import Describe, GetRecord, GetRoundToReview, GetScores, Join, ListRounds
from tresgatos.room.requests import catalogue
from tresgatos.server.network.addresses import invitation, is_from_this_machine
from tresgatos.server.network.limits import REVIEWS, TABLES, address_of
from tresgatos.server.network.responses import Refused
from tresgatos.server.rooms.driver import Driver
from tresgatos.server.rooms.registry import Registry
from tresgatos.setup import MAX_PLAYERS, MIN_PLAYERS
from tresgatos.table import Table
from tresgatos.table.people import MAX_NAME

router = APIRouter(responses={"4XX": {"model": Refused, "description": "A refusal"}})

REVIEWS_KEPT = 64


async def _registry(request: Request) -> Registry:
    registry: Registry = request.app.state.registry
    return registry


TheRegistry = Annotated[Registry, Depends(_registry)]


async def _room(code: str, request: Request, registry: TheRegistry) -> Driver:
    return await registry.find(code, address_of(request))


TheRoom = Annotated[Driver, Depends(_room)]
RoundNumber = Annotated[str, Path(description="The round, counted from 1", examples=["1"])]


# The table checks values, and says what is wrong better than a schema can. Ranges only document.
_NAME: dict[str, Any] = {"minLength": 1, "maxLength": MAX_NAME}


class Joining(BaseModel):
    model_config = ConfigDict(strict=True)
    name: str = Field(examples=["Ana"], json_schema_extra=_NAME)
    wait: bool = Field(False, description="Join a full or started table too, for the next deal")
    key: str | None = Field(
        None,
        description="A random secret. The same request sent again then takes no second seat",
        pattern="^[A-Za-z0-9_-]{32,128}$",
    )
    program: bool = Field(False, description="The client is a bot, and is shown as one")


class NewTable(BaseModel):
    model_config = ConfigDict(strict=True)
    name: str = Field("", description="The host's", examples=["Ana"], json_schema_extra=_NAME)
    screen: bool = Field(False, description="Take no seat: the first to join is the host")
    game: str = Field(description="One of /api/games", examples=["three-cats"])
    players: int = Field(
        description="Seats, counting the host's",
        examples=[3],
        json_schema_extra={"minimum": MIN_PLAYERS, "maximum": MAX_PLAYERS},
    )
    rules: dict[str, Any] | None = Field(None, description="House rules that differ")
    to: int | None = Field(None, description="Wins that end a match; 1 if left out")
    hints: bool = Field(False, description="Whether players may ask the coach")
    clock: int = Field(0, description="Seconds for a turn, from 2 to 600, or 0 for no clock")
    stand_ins: bool = Field(True, description="Whether bots stand in for the absent")


class Seat(BaseModel):
    token: str


class HostSeat(BaseModel):
    token: str | None = Field(description="Null for a table that a screen has made")
    code: str


class Summary(BaseModel):
    code: str
    game: str
    players: int
    phase: str
    free: int = Field(description="Seats left")
    over: bool = Field(description="Whether the match has ended")
    title: str | None
    kept: bool
    locked: bool
    waiting: list[int] = Field(description="The ids of the people who must act")


class PastRound(BaseModel):
    round: int
    game: str
    players: list[str] = Field(description="Names, by seat")
    winners: list[str] = Field(description="Names")


class PastRounds(BaseModel):
    rounds: list[PastRound]


class Invitation(BaseModel):
    url: str | None


class LanCommand(BaseModel):
    command: str | None


class Health(BaseModel):
    saving: bool = Field(description="Whether the last write reached the disk")


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz")
async def health(registry: TheRegistry) -> Health:
    """Answers when the server can serve."""
    return Health(saving=registry.commits.store.saving)


@router.get("/api/games")
async def list_games() -> dict[str, Any]:
    """The games with their player ranges and house rules, and the bots' levels."""
    return catalogue()


@router.get("/api/lan-command")
async def lan_command(request: Request) -> LanCommand:
    """The command that starts this server again for the home network. Other devices get null."""
    # It names folders on the server's machine.
    command = request.app.state.lan_command if is_from_this_machine(request) else None
    return LanCommand(command=command)


@router.post("/api/tables", status_code=201)
async def make_table(wish: NewTable, request: Request, registry: TheRegistry) -> HostSeat:
    """Make a private table. The caller is its host."""
    to = 1 if wish.to is None else wish.to
    if not (wish.screen or "name" in wish.model_fields_set):
        raise ServerError("missing-field", field=quoted("name"))
    settings = wish.model_dump(include={"rules", "hints", "clock", "stand_ins"})
    table = Table(wish.game, wish.players, to=to, **settings)
    if not wish.screen:
        table.join(wish.name)
    registry.limits.spend(TABLES, address_of(request))
    code, tokens = await registry.open_table(table)
    return HostSeat(code=code, token=tokens[0] if tokens else None)


@router.get("/api/tables/{code}")
async def describe_table(room: TheRoom) -> Summary:
    """What someone who holds the code may want to know before joining."""
    return Summary(**await room.ask(Describe))


@router.post("/api/tables/{code}/join")
async def join_table(wish: Joining, room: TheRoom) -> Seat:
    """Take a free seat. Without ``wait``, a table that is full or has started answers 409."""
    return Seat(**await room.ask(Join, wish.name, wish.wait, wish.key, wish.program))


@router.get("/api/tables/{code}/invite")
async def invite(room: TheRoom, request: Request) -> Invitation:
    """A link that works from another device, or null if no other device can reach the server."""
    return Invitation(url=invitation(request, room.code))


@router.get(
    "/api/tables/{code}/qr.svg",
    response_class=Response,
    responses={200: {"content": {"image/svg+xml": {}}}},
)
async def invite_by_qr(room: TheRoom, request: Request) -> Response:
    """The invitation as a QR code, or 404 if there is none."""
    url = invitation(request, room.code)
    if url is None:
        raise ServerError("no-invitation")
    return Response(_qr_code(url), media_type="image/svg+xml")


@lru_cache(maxsize=256)
def _qr_code(url: str) -> bytes:
    import segno

    picture = io.BytesIO()
    segno.make_qr(url, error="m").save(picture, kind="svg", light="#fff", omitsize=True)
    return picture.getvalue()


@router.get("/api/tables/{code}/scores")
async def get_scores(room: TheRoom) -> dict[str, Any]:
    """Each person's rounds, wins and matches over the table's life, in all and for each game."""
    scores: dict[str, Any] = await room.ask(GetScores)
    return scores


@router.get("/api/tables/{code}/rounds")
async def list_rounds(
    room: TheRoom,
    before: Annotated[int | None, Query(description="Only rounds with a lower number")] = None,
) -> PastRounds:
    """The newest 100 finished rounds, newest first."""
    return PastRounds(**await room.ask(ListRounds, before))


@router.get("/api/tables/{code}/rounds/{number}", response_model=dict[str, Any])
async def get_record(number: RoundNumber, room: TheRoom) -> Response:
    """The record of a finished round, with its seed and commitment. Before then it is a 404."""
    record = await room.ask(GetRecord, number)
    return Response(json.dumps(record, indent=1, ensure_ascii=False), media_type="application/json")


@router.get("/api/tables/{code}/rounds/{number}/review", response_model=dict[str, Any])
async def get_review(
    number: RoundNumber,
    room: TheRoom,
    request: Request,
    registry: TheRegistry,
    seat: Annotated[int | None, Query(description="Only this seat's decisions")] = None,
) -> Response:
    """The coach's review of a finished round. It can take several seconds."""
    record, bots = await room.ask(GetRoundToReview, number, seat)
    reviews, key = registry.reviews, (orjson.dumps(record), seat, bots)
    if key not in reviews:
        registry.limits.spend(REVIEWS, address_of(request))
        reviews[key] = asyncio.create_task(registry.slow_workers.ask(jobs.review, *key))
        if len(reviews) > REVIEWS_KEPT:
            del reviews[next(iter(reviews))]
    try:
        return Response(await reviews[key], media_type="application/json")
    except ServerError:
        reviews.pop(key, None)
        raise
