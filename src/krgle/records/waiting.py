"""The rematch that has been agreed and not begun: its terms, in a file beside the saved games."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from krgle.records.files import data_folder, read_file, replace_file
from krgle.records.played_at import time_stamp
from krgle.records.reader import read_record
from krgle.records.record import SUFFIX, Match, Record, RecordError
from krgle.records.writer import write_record


def store_waiting(record: Record) -> bool:
    """Stores a game that has not begun, in place of any other. Returns whether that worked."""
    with suppress(OSError):
        data_folder().mkdir(parents=True, exist_ok=True)
        replace_file(_path(), write_record(replace(record, last_played=time_stamp())))
        return True
    return False


def load_waiting() -> Record | None:
    """Returns the game last stored, even if it has been played since."""
    try:
        record = read_record(read_file(_path()))
    except RecordError:
        return None
    # Version 1.3.0 gave it an id, and no match if it was to be the first of one.
    record = replace(record, game_id="", match=record.match or Match(record.game_id))
    return None if record.history.actions else record


def _path() -> Path:
    return data_folder() / f"next{SUFFIX}"
