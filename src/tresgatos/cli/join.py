"""``tresgatos join``."""

from __future__ import annotations

import json
from contextlib import closing, suppress
from dataclasses import replace
from typing import Annotated, Any

import typer

from tresgatos.cli.options import HouseRules, Lang, Plain, Players, To
from tresgatos.games import GAMES
from tresgatos.table.people import check_name
from tresgatos.terminal.console.command_line import command
from tresgatos.terminal.console.screen import Screen
from tresgatos.terminal.display import Display
from tresgatos.terminal.errors import Problem
from tresgatos.terminal.files import saves
from tresgatos.terminal.files.saved_seats import SavedSeat
from tresgatos.terminal.joined import JoinedGame
from tresgatos.terminal.network.address import Address
from tresgatos.terminal.network.connection import Connection
from tresgatos.terminal.network.http_client import Client
from tresgatos.terminal.parsing.settings import game_named, parse_rules
from tresgatos.terminal.render.scene import Scene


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

    def on_outage(problem: Problem) -> None:
        screen.note(screen.translator.say("terminal.retrying", cause=problem.phrase.to_dict()))

    client, seat = Client(address, on_outage), None
    if new is not None:
        game = game_named(new)
        settings = {
            "game": game,
            "players": GAMES[game].default_players if players is None else players,
            "name": name or screen.translator.say("terminal.host"),
            "rules": parse_rules(game, rule),
            "to": 1 if to is None else to,
            "hints": hints,
        }
        seat = _make_table(client, settings)
    elif address.code is None:
        raise Problem("no-table-in-link", server=address.server)
    elif players is not None or rule or to is not None or hints:
        raise Problem("only-with-new")
    # This also finds out early that the server or the table isn't there.
    invitation = client.request(f"{client.address.route}/invite", None, "url")["url"]
    if seat is None:
        client.check_socket()
        seat = None if watch else _take_seat(client, address.link, name, screen)
    with closing(Connection(client, seat.token if seat else None)) as connection:
        _attend(JoinedGame(connection, Display(screen), invitation or client.address.link), seat)


def _make_table(client: Client, settings: dict[str, Any]) -> SavedSeat:
    client.request("/api/games", None, "games")
    client.check_socket()
    made = client.request("/api/tables", settings, "code", "token")
    client.address = replace(client.address, code=made["code"])
    seat = SavedSeat(client.address.link, settings["name"], made["token"])
    seat.remember(settings["name"], made["token"])
    return seat


def _take_seat(client: Client, given: str, name: str | None, screen: Screen) -> SavedSeat:
    address = client.address
    # The seat may be from before the server moved to https.
    former = (given, address.link.replace("https://", "http://", 1))
    seat = SavedSeat(address.link, name, address.token, former)
    if seat.token:
        seat.remember(seat.name, seat.token)
        return seat
    name = name or screen.translator.say("terminal.guest")
    try:
        token = client.request(f"{address.route}/join", {"name": name}, "token")["token"]
    except Problem as problem:
        if problem.code in ("table-full", "table-started"):
            raise Problem("no-seat", cause=problem.phrase.to_dict()) from None
        raise
    seat.remember(name, token)
    return seat


def _attend(game: JoinedGame, seat: SavedSeat | None) -> None:
    screen = game.screen
    try:
        with screen.session():
            game.play()
    except Problem as problem:
        if seat and problem.code in ("bad-token", "removed", "handed-over"):
            seat.forget()
        if problem.code == "handed-over" and game.seat_link:
            screen.farewell(screen.translator.say("terminal.seat-link", link=game.seat_link))
            return
        if seat and seat.token and problem.code not in ("no-such-table", "damaged-table"):
            _offer_return(screen, seat)
        raise
    if game.left and seat:
        seat.forget()
    elif game.over and game.scene:
        if screen.attended:
            _wind_up(game, game.scene)
    elif seat:
        _offer_return(screen, seat)


def _offer_return(screen: Screen, seat: SavedSeat) -> None:
    named = ("--name", seat.name) if seat.name else ()
    screen.farewell(
        screen.translator.say("terminal.left.seat-kept"), command("join", seat.link, *named)
    )


def _wind_up(game: JoinedGame, scene: Scene) -> None:
    """Leave the result on the screen, and fetch the last round for the coach."""
    if not game.screen.plain:
        game.screen.print(*game.display.picture(scene, []))
    client = game.connection.client
    with suppress(Problem, OSError):
        record = client.request(f"{client.address.route}/rounds/{scene.state['round']}", None)
        file = saves.last_round()
        saves.write_whole(file, json.dumps(record, indent=1).encode())
        game.display.offer_review(file, scene.state["seat"])
