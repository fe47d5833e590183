"""The folder of saved games."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from krgle.records.files import data_folder, read_file
from krgle.records.reader import read_record
from krgle.records.record import SUFFIX, Record, RecordError

# The tag as the writer puts it. Spotting it is far quicker than playing the game through.
_FINISHED = re.compile(r'^\[Result "[01]', re.M)


class SavedGame(NamedTuple):
    path: Path
    text: str
    record: Record


class DamagedFile(NamedTuple):
    path: Path
    error: RecordError


def games_folder() -> Path:
    return data_folder() / "games"


def saved_names() -> list[str]:
    """File names, last played first. No file is opened, so thousands cost little."""
    dated = []
    with suppress(OSError), os.scandir(games_folder()) as entries:
        for entry in entries:
            # Another running copy may delete a game between the listing and the stat.
            with suppress(OSError):
                if entry.name.endswith(SUFFIX) and entry.is_file():
                    dated.append((entry.stat().st_mtime_ns, entry.name))
    return [name for _, name in sorted(dated, reverse=True)]


def load_saved(name: str) -> SavedGame | DamagedFile:
    path = games_folder() / name
    try:
        text = read_file(path)
        return SavedGame(path, text, read_record(text))
    except RecordError as error:
        return DamagedFile(path, error)


def latest_unfinished(
    names: Iterable[str] | None = None,
) -> tuple[SavedGame | None, list[DamagedFile]]:
    """The game to continue, and the damaged files that were passed on the way to it."""
    damaged = []
    folder = games_folder()
    for name in saved_names() if names is None else names:
        with suppress(RecordError):
            if _FINISHED.search(read_file(folder / name)):
                continue
        saved = load_saved(name)
        if isinstance(saved, DamagedFile):
            damaged.append(saved)
        elif not saved.record.game.outcome:
            return saved, damaged
    return None, damaged
