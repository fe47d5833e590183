"""Keeps one game's file up to date without ever costing anyone a turn."""

import uuid
from contextlib import AbstractContextManager, ExitStack, suppress
from datetime import datetime
from functools import cached_property
from pathlib import Path
from threading import RLock, Timer

from krgle.records.files import games_folder, is_read_only, read_file, replace_file, where_supported
from krgle.records.reader import read_record
from krgle.records.record import SUFFIX, Record, RecordError
from krgle.records.saved import SavedGame
from krgle.records.writer import differ_only_in_details, write_record

RETRY_SECONDS = 1.0
_LOCK_WAIT_SECONDS = 2


class Autosave:
    """A file is rewritten only while it holds what this game last saw there.

    If another running copy has played on in it, or it is read-only, this game moves to a file of
    its own. A save that fails is tried again, on a thread.
    """

    def __init__(self, resumed: SavedGame | None = None) -> None:
        self.error: OSError | None = None
        """Why `unsaved` is not on disk."""
        self.path = resumed.path if resumed else None
        self._folder = games_folder()
        self._on_file = self._latest = resumed.text if resumed else ""
        self._awaited: list[Autosave] = []
        self._busy = RLock()
        self._retry: Timer | None = None

    @property
    def has_game(self) -> bool:
        """Whether the game is among the saved games, or is waiting to be."""
        return bool(self._latest)

    @property
    def unsaved(self) -> list[str]:
        """The records that would be lost if the program ended now."""
        awaited = [text for other in self._awaited for text in other.unsaved]
        return [*awaited, self._latest] if self.error else []

    def save(self, record: Record) -> None:
        with self._busy:
            self._latest = write_record(record)
            self._flush()

    def amend(self, record: Record) -> None:
        """Saves a detail that is not worth a new file, such as the time used."""
        with self._busy:
            is_kept = self.is_taken_over() or (self.path and is_read_only(self.path))
            if self._latest and (self.error or not is_kept):
                self.save(record)

    def delete(self) -> None:
        """Removes this game's file, as if it had never been saved."""
        with self._busy:
            if path := self._own_path():
                with suppress(OSError):
                    path.unlink()
            self.path, self._latest, self.error = None, "", None

    def wait_for(self, other: "Autosave") -> None:
        """Writes nothing more until the other game is on disk, and keeps trying to put it there."""
        with self._busy:
            self._awaited.append(other)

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
            if self.path:
                return differ_only_in_details(read_file(self.path), self._on_file)
        return False

    def _own_path(self) -> Path | None:
        """Returns the game's file, if nothing would be lost by replacing it."""
        is_own = self.path and self._is_on_file() and not is_read_only(self.path)
        return self.path if is_own else None

    @cached_property
    def _lock(self) -> AbstractContextManager[object]:
        # Imported late, as it would be a sixth of a launch.
        from filelock import FileLock

        # A soft lock is a file that a killed copy would leave in everybody's way.
        path = self._folder.with_suffix(".lock")
        return FileLock(path, timeout=_LOCK_WAIT_SECONDS, fallback_to_soft=False)

    def _flush(self) -> None:
        with self._busy:
            if self._retry:
                self._retry.cancel()
            if not self._latest:
                return
            try:
                self._write_awaited()
                self._write()
                self.error = None
            except OSError as error:
                self.error = error
                self._retry = Timer(RETRY_SECONDS, self._flush)
                self._retry.daemon = True
                self._retry.start()

    def _write_awaited(self) -> None:
        for other in self._awaited:
            other.make_sure()
            if other.error:
                raise other.error
        self._awaited = []

    def _write(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as held:
            with where_supported():
                held.enter_context(self._lock)
            path = self._own_path() or self._new_path()
            replace_file(path, self._latest)
        self.path, self._on_file = path, self._latest

    def _new_path(self) -> Path:
        return self._folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{uuid.uuid4().hex[:8]}{SUFFIX}"
