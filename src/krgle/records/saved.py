"""The folder of saved games."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from heapq import heappop, heappush
from pathlib import Path
from threading import Event
from typing import NamedTuple

from krgle.records.files import games_folder, read_file
from krgle.records.reader import read_record
from krgle.records.record import SUFFIX, Record, RecordError
from krgle.records.tags import parse_moment
from krgle.rules import Result
from krgle.rules.text import printable

# The tags as the writer puts them. Reading these is far quicker than playing the game through.
_FINISHED = re.compile(rf'\[Format "\d+"\]\n(?:\[.*\]\n)*?\[Result "(?:{"|".join(Result)})"\]\n')
_LAST_PLAYED = re.compile(r'\n\[LastPlayed "(.*)"\]')
_DATE = re.compile(r'\[Date "(\d{4}\W\d\d\W\d\d)')
CREATED = re.compile(r"(\d{4}-\d\d-\d\d-\d{6})")
"""How the name of a file that this program made begins."""
_CLOCK_SLACK_SECONDS = 60
_RECENT_FILES = 50
_BYTES_OF_TAGS = 4096


class SavedGame(NamedTuple):
    path: Path
    text: str
    record: Record


class DamagedFile(NamedTuple):
    path: Path
    error: RecordError


def saved_names() -> list[str]:
    """Returns the file names, last written first. No file is opened, so thousands cost little.

    Raises `RecordError` if the folder is there but cannot be listed.
    """
    return [name for _written, name in _dated_names()]


def dated_games() -> list[tuple[str, str]]:
    """Returns when each game was played, as text to show, and its file's name; the latest first.

    Raises `RecordError` as `saved_names` does.
    """
    folder, games = games_folder(), []
    for written, name in _dated_names():
        text = _head_of(folder / name)
        # An older file has its time in its name, and one that was typed may give only the day.
        found = _LAST_PLAYED.search(text) or CREATED.match(name) or _DATE.search(text)
        digits = re.sub(r"\D", "", found[1]) if found else ""
        games.append((digits or time.strftime("%Y%m%d%H%M%S", time.localtime(written)), name))
    return [
        (f"{it[:4]}.{it[4:6]}.{it[6:8]} {it[8:10]}:{it[10:12]}".rstrip(" :"), name)
        for it, name in sorted(games, reverse=True)
    ]


def load_saved(name: str) -> SavedGame | DamagedFile:
    path = games_folder() / name
    try:
        text = read_file(path)
        return SavedGame(path, text, read_record(text))
    except RecordError as error:
        return DamagedFile(path, error)


def saved_texts(stop: Event | None = None) -> Iterator[tuple[str, str]]:
    """Yields each file's name and text, last played first, reading few more than it yields.

    A file that cannot be read has no text. Raises `RecordError` as `saved_names` does.
    """
    folder = games_folder()
    waiting: list[tuple[float, float, str, str]] = []
    for written, name in _dated_names():
        # A game is not played after its file is written, so none to come can be later than these.
        while waiting and -waiting[0][0] > written:
            yield heappop(waiting)[2:]
        if stop and stop.is_set():
            return
        text = ""
        with suppress(RecordError):
            text = read_file(folder / name)
        played = _last_played_in(text) or written
        heappush(waiting, (-min(played, written), -played, name, text))
    while waiting and not (stop and stop.is_set()):
        yield heappop(waiting)[2:]


def recently_played() -> list[str]:
    """Returns those of the last files written that say when they were played, the latest first."""
    folder, played = games_folder(), {}
    with suppress(RecordError):
        for name in saved_names()[:_RECENT_FILES]:
            if moment := _last_played_in(_head_of(folder / name)):
                played[name] = moment
    return sorted(played, key=played.__getitem__, reverse=True)


def latest_unfinished(stop: Event | None = None) -> tuple[SavedGame | None, list[DamagedFile]]:
    """Returns the game to continue, and whatever could not be read on the way to it."""
    damaged = []
    try:
        for name in (name for name, text in saved_texts(stop) if not _FINISHED.match(text)):
            saved = load_saved(name)
            if isinstance(saved, DamagedFile):
                damaged.append(saved)
            elif not saved.record.game.outcome:
                return saved, damaged
    except RecordError as error:
        damaged.append(DamagedFile(games_folder(), error))
    return None, damaged


def _dated_names() -> list[tuple[float, str]]:
    """Returns when each file was written and its name, the latest first."""
    dated, folder = [], games_folder()
    horizon = time.time() + _CLOCK_SLACK_SECONDS
    try:
        # A folder that can be listed but not entered would otherwise look empty.
        os.stat(os.path.join(folder, os.curdir))  # noqa: PTH116, PTH118
        with os.scandir(folder) as entries:
            for entry in entries:
                # Another running copy may delete a game between the listing and the stat.
                with suppress(OSError):
                    if entry.name.lower().endswith(SUFFIX) and entry.is_file():
                        written = entry.stat().st_mtime
                        # A date yet to come says nothing of when a game was played.
                        dated.append((written if written <= horizon else 0, entry.name))
    except OSError as error:
        if os.path.lexists(folder) or not isinstance(error, FileNotFoundError):
            raise RecordError(
                "the folder of saved games cannot be read: {path}", path=printable(str(folder))
            ) from None
    return sorted(dated, reverse=True)


def _head_of(path: Path) -> str:
    """Returns enough of a file to find its dates in, or an empty string."""
    with suppress(OSError), path.open("rb", buffering=0) as stream:
        return stream.read(_BYTES_OF_TAGS).decode(errors="replace")
    return ""


def _last_played_in(text: str) -> float | None:
    with suppress(ValueError):
        if tag := _LAST_PLAYED.search(text):
            return parse_moment(tag[1]).timestamp()
    return None
