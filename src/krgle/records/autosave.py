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
from krgle.records.played_at import order_of
from krgle.records.reader import read_record
from krgle.records.record import SUFFIX, Record, RecordError, new_id
from krgle.records.saved import SavedGame
from krgle.records.versions import holds_all_of, is_earlier_save, other_copies
from krgle.records.writer import differ_only_in_details, write_record

RETRY_SECONDS = 1.0
_LOCK_WAIT_SECONDS = 2


class Autosave:
    """A file is rewritten only while it holds what this game last saw there, or an earlier state.

    If it is read-only, the game moves to a new file. If the game has gone on in another window,
    this one moves to a new file as practice. A save that fails is tried again, on a thread.
    """

    def __init__(self, resumed: SavedGame | None = None) -> None:
        self.path = resumed.path if resumed else None
        self._split_from = self._practice_id = ""
        """The file that was left to another window, and the id of the practice made here."""
        self._folder = games_folder()
        self._error: OSError | None = None
        self._text_on_disk = self._text_to_save = resumed.text if resumed else ""
        self._replaced: set[int] = set()
        """A hash of each text that has been written over from here."""
        copies = other_copies(resumed.path.name, resumed.record) if resumed else []
        self._order_at_opening = max(map(order_of, copies), default=0)
        self._awaited: list[Autosave] = []
        self._busy = RLock()
        self._retry: Timer | None = None

    @property
    def error(self) -> OSError | None:
        """Why `unsaved` is not on disk."""
        return next(filter(None, [self._error, *(other.error for other in self._awaited)]), None)

    @property
    def is_behind(self) -> bool:
        """Whether the game has gone on in another window, so what is saved here is practice."""
        return bool(self._split_from)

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
        return [*awaited, self._text_to_save] if self._error else awaited

    def save(self, record: Record) -> None:
        with self._busy:
            self._text_to_save = self._written(record)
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
            changed = None if self.error else self._changed_file()
            if not changed or self._is_earlier_state(changed):
                return
            merged = replace(record)
            merged.take_remarks_from(changed.record)
            if differ_only_in_details(write_record(merged), write_record(changed.record)):
                record.take_remarks_from(changed.record)
                self._text_on_disk = self._text_to_save = changed.text

    def delete(self) -> bool:
        """Removes this game's file, as if it had never been saved. Returns whether it has gone."""
        with self._busy:
            path = self.path
            if path and self._may_overwrite():
                with suppress(OSError):
                    path.unlink()
            self.path, self._text_to_save, self._error = None, "", None
            return not (path and path.exists())

    def wait_for(self, other: "Autosave") -> None:
        """Writes nothing more until the other game is on disk, and keeps trying to put it there."""
        with self._busy:
            other.make_sure()
            if other.error:
                self._awaited.append(other)

    def make_sure(self) -> None:
        """Saves again if the last save failed, or the file has gone missing or gone back."""
        with self._busy:
            changed = self._changed_file()
            is_on_disk = (
                not self._is_earlier_state(changed) if changed else self._is_file_unchanged()
            )
            if self.error or not is_on_disk:
                self._flush()

    def has_gone_on_elsewhere(self) -> bool:
        """Returns whether this file holds another version now, or a copy has been played since."""
        if not self.path:
            return False
        if self._other_version():
            return True
        own = read_head(self._text_on_disk)
        latest_seen = max(order_of(own), self._order_at_opening)
        later = [copy for copy in other_copies(self.path.name, own) if order_of(copy) > latest_seen]
        # A comment makes a copy later, but changes neither of these.
        return any(
            copy.last_played != own.last_played or copy.states_result != own.states_result
            for copy in later
        )

    def fall_behind(self) -> None:
        """Leaves the file to the other window. Only what is still unsaved is kept, as practice."""
        with self._busy:
            self._split_off()
            if not self._error:
                self._text_to_save = ""

    def mark_if_behind(self, record: Record) -> None:
        """Makes the record say that it is practice and why, if it has become so here."""
        if self.is_behind:
            record.is_practice, record.practice_id = True, self._practice_id
            record.split_from = self._split_from

    def _split_off(self) -> None:
        if self.path:
            self._split_from, self._practice_id, self.path = self.path.name, new_id(), None
            self._text_to_save = self._written(read_record(self._text_to_save))

    def _written(self, record: Record) -> str:
        record = replace(record)
        self.mark_if_behind(record)
        return write_record(record)

    def _changed_file(self) -> SavedGame | None:
        """Returns the game's file, if something else has written a record there."""
        with suppress(RecordError):
            if self.path and (text := read_file(self.path)) != self._text_on_disk:
                return SavedGame(self.path, text, read_record(text))
        return None

    def _other_version(self) -> SavedGame | None:
        """Returns the game's file, if the game has been changed there."""
        changed = None if self._is_file_unchanged() else self._changed_file()
        return changed if changed and not self._is_earlier_state(changed) else None

    def _is_earlier_state(self, changed: SavedGame) -> bool:
        """Returns whether the file has gone back, as when a sync tool restores it."""
        return is_earlier_save(changed.record, read_record(self._text_on_disk))

    def _is_file_unchanged(self) -> bool:
        with suppress(RecordError):
            if self.path:
                return differ_only_in_details(read_file(self.path), self._text_on_disk)
        return False

    def _may_overwrite(self) -> bool:
        """Returns whether the game has a file, and nothing would be lost by replacing it."""
        return self.path is not None and self._is_file_unchanged() and not is_read_only(self.path)

    def _reclaim_file(self) -> bool:
        """Returns whether the file has gone back, and may be replaced.

        If it has turns or comments that were never seen here, it is first kept as practice.
        """
        changed = self._changed_file()
        if not (changed and self._is_earlier_state(changed)) or is_read_only(changed.path):
            return False
        is_known = hash(changed.text) in self._replaced
        if not (is_known or holds_all_of(read_record(self._text_on_disk), changed.record)):
            replace_file(self._new_path(), write_record(changed.record.as_kept_line()))
            self._replaced.add(hash(changed.text))
        return True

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
            try:
                self._write_awaited()
                if self._text_to_save:
                    self._write()
                self._error = None
            except OSError as error:
                self._error = error if self._text_to_save else None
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
            path = self.path if self._may_overwrite() or self._reclaim_file() else None
            if not path and self.has_gone_on_elsewhere():
                self._split_off()
            path = path or self._new_path()
            replace_file(path, self._text_to_save)
        self._replaced.add(hash(self._text_on_disk))
        self.path, self._text_on_disk = path, self._text_to_save

    def _new_path(self) -> Path:
        return self._folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{uuid.uuid4().hex[:8]}{SUFFIX}"
