"""Why a command fails, and the exit code that says so."""

from __future__ import annotations

from tresgatos.errors import Refusal

#: Exit codes.
BROKEN_RULES, BAD_USAGE = 1, 2


class Problem(Refusal):
    """A command can't do as it was asked."""

    topic = "terminal.problem"
    #: The seconds that a server has asked us to wait before we try again.
    retry_after: float | None = None


class LateProblem(Problem):
    """A command has printed its answer, and can't do the rest."""
