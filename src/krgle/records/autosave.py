"""Keeps one game's file up to date without ever costing anyone a turn."""

import uuid
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from threading import RLock, Timer

from krgle.records.files import games_folder, is_read_only, read_file, replace_file, where_supported
from krgle.records.head import read_head
from krgle.records.played_at import time_stamp
from krgle.records.reader import read_record
from krgle.records.record import SUFFIX, Record, RecordError
from krgle.records.saved import SavedGame, readable_files
from krgle.records.writer import differ_only_in_details, write_record

RETRY_SECONDS = 1.0
_LOCK_WAIT_SECONDS = 2


class Autosave:
    """A file is rewritten only while it holds what this game last saw there.

    If it is read-only, the game moves to a new file. If the game has gone on in another window,
    this one moves to a new file as practice. A save that fails is tried again, on a thread.
    """

    def __init__(self, resumed: SavedGame | None = None) -> None:
        self.error: OSError | None = None
        """Why `unsaved` is not on disk."""
        self.path = resumed.path if resumed else None
        self.is_behind = False
        """The game has gone on in another window, so what is saved from here is practice."""
        self._folder = games_folder()
        self._seen_at = time_stamp()
        """When the file was opened, or last written from here."""
        self._text_on_disk = self._text_to_save = resumed.text if resumed else ""
        self._awaited: list[Autosave] = []
        self._busy = RLock()
        self._retry: Timer | None = None

    @property
    def has_game(self) -> bool:
        """Whether the game is among the saved games, or is waiting to be."""
        return bool(self._text_to_save)

    @property
    def name(self) -> str:
        """That of the file which holds the game as it stands, or else an empty string."""
        return self.path.name if self.path and not self.error else ""

    @property
    def unsaved(self) -> list[str]:
        """The records that would be lost if the program ended now."""
        awaited = [text for other in self._awaited for text in other.unsaved]
        return [*awaited, self._text_to_save] if self.error else []

    def save(self, record: Record) -> None:
        with self._busy:
            self._text_to_save = _as_practice(record) if self.is_behind else write_record(record)
            self._flush()

    def amend(self, record: Record) -> None:
        """Saves a detail that is not worth a new file, such as the time used."""
        with self._busy:
            is_read_only_file = self.path is not None and is_read_only(self.path)
            needs_new_file = is_read_only_file or self._other_version() is not None
            if self._text_to_save and (self.error or not needs_new_file):
                self.save(record)

    def take_in_remarks(self, record: Record) -> None:
        """Gives the record any comments or names changed in its file, if nothing else was."""
        with self._busy:
            changed = None if self.error else self._other_version()
            if not changed:
                return
            merged = replace(record)
            merged.take_remarks_from(changed.record)
            if differ_only_in_details(write_record(merged), write_record(changed.record)):
                record.take_remarks_from(changed.record)
                self._text_on_disk = self._text_to_save = changed.text

    def delete(self) -> None:
        """Removes this game's file, as if it had never been saved."""
        with self._busy:
            if path := self._path_to_overwrite():
                with suppress(OSError):
                    path.unlink()
            self.path, self._text_to_save, self.error = None, "", None

    def wait_for(self, other: "Autosave") -> None:
        """Writes nothing more until the other game is on disk, and keeps trying to put it there."""
        with self._busy:
            self._awaited.append(other)

    def make_sure(self) -> None:
        """Saves again if the last save failed, or the file has gone missing."""
        with self._busy:
            if self.error or not (self._is_file_unchanged() or self._other_version()):
                self._flush()

    def has_gone_on_elsewhere(self) -> bool:
        """Returns whether this file holds another version now, or a copy has been played since."""
        if not self.path:
            return False
        if self._other_version():
            return True
        own = read_head(self._text_on_disk)
        if own.is_practice or not own.game_id:
            return False
        return any(
            file.head.game_id == own.game_id
            and file.name != self.path.name
            and not (file.head.is_practice or file.played_at.is_in_future)
            and file.played_at.seconds > self._seen_at.timestamp()
            for file in readable_files()
        )

    def fall_behind(self) -> None:
        """Leaves the file to the other window. Only what is still unsaved is kept, as practice."""
        with self._busy:
            self.is_behind, self.path = True, None
            self._text_to_save = _as_practice(read_record(self._text_to_save)) if self.error else ""

    def _other_version(self) -> SavedGame | None:
        """Returns the game's file, if something else has written another record there."""
        with suppress(RecordError):
            if self.path and not self._is_file_unchanged():
                text = read_file(self.path)
                return SavedGame(self.path, text, read_record(text))
        return None

    def _is_file_unchanged(self) -> bool:
        with suppress(RecordError):
            if self.path:
                return differ_only_in_details(read_file(self.path), self._text_on_disk)
        return False

    def _path_to_overwrite(self) -> Path | None:
        """Returns the game's file, if nothing would be lost by replacing it."""
        is_own = self.path and self._is_file_unchanged() and not is_read_only(self.path)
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
            if not self._text_to_save:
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
            path = self._path_to_overwrite()
            if not path and self.has_gone_on_elsewhere():
                self.is_behind, self.path = True, None
                self._text_to_save = _as_practice(read_record(self._text_to_save))
            path = path or self._new_path()
            replace_file(path, self._text_to_save)
        self.path, self._text_on_disk, self._seen_at = path, self._text_to_save, time_stamp()

    def _new_path(self) -> Path:
        return self._folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{uuid.uuid4().hex[:8]}{SUFFIX}"


def _as_practice(record: Record) -> str:
    return write_record(replace(record, is_practice=True))
