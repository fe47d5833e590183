"""Keeps one game's file up to date without ever costing anyone a turn."""

import uuid
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from filelock import FileLock

from krgle.records.files import read_file, replace_file
from krgle.records.record import SUFFIX, Record, RecordError
from krgle.records.saved import SavedGame, games_folder
from krgle.records.writer import RecordWriter

_LOCK_WAIT_SECONDS = 2


class Autosave:
    """A file is rewritten only while it holds exactly what this game last saw there.

    If another running copy has played on in it, this game moves to a file of its own. So does a
    game that goes on after its ending was saved. A file that carries someone's notes is copied
    aside before it is first rewritten.
    """

    def __init__(self, resumed: SavedGame | None = None) -> None:
        self._writer = RecordWriter()
        self._folder = games_folder()
        self._lock = FileLock(self._folder.with_suffix(".lock"), timeout=_LOCK_WAIT_SECONDS)
        self._path = resumed.path if resumed else None
        self._text = resumed.text if resumed else ""
        self._annotated = bool(resumed and resumed.record.annotated)
        self._finished: dict[str, Path] = {}

    @property
    def has_file(self) -> bool:
        return self._path is not None

    def save(self, record: Record) -> None:
        """Raises `OSError` if the disk refuses; a later save makes up for it."""
        text = self._writer.write(record)
        self._folder.mkdir(parents=True, exist_ok=True)
        with self._lock:
            if not _holds(self._path, self._text):
                self._path = None
            if self._path and self._annotated:
                replace_file(_new_path().with_suffix(".orig"), self._text)
            self._annotated = False
            # Undo and redo lead back to an ending that is already on file.
            if not record.game.turns or _holds(self._finished.get(text), text):
                if self._path:
                    self._path.unlink()
                self._path = None
                return
            path = self._path or _new_path()
            replace_file(path, text)
        self._path, self._text = path, text
        if record.game.outcome:
            self._finished[text], self._path = path, None


def _holds(path: Path | None, text: str) -> bool:
    with suppress(RecordError):
        return path is not None and read_file(path) == text
    return False


def _new_path() -> Path:
    return games_folder() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{uuid.uuid4().hex[:8]}{SUFFIX}"
