"""A simulation's results as a picture, in the colours of the deck."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from textwrap import shorten

from tresgatos.errors import quoted
from tresgatos.lab.errors import LabError, extra
from tresgatos.lab.stats import Lengths, Score, Stats

with extra("plot"):
    from matplotlib import style
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

PAPER, INK, FAINT, RULE = "#fffaf0", "#2a1c19", "#7d6548", "#efe1c6"
TEAL, GINGER, GOLD = "#23827c", "#dd7327", "#eab65a"
STYLE = {
    "figure.facecolor": PAPER,
    "axes.facecolor": PAPER,
    "axes.edgecolor": RULE,
    "axes.labelcolor": FAINT,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.titlesize": 11.5,
    "axes.titlepad": 10,
    "axes.axisbelow": True,
    "grid.color": RULE,
    "text.color": INK,
    "text.parse_math": False,  # A seed may hold a dollar sign.
    "xtick.color": FAINT,
    "xtick.major.size": 0,
    "ytick.color": INK,
    "ytick.major.size": 0,
}


def percent(share: float, tick: object = None) -> str:
    return f"{round(100 * share, 3):g}%"


def check_file(file: str | PathLike[str]) -> Path:
    """Where a plot will go. Worth asking before a long run, rather than after it."""
    path = Path(file).expanduser()
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise LabError("plot-format", value=quoted(path.name))
    if not path.parent.is_dir():
        raise LabError("plot-folder", value=quoted(str(path.parent)))
    return path


@contextmanager
def titled_figure(
    file: str | PathLike[str], title: str, subtitle: str, height: float
) -> Iterator[Figure]:
    """A headed figure to draw on, saved at the end. It needs no display."""
    path = check_file(file)
    with style.context(["default", STYLE]):
        figure = Figure(figsize=(11, height), dpi=130)
        area = (0.015, 0.01, 0.97, 0.99 - 0.95 / height)
        figure.set_layout_engine("constrained", rect=area, wspace=0.06, hspace=0.08)
        figure.text(0.02, 1 - 0.42 / height, shorten(title, 80), size=16, weight="bold")
        figure.text(0.02, 1 - 0.7 / height, shorten(subtitle, 140), color=FAINT)
        yield figure
        figure.savefig(path)


def plot(results: Stats, file: str | PathLike[str]) -> None:
    bars = 0.9 + 0.36 * len(results.bots)
    with titled_figure(file, results.title, results.subtitle, bars + 3.8) as figure:
        axes = figure.subplot_mosaic("bs;ll", height_ratios=(bars - 0.6, 2))
        _win_rates(axes["b"], "Wins by bot", results.bots, TEAL)
        _win_rates(axes["s"], "Wins by seat, in playing order", results.seats, GINGER)
        _lengths(axes["l"], results.lengths)


def _win_rates(axes: Axes, title: str, scores: list[Score], color: str) -> None:
    rows = range(len(scores))
    even = sum(score.win_rate for score in scores) / len(scores)
    axes.barh(rows, [score.win_rate for score in scores], height=0.62, color=color)
    axes.axvline(even, color=INK, linewidth=1, linestyle=(0, (2, 3)))
    for row, score in enumerate(scores):
        axes.plot(score.interval, (row, row), color=INK, linewidth=1.2, marker="|", markersize=7)
        axes.annotate(
            f"{score.win_rate:.1%}",
            (score.interval[1], row),
            xytext=(7, 0),
            textcoords="offset points",
            va="center",
            bbox={"facecolor": PAPER, "edgecolor": "none", "pad": 1},
        )
    axes.set_yticks(rows, [score.name[-28:] for score in scores])
    axes.invert_yaxis()
    axes.set_xlim(0, 1.2 * max(score.interval[1] for score in scores))
    ticks = MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(*axes.get_xlim())
    axes.set_xticks([tick for tick in ticks[:-1] if tick <= 1])
    axes.xaxis.set_major_formatter(percent)
    axes.set(title=title, xlabel="Whiskers: 95% interval. Dotted: an even share.")


def _lengths(axes: Axes, lengths: Lengths) -> None:
    # The longest games share the last bar, or one of them would squash all the rest.
    least, most, median = (lengths.percentile(mark) for mark in (0, 99, 50))
    # A turn is often two moves, so bars of an odd width would come out as a comb.
    width = 1 if most - least < 12 else 2 * ((most - least) // 120 + 1)
    games = sum(lengths.counts.values())
    starts = range(least, most + 1, width)
    shares = [0.0] * len(starts)
    for moves, count in lengths.counts.items():
        shares[(min(moves, most) - least) // width] += count / games
    middles = [start + (width - 1) / 2 for start in starts]
    axes.bar(middles, shares, width=0.88 * width, color=GOLD)
    axes.axvline(median, color=INK, linewidth=1.2)
    axes.annotate(
        f"median {median:,}",
        (median, 1),
        xycoords=("data", "axes fraction"),
        xytext=(6, -10),
        textcoords="offset points",
    )
    axes.set_xlim(0, most + 2 * width)
    axes.margins(y=0.15)
    axes.grid(axis="y")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(percent)
    longest = lengths.percentile(100)
    tail = f" (the last bar holds all games up to {longest:,})" if longest > most else ""
    axes.set(title="Length of a game", xlabel=f"Moves{tail}", ylabel="Share of games")
