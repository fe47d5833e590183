"""Keeps one game's file up to date without ever costing anyone a turn."""

import os
import time
import uuid
from contextlib import AbstractContextManager, suppress
from datetime import datetime
from functools import cached_property
from pathlib import Path
from threading import RLock, Timer

from krgle.records.files import games_folder, read_file, replace_file
from krgle.records.reader import read_record
from krgle.records.record import SUFFIX, Record, RecordError
from krgle.records.saved import SavedGame
from krgle.records.writer import RecordWriter, write_record

RETRY_SECONDS = 1.0
_LOCK_WAIT_SECONDS = 2
_COARSEST_FILE_CLOCK_SECONDS = 2


class Autosave:
    """A file is rewritten only while it holds exactly what this game last saw there.

    If another running copy has played on in it, this game moves to a file of its own. So does a
    game that goes on after its ending was saved. A save that fails is tried again, on a thread.
    """

    def __init__(self, resumed: SavedGame | None = None) -> None:
        self.error: OSError | None = None
        """Why `unsaved` is not on disk."""
        self._writer = RecordWriter()
        self._folder = games_folder()
        self._path = resumed.path if resumed else None
        self._on_file = self._latest = resumed.text if resumed else ""
        self._has_ended = False
        self._keeps_date = False
        """A note on a finished game must not make it the latest: results are counted in order."""
        self._endings: dict[str, Path] = {}
        self._set_aside: list[str] = []
        self._busy = RLock()
        self._retry: Timer | None = None

    @property
    def has_game(self) -> bool:
        return bool(self._latest)

    @property
    def unsaved(self) -> list[str]:
        """The records that would be lost if the program ended now."""
        return [*self._set_aside, self._latest] if self.error else []

    def save(self, record: Record) -> None:
        """A game that has never had a turn gets no file."""
        if record.line or self._latest:
            self._keeps_date = False
            self._save(record)

    def amend(self, record: Record) -> None:
        """Saves a change that is no turn. Even a finished game keeps its file."""
        with self._busy:
            if path := self._endings.pop(self._latest, None):
                self._path, self._on_file = path, self._latest
            self._keeps_date = record.game.outcome is not None
            self._save(record)

    def delete(self) -> None:
        """Removes this game's file, as if it had never been saved."""
        with self._busy:
            path = self._endings.pop(self._latest, self._path)
            if path:
                with suppress(OSError):
                    path.unlink()
            self._path, self._latest, self.error = None, "", None

    def set_aside(self, record: Record) -> None:
        """Keeps this as a game of its own, at the next save and before anything is overwritten."""
        with self._busy:
            self._set_aside.append(write_record(record))

    def make_sure(self, record: Record) -> bool:
        """Returns whether the game is on disk, after saving it again if it has gone missing."""
        with self._busy:
            if self._latest and (self.error or not self._is_on_file(record)):
                self._flush()
            return bool(self._latest) and not self.error

    def _save(self, record: Record) -> None:
        with self._busy:
            self._latest = self._writer.write(record)
            self._has_ended = record.game.outcome is not None
            self._flush()

    def _is_on_file(self, record: Record) -> bool:
        """Returns whether the file holds this game, even if another copy has played on in it."""
        if self._has_ended or not self._path:
            return _holds(self._endings.get(self._latest), self._latest)
        with suppress(RecordError):
            text, line = read_file(self._path), record.line
            return text == self._latest or read_record(text).line[: len(line)] == line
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
                with self._lock:
                    self._write_set_aside()
                    self._write_latest()
                self.error = None
            except OSError as error:
                self.error = error
                self._retry = Timer(RETRY_SECONDS, self._flush)
                self._retry.daemon = True
                self._retry.start()

    def _write_set_aside(self) -> None:
        while self._set_aside:
            text = self._set_aside[0]
            if not _holds(self._endings.get(text), text):
                path = self._new_path()
                replace_file(path, text)
                # The game in play must stay the latest, which is the one that resumes.
                earlier = time.time() - _COARSEST_FILE_CLOCK_SECONDS
                with suppress(OSError):
                    os.utime(path, (earlier, earlier))
            del self._set_aside[0]

    def _write_latest(self) -> None:
        text = self._latest
        if not _holds(self._path, self._on_file):
            self._path = None
        # Undo and redo lead back to an ending that is already on file.
        if _holds(self._endings.get(text), text):
            if self._path:
                self._path.unlink()
            self._path = None
            return
        path = self._path or self._new_path()
        earlier = path.stat() if self._path and self._keeps_date else None
        replace_file(path, text)
        if earlier:
            with suppress(OSError):
                os.utime(path, ns=(earlier.st_atime_ns, earlier.st_mtime_ns))
        self._path, self._on_file = path, text
        if self._has_ended:
            self._endings[text], self._path = path, None

    def _new_path(self) -> Path:
        return self._folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{uuid.uuid4().hex[:8]}{SUFFIX}"


def _holds(path: Path | None, text: str) -> bool:
    with suppress(RecordError):
        return path is not None and read_file(path) == text
    return False
