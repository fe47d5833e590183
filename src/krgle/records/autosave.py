"""Keeps one game's file up to date without ever costing anyone a turn."""

import uuid
from contextlib import AbstractContextManager, ExitStack, suppress
from datetime import datetime
from functools import cached_property
from pathlib import Path
from threading import RLock, Timer

from krgle.records.files import games_folder, read_file, replace_file, where_supported
from krgle.records.reader import read_record
from krgle.records.record import SUFFIX, Record, RecordError
from krgle.records.saved import SavedGame
from krgle.records.writer import write_record

RETRY_SECONDS = 1.0
_LOCK_WAIT_SECONDS = 2


class Autosave:
    """A file is rewritten only while it holds exactly what this game last saw there.

    If another running copy has played on in it, this game moves to a file of its own. A save that
    fails is tried again, on a thread.
    """

    def __init__(self, resumed: SavedGame | None = None) -> None:
        self.error: OSError | None = None
        """Why `unsaved` is not on disk."""
        self.path = resumed.path if resumed else None
        self._folder = games_folder()
        self._on_file = self._latest = resumed.text if resumed else ""
        self._set_aside: list[str] = []
        self._busy = RLock()
        self._retry: Timer | None = None

    @property
    def has_game(self) -> bool:
        """Whether the game is among the saved games, or is waiting to be."""
        return bool(self._latest)

    @property
    def unsaved(self) -> list[str]:
        """The records that would be lost if the program ended now."""
        return [*self._set_aside, self._latest] if self.error else []

    def save(self, record: Record) -> None:
        with self._busy:
            self._latest = write_record(record)
            self._flush()

    def amend(self, record: Record) -> None:
        """Saves a detail that is not worth a new file, such as the time used."""
        with self._busy:
            if self._latest and (self.error or not self.is_taken_over()):
                self.save(record)

    def delete(self) -> None:
        """Removes this game's file, as if it had never been saved."""
        with self._busy:
            if self.path and self._is_on_file():
                with suppress(OSError):
                    self.path.unlink()
            self.path, self._latest, self.error = None, "", None

    def set_aside(self, record: Record) -> None:
        """Keeps this as a game of its own, at the next save and before anything is overwritten."""
        with self._busy:
            self._set_aside.append(write_record(record))

    def make_sure(self) -> None:
        """Saves again if the last save failed, or the file has gone missing."""
        with self._busy:
            if self.error or not (self._is_on_file() or self.is_taken_over()):
                self._flush()

    def is_taken_over(self) -> bool:
        """Returns whether another running copy has gone on with the game in its file."""
        with suppress(RecordError):
            if self.path and not self._is_on_file():
                return bool(read_record(read_file(self.path)))
        return False

    def _is_on_file(self) -> bool:
        with suppress(RecordError):
            return self.path is not None and read_file(self.path) == self._on_file
        return False

    @cached_property
    def _lock(self) -> AbstractContextManager[object]:
        # Imported late, as it would be a sixth of a launch.
        from filelock import FileLock

        return FileLock(self._folder.with_suffix(".lock"), timeout=_LOCK_WAIT_SECONDS)

    def _flush(self) -> None:
        with self._busy:
            if self._retry:
                self._retry.cancel()
            if not self._latest:
                return
            try:
                self._folder.mkdir(parents=True, exist_ok=True)
                with ExitStack() as held:
                    with where_supported():
                        held.enter_context(self._lock)
                    self._write()
                self.error = None
            except OSError as error:
                self.error = error
                self._retry = Timer(RETRY_SECONDS, self._flush)
                self._retry.daemon = True
                self._retry.start()

    def _write(self) -> None:
        while self._set_aside:
            replace_file(self._new_path(), self._set_aside[0])
            del self._set_aside[0]
        path = self.path if self.path and self._is_on_file() else self._new_path()
        replace_file(path, self._latest)
        self.path, self._on_file = path, self._latest

    def _new_path(self) -> Path:
        return self._folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{uuid.uuid4().hex[:8]}{SUFFIX}"
