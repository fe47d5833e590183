"""The folder of saved games."""

import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from krgle.records.files import games_folder, read_file
from krgle.records.reader import read_record
from krgle.records.record import GAME_ID, SUFFIX, UNRATED, Record, RecordError
from krgle.rules import Result
from krgle.rules.text import printable

# The tags as the writer puts them. Reading these is far quicker than playing the game through.
_FINISHED = re.compile(rf'\[Format "\d+"\]\n(?:\[.*\]\n)*?\[Result "(?:{"|".join(Result)})"\]\n')
_CLOCK_SLACK_NS = 60 * 10**9


class SavedGame(NamedTuple):
    path: Path
    text: str
    record: Record


class DamagedFile(NamedTuple):
    path: Path
    error: RecordError


def saved_names() -> list[str]:
    """File names, last played first. No file is opened, so thousands cost little.

    Raises `RecordError` if the folder is there but cannot be listed.
    """
    dated, folder = [], games_folder()
    # A date yet to come says nothing of when a game was played, so such games go last.
    horizon = time.time_ns() + _CLOCK_SLACK_NS
    try:
        # A folder that can be listed but not entered would otherwise look empty.
        os.stat(os.path.join(folder, os.curdir))  # noqa: PTH116, PTH118
        with os.scandir(folder) as entries:
            for entry in entries:
                # Another running copy may delete a game between the listing and the stat.
                with suppress(OSError):
                    if entry.name.endswith(SUFFIX) and entry.is_file():
                        changed = entry.stat().st_mtime_ns
                        dated.append((changed <= horizon, changed, entry.name))
    except OSError as error:
        if os.path.lexists(folder) or not isinstance(error, FileNotFoundError):
            raise RecordError(
                "the folder of saved games cannot be read: {path}", path=printable(str(folder))
            ) from None
    return [name for *_, name in sorted(dated, reverse=True)]


def load_saved(name: str) -> SavedGame | DamagedFile:
    path = games_folder() / name
    try:
        text = read_file(path)
        return SavedGame(path, text, read_record(text))
    except RecordError as error:
        return DamagedFile(path, error)


def latest_unfinished(
    is_cancelled: Callable[[], bool] = lambda: False,
) -> tuple[SavedGame | None, list[DamagedFile]]:
    """Returns the game to continue, and whatever could not be read on the way to it."""
    folder, damaged = games_folder(), []
    try:
        names = saved_names()
    except RecordError as error:
        return None, [DamagedFile(folder, error)]
    for name in names:
        if is_cancelled():
            break
        with suppress(RecordError):
            if _FINISHED.match(read_file(folder / name)):
                continue
        saved = load_saved(name)
        if isinstance(saved, DamagedFile):
            damaged.append(saved)
        elif not saved.record.game.outcome:
            return saved, damaged
    return None, damaged


def rated_games(mentioning: str) -> list[Record]:
    """Returns each game that counts, once, with the first ending that it had; the latest first.

    Only files that have the text `mentioning`, in any case, are played through.
    """
    games: dict[object, Record] = {}
    with suppress(RecordError):
        for name in reversed(saved_names()):
            with suppress(RecordError):
                text = read_file(games_folder() / name)
                if mentioning.casefold() in text.casefold():
                    record = read_record(text)
                    if record.game.outcome and not record.tag(UNRATED):
                        games.setdefault(_identity(record), record)
    return list(reversed(games.values()))


def _identity(record: Record) -> object:
    """Returns what every copy of a game shares. Those of version 1.0.0 have no id."""
    players, game = (record.white, record.black, record.computer), record.game
    return record.tag(GAME_ID) or (record.date, players, game.rules, game.outcome, *game.positions)
