"""``tresgatos join``."""

from __future__ import annotations

import json
from contextlib import closing, suppress
from typing import Annotated

import typer

from tresgatos.games import GAMES
from tresgatos.table.people import check_name
from tresgatos.terminal import saves
from tresgatos.terminal.display import Display
from tresgatos.terminal.joined import JoinedGame
from tresgatos.terminal.options import (
    HouseRules,
    Lang,
    Plain,
    Players,
    Problem,
    To,
    game_named,
    parse_rules,
)
from tresgatos.terminal.remote import Address, Connection
from tresgatos.terminal.scene import Scene
from tresgatos.terminal.screen import Screen
from tresgatos.terminal.seats import Seat
from tresgatos.terminal.shell import command


def join(
    ctx: typer.Context,
    url: Annotated[
        str, typer.Argument(metavar="URL", help="An invitation or, with --new, a server.")
    ],
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="What the others see.")
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Watch without a seat.")] = False,
    new: Annotated[
        str | None, typer.Option(metavar="GAME", help="Make a table, and be its host.")
    ] = None,
    players: Players = None,
    rule: HouseRules = None,
    to: To = None,
    hints: Annotated[bool, typer.Option("--hints", help="Allow hints at a new table.")] = False,
    lang: Lang = None,
    plain: Plain = False,
) -> None:
    """Sit at a server's table, or make one there."""
    screen, address = Screen(ctx.obj, plain), Address.parse(url)
    name = None if name is None else check_name(name)
    if new is not None:
        game = game_named(new)
        settings = {
            "game": game,
            "players": GAMES[game].default_players if players is None else players,
            "name": name or screen.voice.say("terminal.host"),
            "rules": parse_rules(game, rule),
            "to": 1 if to is None else to,
            "hints": hints,
        }
        made = address.request(f"{address.server}/api/tables", settings, "code", "token")
        address = Address(address.server, made["code"], made["token"])
    elif address.code is None:
        raise Problem("no-table-in-link", server=address.server)
    elif players is not None or rule or to is not None or hints:
        raise Problem("only-with-new")
    # This also finds out early that the server or the table isn't there.
    invitation = address.request(f"{address.table}/invite", None, "url")["url"]
    seat = None if watch and new is None else _take_seat(address, name, screen)
    with closing(Connection(address, seat.token if seat else None)) as connection:
        _attend(JoinedGame(connection, Display(screen), invitation or address.link), seat)


def _take_seat(address: Address, name: str | None, screen: Screen) -> Seat:
    seat = Seat(address.link, name, address.token)
    if seat.token:
        seat.remember(seat.name, seat.token)
        return seat
    name = name or screen.voice.say("terminal.guest")
    try:
        token = address.request(f"{address.table}/join", {"name": name}, "token")["token"]
    except Problem as problem:
        if problem.code in ("table-full", "table-started"):
            raise Problem("no-seat", cause=problem.phrase.to_dict()) from None
        raise
    seat.remember(name, token)
    return seat


def _attend(game: JoinedGame, seat: Seat | None) -> None:
    screen = game.screen
    try:
        with screen.session():
            game.play()
    except Problem as problem:
        if seat and problem.code in ("bad-token", "removed", "handed-over"):
            seat.forget()
        if problem.code == "handed-over" and game.seat_link:
            screen.farewell(screen.voice.say("terminal.seat-link", link=game.seat_link))
            return
        if not game.left:
            raise
    if game.left and seat:
        seat.forget()
    elif game.over and game.scene:
        if screen.attended:
            _wind_up(game, game.scene)
    elif seat:
        named = ("--name", seat.name) if seat.name else ()
        back = command("join", game.connection.address.link, *named)
        screen.farewell(screen.voice.say("terminal.left.seat-kept"), back)


def _wind_up(game: JoinedGame, scene: Scene) -> None:
    """Leave the result on the screen, and fetch the last round for the coach."""
    if not game.screen.plain:
        game.screen.print(*game.display.picture(scene, []))
    address = game.connection.address
    with suppress(Problem, OSError):
        record = address.request(f"{address.table}/rounds/{scene.state['round']}", None)
        file = saves.last_round()
        saves.write_whole(file, json.dumps(record, indent=1).encode())
        game.display.offer_review(file, scene.state["seat"])
