"""A tournament's results as tables."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import groupby

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from tresgatos.lab.ranking import Ranking
from tresgatos.lab.text_tables import figures_table

#: A wider grid wouldn't fit a terminal. The plot and the JSON have all of it.
GRID_ENTRIES = 12
#: A longer chain of close calls is given by its two ends.
PAIRS_LISTED = 3


def ranking_report(results: Ranking, repeat: Callable[[int], str] | None = None) -> Group:
    """*repeat* gives the command that repeats the game with some number."""
    parts: list[RenderableType] = [Text(results.title, style="bold"), Text(results.subtitle), ""]
    parts += [_ranking(results), ""]
    if results.games > 1:
        parts += [Text(_close_calls(results)), Text(_saving(results))]
        if 2 < len(results.ranking) <= GRID_ENTRIES:
            parts += ["", _grid(results)]
            parts += [Text("Each row's share of the games that it or the column won.", style="dim")]
    return Group(*parts, *_errors(results, repeat))


def _ranking(results: Ranking) -> Table:
    table = figures_table("Bot", "Games", "Wins", "Win rate", "95% interval", "Forfeits")
    for place, each in enumerate(results.ranking, 1):
        low, high = each.interval
        table.add_row(
            *(_numbered(results, place), f"{each.games:,}", f"{each.wins:,}"),
            *(Text(f"{each.win_rate:.1%}", style="bold cyan"), f"{low:.1%} to {high:.1%}"),
            Text(f"{each.forfeits:,}", style="red" if each.forfeits else "dim"),
        )
    return table


def _numbered(results: Ranking, place: int) -> Text:
    return Text(f"{place:>{len(str(len(results.ranking)))}} {results.ranking[place - 1].name}")


def _close_calls(results: Ranking) -> str:
    calls = []
    places = enumerate(results.ranking, 1)
    for close, run in groupby(places, key=lambda each: each[1].too_close_to_next):
        pairs = [place for place, _ in run if close]
        if len(pairs) > PAIRS_LISTED:
            calls.append(f"all neighbours from {pairs[0]} to {pairs[-1] + 1}")
        else:
            calls += [f"{place} and {place + 1}" for place in pairs]
    if not calls:
        return "Each bot is clearly ahead of the next."
    return f"Too close to call: {', '.join(calls)}."


def _saving(results: Ranking) -> str:
    if (saved := results.games_saved) <= 0:
        return "Playing each deal from every seat saved no games that can be measured here."
    return (
        f"Playing each deal from every seat saved about {saved:,} games: "
        f"with a new deal for each, it takes {results.games + saved:,} to be as exact."
    )


def _grid(results: Ranking) -> Table:
    table = figures_table("Head to head", *map(str, range(1, len(results.ranking) + 1)))
    table.padding = (0, 0, 0, 0)
    for place, shares in enumerate(results.head_to_head, 1):
        cells = [
            Text("-", "dim") if share is None else Text(f"{share:4.0%}", "green" * (share > 0.5))
            for share in shares
        ]
        table.add_row(_numbered(results, place), *cells)
    return table


def _errors(results: Ranking, repeat: Callable[[int], str] | None) -> Iterator[RenderableType]:
    for each in results.ranking:
        if not each.error:
            continue
        games = f"{each.forfeits:,} game{'' if each.forfeits == 1 else 's'}"
        yield ""
        yield Text.assemble((each.name, "bold"), f" forfeited {games}.")
        lines = [f"First in game {each.error.game}. {each.error.message}"]
        if each.withdrawn:
            lines += ["It failed in all of its opening games, and wasn't asked again."]
        yield Padding(Text("\n".join(lines)), (0, 0, 0, 2), expand=False)
        if repeat:  # On one line however long, so that it can be pasted.
            yield Text(f"  {repeat(each.error.game)}", "cyan", no_wrap=True, overflow="ignore")
