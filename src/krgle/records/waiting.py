"""The rematch that has been agreed and not begun: its terms, in a file beside the saved games."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from krgle.records.files import data_folder, read_file, replace_file
from krgle.records.played_at import order_of
from krgle.records.reader import read_record
from krgle.records.record import SUFFIX, Match, Record, RecordError
from krgle.records.writer import write_record


def store_waiting(record: Record) -> None:
    """Stores a game that has not begun, unless one was agreed after it. Raises `OSError`."""
    stored = load_waiting()
    if not stored or order_of(stored) <= order_of(record):
        data_folder().mkdir(parents=True, exist_ok=True)
        replace_file(_path(), write_record(record))


def is_waiting(record: Record) -> bool:
    """Returns whether this is the rematch that is stored, and not another agreed for its match."""
    stored = load_waiting()
    if not stored:
        return False
    return stored.match == record.match and order_of(stored) == order_of(record)


def drop_waiting() -> None:
    # If the file stays, the later saves of its match still show that it is spent.
    with suppress(OSError):
        _path().unlink()


def load_waiting() -> Record | None:
    """Returns the game last stored. Versions before 1.5.0 left it there once it was played."""
    try:
        record = read_record(read_file(_path()))
    except RecordError:
        return None
    # Version 1.3.0 gave it an id, and no match if it was to be the first of one.
    record = replace(record, game_id="", match=record.match or Match(record.game_id))
    return None if record.history.actions else record


def _path() -> Path:
    return data_folder() / f"next{SUFFIX}"
