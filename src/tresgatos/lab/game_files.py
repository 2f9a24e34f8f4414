"""The games themselves, as rows of a CSV file and as records."""

from __future__ import annotations

import csv
import json
from collections.abc import Iterable
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import IO, Any, NamedTuple, Self

from tresgatos.engine import Game
from tresgatos.errors import quoted
from tresgatos.lab.errors import LabError
from tresgatos.record import MAX_NAME


class PlayedGame(NamedTuple):
    file_name: str
    row: dict[str, str | int]
    record: str | None


class Keep(NamedTuple):
    """What the workers send back of each game, beside the counts."""

    rows: bool = False
    records: bool = False

    def of(
        self,
        game: Game,
        moves: int,
        names: list[str],
        labels: dict[str, str | int],
        forfeits: dict[int, str] | None = None,
    ) -> list[PlayedGame]:
        """*game* if it is to be kept. *labels* are its first columns, and *forfeits* by seat."""
        if not (self.rows or self.records):
            return []
        row = labels | {"moves": moves, "finished": int(game.over)}
        for seat, name in enumerate(names):
            row[f"bot_{seat}"] = name
            row[f"won_{seat}"] = int(seat in game.winners and seat not in (forfeits or ()))
            if forfeits is not None:
                row[f"forfeit_{seat}"] = forfeits.get(seat, "")
        record = None
        if self.records:
            data = game.record().to_dict() | {"players": [name[-MAX_NAME:] for name in names]}
            if forfeits:
                data["forfeits"] = [forfeits.get(seat) for seat in range(game.players)]
            record = json.dumps(data, indent=1, ensure_ascii=False)
        side = f"-{labels['house_rule']}" if "house_rule" in labels else ""
        return [PlayedGame(f"game-{labels['game']:07}{side}.json", row, record)]


class GameFiles:
    """Writes games as they come. No file is touched before the first, so a refusal loses none."""

    def __init__(
        self, table: str | PathLike[str] | None, records: str | PathLike[str] | None
    ) -> None:
        self._table = None if table is None else Path(table).expanduser()
        self._records = None if records is None else Path(records).expanduser()
        if self._table and (self._table.is_dir() or not self._table.parent.is_dir()):
            raise LabError("csv-place", value=quoted(str(table)))
        if self._records and self._records.exists() and not self._records.is_dir():
            raise LabError("records-place", value=quoted(str(records)))
        self.keep = Keep(table is not None, records is not None)
        self._stack = ExitStack()
        self._file: IO[str] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def write(self, games: list[PlayedGame]) -> None:
        try:
            if self._table and games:
                self._write_rows(self._table, [game.row for game in games])
        except OSError as error:
            raise _unwritable(self._table, error) from error
        try:
            if self._records and games:
                self._records.mkdir(parents=True, exist_ok=True)
                for name, _, record in games:
                    (self._records / name).write_text(f"{record}\n", encoding="utf-8")
        except OSError as error:
            raise _unwritable(self._records, error) from error

    def _write_rows(self, path: Path, rows: list[dict[str, str | int]]) -> None:
        lines: list[Iterable[Any]] = [map(_as_text, row.values()) for row in rows]
        if self._file is None:
            # Excel reads UTF-8 only after a byte order mark.
            self._file = self._stack.enter_context(path.open("w", encoding="utf-8-sig", newline=""))
            csv.writer(self._file).writerow(rows[0])
        csv.writer(self._file, quoting=csv.QUOTE_NONNUMERIC).writerows(lines)
        self._file.flush()


def _unwritable(path: Path | None, error: OSError) -> LabError:
    return LabError("unwritable", file=str(path), cause=error.strerror or str(error))


def _as_text(cell: str | int) -> str | int:
    """A spreadsheet would run a name that starts like a formula, even in quotes."""
    if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠")):
        return f"'{cell}"
    return cell
