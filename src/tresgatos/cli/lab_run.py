"""What ``simulate`` and ``tournament`` share: options, a progress bar, and stopping part-way."""

from __future__ import annotations

import json
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer
from typer import Argument, Option

from tresgatos.games import GAMES
from tresgatos.terminal.errors import LateProblem

if TYPE_CHECKING:
    from rich.console import RenderableType

    from tresgatos.lab import Comparison, Results, TournamentResults

CUT_SHORT = 3
SIGNALLED = 128  # A shell adds the signal's number to this.

R = TypeVar("R", bound="Results | Comparison | TournamentResults")
#: Takes the games played, and the games in all.
Advance = Callable[[int, int], None]

GameName = Annotated[str, Argument(metavar="GAME", help=", ".join(GAMES))]
Seed = Annotated[str | None, Option(metavar="S", help="The same seed gives the same figures.")]
Workers = Annotated[
    int | None, Option(metavar="N", help="Processes to play in.", show_default="one a core")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on this Dask cluster instead.")
]
MaxMoves = Annotated[int, Option(metavar="N", help="A game this long is counted as unfinished.")]
Csv = Annotated[Path | None, Option(metavar="FILE", help="Write a row for each game.")]
Records = Annotated[Path | None, Option(metavar="DIR", help="Write a record of each game.")]
Plot = Annotated[Path | None, Option(metavar="FILE", help="Also draw them, as PNG, SVG or PDF.")]


def listed_bots(bots: str) -> list[str]:
    """Commas and spaces both part the bots, except for a space in the name of a file."""
    from tresgatos.lab.bot_specs import is_in_a_file

    def whole(entry: str) -> bool:
        return is_in_a_file(entry) or os.path.exists(os.path.expanduser(entry))  # noqa: PTH110, PTH111

    entries = [entry.strip() for entry in bots.split(",")]
    return [bot for entry in entries for bot in ([entry] if whole(entry) else entry.split())]


def run_and_show(
    run: Callable[[Advance], R],
    figures: Callable[[R], dict[str, Any]] | None,
    tables: Callable[[R], RenderableType],
    plot: Path | None,
    on_cluster: bool,
) -> None:
    """Print the *figures* as JSON if that is given, else the *tables*. Also if *run* stops."""
    from rich.console import Console

    from tresgatos import lab

    if plot:
        from tresgatos.lab.plot import check_file

        check_file(plot)
    if on_cluster:
        from tresgatos.lab.cluster import quieten_dask

        quieten_dask()
    stopped_by, code = signal.SIGINT, 0

    def terminate(*_: object) -> None:
        nonlocal stopped_by
        stopped_by = signal.SIGTERM
        raise KeyboardInterrupt

    before = signal.signal(signal.SIGTERM, terminate)
    try:
        with _progress_bar() as advance:
            results = run(advance)
    except lab.Interrupted as stop:
        if stop.thinking:
            print(stop.thinking, file=sys.stderr)
        results, code = stop.results, SIGNALLED + stopped_by
    except lab.LabError as error:
        if error.results is None:
            raise
        print(error, file=sys.stderr)
        results, code = error.results, CUT_SHORT
    finally:
        signal.signal(signal.SIGTERM, before)
    if figures:
        print(json.dumps(figures(results)), flush=True)
    else:
        Console().print(tables(results), crop=False)
    if plot:
        try:
            results.plot(plot)
        except OSError as error:
            raise LateProblem("file", file=str(plot), cause=error.strerror or str(error)) from None
    if code:
        raise typer.Exit(code)


@contextmanager
def _progress_bar() -> Iterator[Advance]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    ) as bar:
        task = bar.add_task("Playing", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
