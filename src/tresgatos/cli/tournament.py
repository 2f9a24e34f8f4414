"""``tresgatos tournament``: a ranking of any number of bots."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from tresgatos.cli.lab_run import (
    Advance,
    Csv,
    GameName,
    MaxMoves,
    Plot,
    Records,
    Scheduler,
    Seed,
    Workers,
    listed_bots,
    run_and_show,
)
from tresgatos.cli.options import HouseRules, Json
from tresgatos.terminal.console.command_line import command
from tresgatos.terminal.parsing.settings import game_named, parse_rules

if TYPE_CHECKING:
    from rich.console import Group

    from tresgatos.lab import TournamentResults


def tournament(
    game: GameName,
    bots: Annotated[
        str,
        Option(metavar="B1,B2,...", help="Levels, module:Class, Python files or folders of them."),
    ],
    players: Annotated[int, Option(metavar="N", help="Seats at each table.")] = 2,
    deals: Annotated[
        int, Option(metavar="N", help="Deals at each table, each played from every seat.")
    ] = 100,
    seed: Seed = None,
    rule: HouseRules = None,
    move_time: Annotated[
        float, Option(metavar="SECONDS", help="An outside bot's limit for one move.")
    ] = 1.0,
    memory: Annotated[int, Option(metavar="MIB", help="An outside bot's limit on memory.")] = 1024,
    workers: Workers = None,
    scheduler: Scheduler = None,
    max_moves: MaxMoves = 10_000,
    only: Annotated[
        int | None, Option(metavar="N", help="Repeat this one game, and show what its bots print.")
    ] = None,
    as_json: Json = False,
    csv: Csv = None,
    records: Records = None,
    plot: Plot = None,
) -> None:
    """Rank any number of bots, your own among them."""
    from tresgatos import lab
    from tresgatos.lab.report_ranking import ranking_report
    from tresgatos.lab.stats import settings_of

    game = game_named(game)
    rules = parse_rules(game, rule)

    def run(advance: Advance) -> TournamentResults:
        return lab.tournament(
            *(game, listed_bots(bots), deals),
            players=players,
            seed=seed,
            rules=rules,
            move_time=move_time,
            memory=memory,
            workers=workers,
            scheduler=scheduler,
            max_moves=max_moves,
            only=only,
            csv=csv,
            records=records,
            progress=advance,
        )

    def repeat(seed: str, number: int) -> str:
        options: dict[str, object] = {"bots": bots, "deals": deals, "seed": seed}
        for name, value, default in [
            ("players", players, 2),
            ("move-time", move_time, 1.0),
            ("memory", memory, 1024),
            ("max-moves", max_moves, 10_000),
        ]:
            if value != default:
                options[name] = value
        words = [word for name, value in options.items() for word in (f"--{name}", str(value))]
        words += [word for setting in settings_of(rules) for word in ("--rule", setting)]
        return command("tournament", game, *words, "--only", str(number)).strip()

    def figures(results: TournamentResults) -> dict[str, Any]:
        data = results.to_dict()
        for standing in data["ranking"]:
            if error := standing["error"]:
                error["command"] = repeat(results.seed, error["game"])
        return data

    def tables(results: TournamentResults) -> Group:
        return ranking_report(results, partial(repeat, results.seed))

    run_and_show(run, figures if as_json else None, tables, plot, scheduler is not None)
