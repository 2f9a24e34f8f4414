"""What a house rule changes, as one picture."""

from __future__ import annotations

from itertools import accumulate
from os import PathLike

from tresgatos.lab.comparison import Differences
from tresgatos.lab.errors import extra
from tresgatos.lab.plot import FAINT, GINGER, INK, PAPER, TEAL, percent, titled_figure

with extra("plot"):
    from matplotlib.axes import Axes


def plot(results: Differences, file: str | PathLike[str]) -> None:
    with titled_figure(file, results.title, results.subtitle, 4.8) as figure:
        lengths, seats = figure.subplots(1, 2)
        _lengths(lengths, results)
        _seats(seats, results)


def _lengths(axes: Axes, results: Differences) -> None:
    sides = {"Without": (results.without, FAINT), "With the rule": (results.with_rule, TEAL)}
    for name, (side, color) in sides.items():
        counts = side.lengths.counts
        ended = [games / side.games for games in accumulate(counts.values())]
        label = f"{name}: {side.lengths.mean:,.1f} moves on average"
        axes.step([0, *counts], [0, *ended], where="post", color=color, linewidth=2, label=label)
    low, high = results.length.interval
    most = max(side.lengths.percentile(99) for side, _ in sides.values())
    axes.set(xlim=(0, 1.05 * most + 1), ylim=(0, 1.02), xlabel="Moves", ylabel="Games over by then")
    axes.set_title(f"Length: {results.length.change:+,.1f} moves ({low:+,.1f} to {high:+,.1f})")
    axes.yaxis.set_major_formatter(percent)
    axes.grid(axis="y")
    axes.legend(loc="lower right", facecolor=PAPER, edgecolor="none", framealpha=1)


def _seats(axes: Axes, results: Differences) -> None:
    axes.axvline(0, color=INK, linewidth=1, linestyle=(0, (2, 3)))
    for row, seat in enumerate(results.seats):
        color, band = GINGER if seat.clear else FAINT, [100 * end for end in seat.interval]
        axes.plot(band, (row, row), color=color, linewidth=7, alpha=0.35, solid_capstyle="butt")
        axes.plot(100 * seat.change, row, "o", color=color, markersize=7)
        axes.annotate(
            f"{seat.without:.1%} → {seat.with_rule:.1%}",
            (100 * seat.change, row),
            xytext=(0, 9),
            textcoords="offset points",
            ha="center",
            bbox={"facecolor": PAPER, "edgecolor": "none", "pad": 1},
        )
    reach = 135 * max(abs(end) for seat in results.seats for end in seat.interval)
    axes.set_yticks(range(len(results.seats)), [seat.name for seat in results.seats])
    axes.set(xlim=(-reach, reach), ylim=(len(results.seats) - 0.5, -0.7))
    axes.xaxis.set_major_formatter(lambda points, _: f"{points:+g}" if points else "0")
    axes.set_title("Share of wins by seat, in playing order")
    axes.set_xlabel("Change in percentage points. Band: 95% interval.")
