"""A simulation's results as tables."""

from __future__ import annotations

from io import StringIO

from rich import box
from rich.console import Console, Group
from rich.table import Table
from rich.text import Text

from tresgatos.lab.stats import Score, Stats


def report(results: Stats) -> Group:
    """The tables, for a Rich console. Names go in as ``Text``, so none is read as markup."""
    lengths = results.lengths
    marks = {"Shortest": 0, "5%": 5, "Median": 50, "95%": 95, "Longest": 100}
    moves = _table("Length", "Mean", *marks)
    moves.add_row(
        "Moves", f"{lengths.mean:,.1f}", *(f"{lengths.percentile(p):,}" for p in marks.values())
    )
    return Group(
        Text(results.title, style="bold"),
        Text(results.subtitle),
        "",
        _scores("Bot", results.bots),
        "",
        _scores("Seat, in playing order", results.seats),
        "",
        moves,
    )


def as_text(results: Stats) -> str:
    page = StringIO()
    Console(file=page, width=100, color_system=None, force_jupyter=False).print(report(results))
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())


def _scores(heading: str, scores: list[Score]) -> Table:
    table = _table(heading, "Wins", "Win rate", "95% interval")
    for score in scores:
        low, high = score.interval
        rate = Text(f"{score.win_rate:.1%}", style="bold cyan")
        table.add_row(Text(score.name), f"{score.wins:,}", rate, f"{low:.1%} to {high:.1%}")
    return table


def _table(heading: str, *figures: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column(heading, overflow="fold")
    for figure in figures:
        table.add_column(figure, justify="right", no_wrap=True)
    return table
