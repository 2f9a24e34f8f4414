"""The round at this keyboard, kept so that neither leaving nor a crash loses it."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

import typer

from tresgatos.record import Record
from tresgatos.table import Table
from tresgatos.terminal.console.command_line import command
from tresgatos.terminal.console.screen import Screen
from tresgatos.terminal.errors import BAD_USAGE, Problem
from tresgatos.terminal.files import saves


class Autosave:
    """Holds a match's latest round and *seed*, and writes them after every move.

    Without a *file* they go to a spare one in the saves folder, until the match ends.
    """

    def __init__(self, file: Path | None, seed: str | None, resumed: Path | None = None) -> None:
        self._file = file
        self._seed = seed
        self._spare: Path | None = None
        #: The file with the latest position of this match that reached a disk.
        self._last_good = resumed
        self._latest: tuple[Record, saves.MatchProgress] | None = None
        #: Whether the file lacks the latest move.
        self.behind = False
        #: What ``--bot`` must name again, since a saved game never names code to run.
        self.own_bot: str | None = None

    @property
    def empty(self) -> bool:
        return self._latest is None

    def keep(self, table: Table) -> None:
        """Take the table's round. It is held even if the file fails, which raises ``Problem``."""
        if table.round is None or table.game is None:
            if table.round_number - table.earlier_rounds <= 1:  # A new match has nothing to keep.
                self._latest = None
            return
        seated = [table.at(seat) for seat in range(table.players)]
        wins = [person.wins - (person.seat in table.game.winners) for person in seated]
        match = saves.MatchProgress(
            [p.bot for p in seated],
            wins,
            table.to,
            table.round_number,
            self._seed,
            table.earlier_rounds,
        )
        self.behind = self._file is not None
        self._latest = table.round.record(), match
        if self._file:
            self._catch_up()
        elif table.champions():
            self._drop_spare()
        elif table.host:  # Bots alone lose nothing in a crash.
            self._write_spare()

    def file_to_resume(self) -> Path:
        """A file that holds the round: the user's own if it can, or else a spare one.

        Raises ``Problem`` if neither can be written.
        """
        failure = None
        try:
            self._catch_up()
        except Problem as problem:
            failure = problem
        if self._file and not failure:
            return self._file
        try:
            return self._write_spare()
        except Problem as problem:
            raise failure or problem from None

    def save_now(self) -> Path | None:
        """Save, if anything has been dealt. A game that had no file keeps the one that it gets."""
        if self.empty:
            return None
        file = self.file_to_resume()
        if self._file is None:
            self._file, self._spare = file, None
        return file

    def save_on_leaving(self, screen: Screen) -> None:
        """Save, and say how to resume. If that fails, say what there is to resume instead."""
        say = screen.translator.say
        try:
            file = self.file_to_resume()
        except Problem as problem:
            lines = [say("terminal.left.not-saved", **problem.phrase.values)]
            if self._last_good:
                lines += [say("terminal.left.last-save"), self._resume_command(self._last_good)]
            screen.complain(*lines)
            raise typer.Exit(BAD_USAGE) from None
        screen.farewell(say("terminal.left.saved"), self._resume_command(file))

    def file_to_review(self) -> Path:
        if self._file and not self.behind:
            return self._file
        return self._write(saves.last_round())

    def _resume_command(self, file: Path) -> str:
        # A file in the saves folder is kept up to date anyway, and one that was only read stays so.
        ours = file in (self._file, self._spare) and saves.saves_folder() not in file.parents
        bot = ("--bot", self.own_bot) if self.own_bot else ()
        return command("play", "--resume", file, *(("--save", file) if ours else ()), *bot)

    def _catch_up(self) -> None:
        if self._file and self.behind:
            try:
                self._last_good = self._write(self._file)
            except OSError as error:
                raise saves.cannot_save(self._file, error) from None
            self.behind = False

    def _drop_spare(self) -> None:
        if self._spare:
            with suppress(OSError):
                self._spare.unlink()
            self._spare = self._last_good = None

    def _write_spare(self) -> Path:
        assert self._latest is not None
        with suppress(OSError):
            if self._spare:
                self._last_good = self._write(self._spare)
                return self._spare
        content = saves.content_of(*self._latest)
        self._last_good = self._spare = saves.new_save(self._latest[0].game, content)
        return self._spare

    def _write(self, file: Path) -> Path:
        assert self._latest is not None
        saves.save(file, *self._latest)
        return file
