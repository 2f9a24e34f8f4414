"""``tresgatos simulate``: bots against each other."""

from __future__ import annotations

from operator import methodcaller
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
from tresgatos.games import describe
from tresgatos.terminal.parsing.settings import game_named, parse_rules

if TYPE_CHECKING:
    from tresgatos.lab import Comparison, Results


def simulate(
    game: GameName,
    bots: Annotated[
        str | None,
        Option(
            metavar="L1,L2,...",
            help="One for each player: a level, or your own as FILE.py or module:Class.",
            show_default="easy in every seat",
        ),
    ] = None,
    games: Annotated[int, Option(metavar="N", help="How many games to play.")] = 1000,
    seed: Seed = None,
    rule: HouseRules = None,
    compare: Annotated[
        list[str] | None,
        Option(metavar="K=V", help="Play each deal with and without this house rule."),
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    max_moves: MaxMoves = 10_000,
    start: Annotated[int, Option(metavar="N", help="The number of the first game.")] = 1,
    as_json: Json = False,
    csv: Csv = None,
    records: Records = None,
    plot: Plot = None,
) -> None:
    """Play bots against each other, for win rates and game lengths."""
    from tresgatos import lab
    from tresgatos.lab.report import report

    game = game_named(game)
    listed = ["easy"] * describe(game).default_players if bots is None else listed_bots(bots)
    rules = parse_rules(game, rule)

    def run(advance: Advance) -> Results | Comparison:
        options: dict[str, Any] = {
            "seed": seed,
            "rules": rules,
            "workers": workers,
            "scheduler": scheduler,
            "max_moves": max_moves,
            "start": start,
            "csv": csv,
            "records": records,
            "progress": lambda results: advance(results.games, games),
        }
        if compare:
            return lab.compare(game, listed, parse_rules(game, compare, rules), games, **options)
        return lab.simulate(game, listed, games, **options)

    figures = methodcaller("to_dict") if as_json else None
    run_and_show(run, figures, report, plot, scheduler is not None)
