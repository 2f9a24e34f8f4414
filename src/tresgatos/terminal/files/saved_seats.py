"""The seats that this user holds at servers, so that the same command returns to one."""

from __future__ import annotations

import json
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

from tresgatos.storage.folder import data_folder
from tresgatos.terminal.files import saves


class SavedSeat:
    """The remembered seat at the table of *link* that has this *name* or *token*, or a new one.

    A seat is locked while a terminal sits in it, so a second terminal gets a seat of its own unless
    it may *share*. If the data folder can't be written, the seat works but isn't remembered. A seat
    kept under one of the table's *former* links moves to *link*.
    """

    def __init__(
        self,
        link: str,
        name: str | None,
        token: str | None = None,
        former: Iterable[str] = (),
        share: bool = False,
    ) -> None:
        self.link, self.name, self.token = link, name, token
        self._file: Path | None = None
        self._locks = ExitStack()
        folder = data_folder() / "seats"

        def return_at(link: str) -> bool:
            files = sorted(folder.glob(f"{_key(link)}-*.json"))
            return any(self._return_to(file, shared) for shared in (False, share) for file in files)

        with suppress(OSError):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not return_at(link):
                old = self._file if any(map(return_at, former)) else None
                files = (folder / f"{_key(link)}-{number}.json" for number in count(1))
                new = next(file for file in files if not file.exists() and self._lock(file))
                if old:
                    old.replace(new)

    def remember(self, name: str | None, token: str) -> None:
        self.name, self.token = name, token
        if self._file:
            with suppress(OSError):
                saves.write_whole(self._file, json.dumps({"name": name, "token": token}).encode())

    def forget(self) -> None:
        self.token = None
        if self._file:
            with suppress(OSError):
                self._file.unlink()

    def close(self) -> None:
        """Let another terminal have the seat."""
        self._locks.close()

    def _return_to(self, file: Path, shared: bool) -> bool:
        try:
            kept = json.loads(saves.read_file(file))
            name, token = kept["name"], str(kept["token"])
        except (OSError, ValueError, LookupError, TypeError):
            return False
        named = self.name is None or self.name.casefold() == str(name).casefold()
        if not (token == self.token if self.token else named) or not (shared or self._lock(file)):
            return False
        self.name, self.token, self._file = name, token, file
        return True

    def _lock(self, file: Path) -> bool:
        from filelock import FileLock, Timeout

        try:
            self._locks.enter_context(FileLock(file.with_suffix(".lock"), timeout=0))
        except Timeout:
            return False
        self._file = file
        return True


def _key(link: str) -> str:
    return sha256(link.encode()).hexdigest()[:16]
