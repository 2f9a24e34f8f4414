"""What ``simulate``, ``compare`` and ``tournament`` return."""

from __future__ import annotations

from os import PathLike

from tresgatos.lab.comparison import Differences
from tresgatos.lab.ranking import Ranking
from tresgatos.lab.stats import Lengths, Score, Stats

# Pickles from the first release look for Lengths and Score here too.
__all__ = ["Comparison", "Lengths", "Results", "Score", "TournamentResults"]


class Results(Stats):
    """The figures of a simulation. ``print`` shows them as tables.

    A shared win counts in full for each winner, and an unfinished game for nobody.
    """

    def plot(self, file: str | PathLike[str]) -> None:
        """Save the figures as a PNG, SVG or PDF picture. This needs the ``plot`` extra."""
        from tresgatos.lab.plot import plot

        plot(self, file)

    def __str__(self) -> str:
        from tresgatos.lab.report import as_text  # Workers start sooner without Rich.

        return as_text(self)

    def __repr__(self) -> str:
        return f"<Results of {self.title}: {self.subtitle}>"


class Comparison(Differences):
    """What a house rule changes. ``print`` shows it as a table."""

    def plot(self, file: str | PathLike[str]) -> None:
        """Save the differences as a PNG, SVG or PDF picture. This needs the ``plot`` extra."""
        from tresgatos.lab.plot_comparison import plot

        plot(self, file)

    def __str__(self) -> str:
        from tresgatos.lab.report import as_text

        return as_text(self)

    def __repr__(self) -> str:
        return f"<Comparison of {self.title}: {self.subtitle}>"


class TournamentResults(Ranking):
    """The ranking of a tournament. ``print`` shows it as tables."""

    def plot(self, file: str | PathLike[str]) -> None:
        """Save the ranking and the grid as a PNG, SVG or PDF. This needs the ``plot`` extra."""
        from tresgatos.lab.plot_ranking import plot

        plot(self, file)

    def __str__(self) -> str:
        from tresgatos.lab.report import as_text

        return as_text(self)

    def __repr__(self) -> str:
        return f"<TournamentResults of {self.title}: {self.subtitle}>"
