"""A simulation's results as tables."""

from __future__ import annotations

from io import StringIO

from rich.console import Console, Group
from rich.table import Table
from rich.text import Text

from tresgatos.lab.comparison import Differences
from tresgatos.lab.ranking import Ranking
from tresgatos.lab.report_ranking import ranking_report
from tresgatos.lab.stats import Score, Stats
from tresgatos.lab.text_tables import figures_table


def report(results: Stats | Differences | Ranking) -> Group:
    """The tables, for a Rich console. Names go in as ``Text``, so none is read as markup."""
    if isinstance(results, Ranking):
        return ranking_report(results)
    if isinstance(results, Differences):
        return _differences(results)
    lengths = results.lengths
    marks = {"Shortest": 0, "5%": 5, "Median": 50, "95%": 95, "Longest": 100}
    moves = figures_table("Length", "Mean", *marks)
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


def as_text(results: Stats | Differences | Ranking) -> str:
    page = StringIO()
    Console(file=page, width=100, color_system=None, force_jupyter=False).print(report(results))
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())


def _scores(heading: str, scores: list[Score]) -> Table:
    table = figures_table(heading, "Wins", "Win rate", "95% interval")
    for score in scores:
        low, high = score.interval
        rate = Text(f"{score.win_rate:.1%}", style="bold cyan")
        table.add_row(Text(score.name), f"{score.wins:,}", rate, f"{low:.1%} to {high:.1%}")
    return table


def _differences(results: Differences) -> Group:
    table = figures_table("", "Without", "With", "Difference", "95% interval")
    for row in (results.length, *results.seats):
        name, mean, change = "Moves in a game", "{:,.1f}", "{:+,.1f}"
        if row is not results.length:
            name, mean, change = f"Wins of the {row.name} seat", "{:.1%}", "{:+.1%}"
        table.add_row(
            *(name, mean.format(row.without), mean.format(row.with_rule)),
            Text(change.format(row.change), style="bold cyan" if row.clear else ""),
            " to ".join(map(change.format, row.interval)),
        )
    note = "If an interval includes zero, the difference is too small to measure."
    return Group(Text(results.title, style="bold"), Text(results.subtitle), "", table, "", note)
