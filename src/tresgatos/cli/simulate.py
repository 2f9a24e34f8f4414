"""``tresgatos simulate``: bots against each other."""

from __future__ import annotations

import json
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from tresgatos.cli.options import HouseRules, Json
from tresgatos.games import GAMES, describe
from tresgatos.terminal.errors import LateProblem
from tresgatos.terminal.parsing.settings import game_named, parse_rules

if TYPE_CHECKING:
    from tresgatos.lab import Results

CUT_SHORT = 3
SIGNALLED = 128  # A shell adds the signal's number to this.


def simulate(
    game: Annotated[str, Argument(metavar="GAME", help=", ".join(GAMES))],
    bots: Annotated[
        str | None,
        Option(
            metavar="L1,L2,...",
            help="One for each player: a level, or your own bot as module:Class.",
            show_default="easy in every seat",
        ),
    ] = None,
    games: Annotated[int, Option(metavar="N", help="How many games to play.")] = 1000,
    seed: Annotated[
        str | None, Option(metavar="S", help="The same seed gives the same figures.")
    ] = None,
    rule: HouseRules = None,
    workers: Annotated[
        int | None, Option(metavar="N", help="Processes to play in.", show_default="one a core")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Play on this Dask cluster instead.")
    ] = None,
    max_moves: Annotated[
        int, Option(metavar="N", help="A game this long is counted as unfinished.")
    ] = 10_000,
    start: Annotated[int, Option(metavar="N", help="The number of the first game.")] = 1,
    as_json: Json = False,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Also draw them, as PNG, SVG or PDF.")
    ] = None,
) -> None:
    """Play bots against each other, for win rates and game lengths."""
    from tresgatos import lab

    game = game_named(game)
    if plot:
        from tresgatos.lab.plot import check_file

        check_file(plot)
    if scheduler is not None:
        from tresgatos.lab.cluster import quieten_dask

        quieten_dask()
    so_far: list[Results] = []
    stopped_by = signal.SIGINT

    def terminate(*_: object) -> None:
        nonlocal stopped_by
        stopped_by = signal.SIGTERM
        raise KeyboardInterrupt

    before = signal.signal(signal.SIGTERM, terminate)
    try:
        with _progress_bar(games) as advance:

            def progress(results: Results) -> None:
                so_far[:] = [results]
                advance(results.games)

            results = lab.simulate(
                game,
                ["easy"] * describe(game).default_players if bots is None else _listed(bots),
                games,
                seed=seed,
                rules=parse_rules(game, rule),
                workers=workers,
                scheduler=scheduler,
                max_moves=max_moves,
                start=start,
                progress=progress,
            )
    except lab.Interrupted as stop:
        _show(stop.results, as_json, plot)
        raise typer.Exit(SIGNALLED + stopped_by) from None
    except lab.LabError as error:
        # Hours of play outlive a lost cluster. A failed bot's figures are worth nothing.
        if not so_far or isinstance(error, lab.BotError):
            raise
        print(error, file=sys.stderr)
        _show(so_far[0], as_json, plot)
        raise typer.Exit(CUT_SHORT) from None
    finally:
        signal.signal(signal.SIGTERM, before)
    _show(results, as_json, plot)


def _listed(bots: str) -> list[str]:
    """Commas and spaces both part the bots, except for a space in the name of a file."""
    from tresgatos.lab.bot_specs import is_in_a_file

    entries = [entry.strip() for entry in bots.split(",")]
    return [bot for entry in entries for bot in ([entry] if is_in_a_file(entry) else entry.split())]


def _show(results: Results, as_json: bool, plot: Path | None) -> None:
    from rich.console import Console

    from tresgatos.lab.report import report

    if as_json:
        print(json.dumps(results.to_dict()), flush=True)
    else:
        Console().print(report(results))
    if plot:
        try:
            results.plot(plot)
        except OSError as error:
            raise LateProblem("file", file=str(plot), cause=error.strerror or str(error)) from None


@contextmanager
def _progress_bar(games: int) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    ) as bar:
        task = bar.add_task("Playing", total=games)
        yield lambda done: bar.update(task, completed=done)
