"""A tournament's ranking and its head-to-head grid as one picture."""

from __future__ import annotations

from math import nan
from os import PathLike

from tresgatos.lab.errors import extra
from tresgatos.lab.plot import FAINT, GINGER, GOLD, INK, PAPER, RULE, TEAL, percent, titled_figure
from tresgatos.lab.ranking import Ranking

with extra("plot"):
    from matplotlib.axes import Axes
    from matplotlib.colors import LinearSegmentedColormap

#: Past this many entries, a cell is too small for its figure.
LABELLED = 14


def plot(results: Ranking, file: str | PathLike[str]) -> None:
    entries = len(results.ranking)
    height = 2.3 + max(min(0.45 * entries, 6), 0.17 * entries)
    with titled_figure(file, results.title, results.subtitle, height) as figure:
        ranking, grid = figure.subplots(1, 2, sharey=True, width_ratios=(1, 1))
        _grid(grid, results)
        _ranking(ranking, results)


def _ranking(axes: Axes, results: Ranking) -> None:
    ranking = results.ranking
    size = 10 if len(ranking) <= LABELLED else 8
    most = max(each.interval[1] for each in ranking)
    for row, each in enumerate(ranking):
        color = GINGER if each.forfeits else TEAL
        axes.plot(
            each.interval,
            (row, row),
            color=color,
            linewidth=size * 0.7,
            alpha=0.35,
            solid_capstyle="butt",
        )
        axes.plot(each.win_rate, row, "o", color=color, markersize=size * 0.7, clip_on=False)
        if each.too_close_to_next:
            rates = (each.win_rate, ranking[row + 1].win_rate)
            axes.plot(rates, (row, row + 1), color=GOLD, linewidth=2, zorder=1, clip_on=False)
        forfeits = f", {each.forfeits:,} forfeited" if each.forfeits else ""
        on_the_left = bool(forfeits) and each.interval[0] > 0.55 * most
        axes.annotate(
            f"{each.win_rate:.1%}{forfeits}",
            (each.interval[not on_the_left], row),
            xytext=(-8 if on_the_left else 8, 0),
            textcoords="offset points",
            ha="right" if on_the_left else "left",
            va="center",
            size=size,
        )
    names = [each.name if len(each.name) <= 28 else f"…{each.name[-27:]}" for each in ranking]
    labels = [f"{name}  {place}" for place, name in enumerate(names, 1)]
    axes.set_yticks(range(len(ranking)), labels, size=size)
    axes.set_xticks([tick / 10 for tick in range(0, 11, 2 if most > 0.5 else 1)])
    axes.set(xlim=(0, 1.2 * most), ylim=(len(ranking) - 0.5, -0.5), title="Win rate")
    axes.xaxis.set_major_formatter(percent)
    axes.grid(axis="x")
    axes.tick_params(axis="y", pad=10)
    axes.set_xlabel("Band: 95% interval. Joined: too close to call.")


def _grid(axes: Axes, results: Ranking) -> None:
    shares = results.head_to_head
    entries = len(shares)
    edges = [place - 0.5 for place in range(entries + 1)]
    colors = LinearSegmentedColormap.from_list("shares", [GINGER, RULE, TEAL])
    cells = [[nan if share is None else share for share in row] for row in shares]
    gap = 2 if entries <= LABELLED else 0
    axes.pcolormesh(
        edges, edges, cells, cmap=colors, vmin=0, vmax=1, edgecolors=PAPER, linewidth=gap
    )
    if entries <= LABELLED:
        for row, line in enumerate(shares):
            for column, share in enumerate(line):
                text = "·" if share is None else f"{100 * share:.0f}"
                color = FAINT if share is None else PAPER if share > 0.85 else INK
                axes.text(column, row, text, ha="center", va="center", color=color, size=9.5)
    columns = range(0, entries, 1 if entries <= 20 else 5 * (entries // 60 + 1))
    axes.set_xticks(columns, [str(column + 1) for column in columns])
    axes.spines["bottom"].set_visible(False)
    axes.set(title="Head to head", xlabel="The row's share of wins against the column, in percent.")
