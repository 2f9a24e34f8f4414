"""The round at this keyboard, kept so that leaving never loses it."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from tresgatos.record import Record
from tresgatos.table import Table
from tresgatos.terminal import saves
from tresgatos.terminal.options import Problem


class Keeper:
    """Holds a match's latest round and *seed*, and writes them to *file* if there is one."""

    def __init__(self, file: Path | None, seed: str | None) -> None:
        self._file = file
        self._seed = seed
        self._latest: tuple[Record, saves.Match] | None = None
        #: Whether the file lacks the latest move.
        self.behind = False

    @property
    def empty(self) -> bool:
        return self._latest is None

    def keep(self, table: Table) -> None:
        """Take the table's round. It is held even if the file fails, which raises ``Problem``."""
        if table.game is None:
            return
        seated = [table.at(seat) for seat in range(table.players)]
        wins = [person.wins - (person.seat in table.game.winners) for person in seated]
        match = saves.Match([p.bot for p in seated], wins, table.to, table.round, self._seed)
        self.behind = self._file is not None
        self._latest = table.record(), match
        try:
            self._catch_up()
        except OSError as error:
            raise Problem("cannot-save", file=str(self._file), cause=error.strerror) from None

    def file_to_resume(self) -> Path:
        """A file that holds the round: the user's own if it can, or else a new save."""
        assert self._latest is not None
        with suppress(OSError):
            self._catch_up()
        if self._file and not self.behind:
            return self._file
        return self._write(saves.new_save(self._latest[0].game))

    def file_to_review(self) -> Path:
        if self._file and not self.behind:
            return self._file
        return self._write(saves.last_round())

    def _catch_up(self) -> None:
        if self._file and self.behind:
            self._write(self._file)
            self.behind = False

    def _write(self, file: Path) -> Path:
        assert self._latest is not None
        saves.save(file, *self._latest)
        return file
