"""The folder of saved games: listing it, and loading one file."""

import os
import time
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock
from typing import NamedTuple

from krgle.records.files import LARGEST_FILE, games_folder, read_file
from krgle.records.head import Head, read_head
from krgle.records.played_at import PlayedAt, played_at
from krgle.records.reader import read_record
from krgle.records.record import SUFFIX, Record, RecordError
from krgle.rules.text import printable


class SavedGame(NamedTuple):
    path: Path
    text: str
    record: Record


class DamagedFile(NamedTuple):
    path: Path
    error: RecordError


class ListedFile(NamedTuple):
    """A file of the folder, of which only the head has been read."""

    name: str
    head: Head
    played_at: PlayedAt
    checksum: int
    """Of the whole file, so that whatever is remembered about it goes stale with any change."""


_listed_before: dict[tuple[str, int, int, int], ListedFile] = {}
"""By path, size and times on disk, so that a file which has not changed is read only once."""
_COARSEST_FILE_TIME_SECONDS = 2
_one_listing_at_a_time = Lock()
"""Two threads that list at once take far longer than one after the other."""


def saved_files(stop: Event | None = None) -> list[ListedFile]:
    """Returns the files, last played first. Those dated in the future come at the end.

    The date on disk only orders files that say the same. Raises `RecordError` if the folder is
    there but cannot be listed.
    """
    listed, folder, now = [], games_folder(), time.time()
    try:
        # A folder that can be listed but not entered would otherwise look empty.
        os.stat(os.path.join(folder, os.curdir))  # noqa: PTH116, PTH118
        with _one_listing_at_a_time, os.scandir(folder) as entries:
            for entry in entries:
                if stop and stop.is_set():
                    return []
                # Another running copy may delete a game once it has been listed.
                with suppress(OSError):
                    if entry.name.lower().endswith(SUFFIX) and entry.is_file():
                        status = entry.stat()
                        file = _listed(entry, status)
                        listed.append((_recency(file, status.st_mtime, now), file))
    except OSError as error:
        if os.path.lexists(folder) or not isinstance(error, FileNotFoundError):
            raise RecordError(
                "the folder of saved games cannot be read: {path}", path=printable(str(folder))
            ) from None
    return [file for _order, file in sorted(listed, reverse=True)]


def readable_files(stop: Event | None = None) -> list[ListedFile]:
    """Returns the files as `saved_files` does, or none if the folder cannot be listed."""
    with suppress(RecordError):
        return saved_files(stop)
    return []


def load_saved(name: str) -> SavedGame | DamagedFile:
    path = games_folder() / name
    try:
        text = read_file(path)
        return SavedGame(path, text, read_record(text))
    except RecordError as error:
        # A fresh error, since the traceback of this one holds on to the whole file.
        return DamagedFile(path, RecordError(error.template, error.line, **error.values))


def _listed(entry: os.DirEntry[str], status: os.stat_result) -> ListedFile:
    """Returns the file with its head, which is empty if the file cannot be a record."""
    key = entry.path, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    if key in _listed_before:
        return _listed_before[key]
    content = b""
    if status.st_size <= LARGEST_FILE:
        with suppress(OSError), open(entry, "rb", buffering=0) as stream:  # noqa: PTH123
            content = stream.read(status.st_size)
    head = read_head(content.decode(errors="replace").removeprefix("\ufeff"))
    file = ListedFile(entry.name, head, played_at(entry.name, head), hash(content))
    # A file that has only just changed may change again, and keep the same times.
    if (
        content
        and time.time() - max(status.st_mtime, status.st_ctime) > _COARSEST_FILE_TIME_SECONDS
    ):
        _listed_before[key] = file
    return file


def _recency(file: ListedFile, written: float, now: float) -> tuple[object, ...]:
    """Returns a sort key, in which a time in the future counts for nothing."""
    is_credible = not file.played_at.is_in_future
    # A line that is set aside has the time of its game, and goes behind it.
    is_own_line = not file.head.is_practice
    date_on_disk = written if written <= now + _COARSEST_FILE_TIME_SECONDS else 0
    return is_credible, file.played_at.order, is_own_line, date_on_disk, file.name
