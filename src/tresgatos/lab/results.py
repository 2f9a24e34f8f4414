"""What ``simulate`` returns."""

from __future__ import annotations

from os import PathLike

from tresgatos.lab.stats import Lengths, Score, Stats

# Pickles from the first release look for all three here.
__all__ = ["Lengths", "Results", "Score"]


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
