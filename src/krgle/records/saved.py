"""The folder of saved games, and the one game beside it that is still to begin."""

import os
import re
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import NamedTuple

from krgle.records.files import LARGEST_FILE, data_folder, games_folder, read_file, replace_file
from krgle.records.moment import Moment, moment_of
from krgle.records.reader import read_record
from krgle.records.record import SUFFIX, Record, RecordError
from krgle.records.writer import write_record
from krgle.rules import Result
from krgle.rules.text import printable

# The tags as the writer puts them. Reading these is far quicker than playing the game through.
_FINISHED = re.compile(rf'\[Format "\d+"\]\n(?:\[.*\]\n)*?\[Result "(?:{"|".join(Result)})"\]\n')
_GAME_ID = re.compile(r'\[GameId "(.*?)"\]')
_PRACTICE = re.compile(r'\[Unrated ".+?"\]')


class SavedGame(NamedTuple):
    path: Path
    text: str
    record: Record


class DamagedFile(NamedTuple):
    path: Path
    error: RecordError


class ListedFile(NamedTuple):
    """A file of the folder, read but not yet played through."""

    name: str
    text: str
    """Empty if it cannot be read."""
    moment: Moment

    @property
    def game_id(self) -> str:
        return tag[1] if (tag := _GAME_ID.search(self.text)) else ""

    @property
    def is_practice(self) -> bool:
        return bool(_PRACTICE.search(self.text))


def saved_files(stop: Event | None = None) -> list[ListedFile]:
    """Returns the files, last played first. Those dated in the future come at the end.

    Raises `RecordError` if the folder is there but cannot be listed.
    """
    files, folder = [], games_folder()
    try:
        # A folder that can be listed but not entered would otherwise look empty.
        os.stat(os.path.join(folder, os.curdir))  # noqa: PTH116, PTH118
        with os.scandir(folder) as entries:
            for entry in entries:
                if stop and stop.is_set():
                    return []
                # Another running copy may delete a game once it has been listed.
                with suppress(OSError):
                    if entry.name.lower().endswith(SUFFIX) and entry.is_file():
                        files.append(_listed(entry))
    except OSError as error:
        if os.path.lexists(folder) or not isinstance(error, FileNotFoundError):
            raise RecordError(
                "the folder of saved games cannot be read: {path}", path=printable(str(folder))
            ) from None
    return sorted(files, key=_recency, reverse=True)


def readable_files(stop: Event | None = None) -> list[ListedFile]:
    """Returns the files as `saved_files` does, or none if the folder cannot be listed."""
    with suppress(RecordError):
        return saved_files(stop)
    return []


def load_saved(name: str) -> SavedGame | DamagedFile:
    return _load(games_folder() / name)


def latest_unfinished(stop: Event | None = None) -> tuple[SavedGame | None, list[DamagedFile]]:
    """Returns the game to continue, and whatever could not be read on the way to it.

    That may be the unplayed game. It is never a copy that its game has since gone on without.
    """
    try:
        files = saved_files(stop)
    except RecordError as error:
        return None, [DamagedFile(games_folder(), error)]
    unplayed, damaged = _unplayed(), list[DamagedFile]()
    gone_on, gone_on_in_earnest = set[str](), set[str]()
    for file in files:
        if unplayed and file.moment < moment_of("", unplayed.text, 0):
            break
        is_left_behind = file.game_id in (gone_on if file.is_practice else gone_on_in_earnest)
        if not (is_left_behind or _FINISHED.match(file.text)):
            saved = load_saved(file.name)
            if isinstance(saved, DamagedFile):
                damaged.append(saved)
                continue
            if not saved.record.game.outcome:
                return saved, damaged
        gone_on.add(file.game_id)
        if file.game_id and not file.is_practice:
            gone_on_in_earnest.add(file.game_id)
    # Another running copy may have begun it.
    return None if unplayed and unplayed.record.game_id in gone_on else unplayed, damaged


def finished_twin(record: Record, own: Path | None) -> SavedGame | None:
    """Returns a file of the game, other than `own`, that has come to its ending in the same way."""

    def line(it: Record) -> object:
        return it.white, it.black, it.computer, it.history.rules, it.game.start, it.history.done

    # The earliest is the one that counts.
    names = [it.name for it in reversed(readable_files()) if it.game_id == record.game_id]
    others = (it for it in map(load_saved, names) if isinstance(it, SavedGame))
    return next((it for it in others if it.path != own and line(it.record) == line(record)), None)


def unplayed_path() -> Path:
    return data_folder() / f"next{SUFFIX}"


def keep_unplayed(record: Record) -> bool:
    """Stores a game that has not begun, in place of any other. Returns whether that worked."""
    with suppress(OSError):
        data_folder().mkdir(parents=True, exist_ok=True)
        replace_file(unplayed_path(), write_record(record))
        return True
    return False


def forget_unplayed() -> None:
    if _unplayed():
        with suppress(OSError):
            unplayed_path().unlink()


def _unplayed() -> SavedGame | None:
    saved = _load(unplayed_path())
    return saved if isinstance(saved, SavedGame) and not saved.record.history.actions else None


def _load(path: Path) -> SavedGame | DamagedFile:
    try:
        text = read_file(path)
        return SavedGame(path, text, read_record(text))
    except RecordError as error:
        return DamagedFile(path, error)


def _listed(entry: os.DirEntry[str]) -> ListedFile:
    status, text = entry.stat(), ""
    with suppress(OSError), open(entry, "rb", buffering=0) as stream:  # noqa: PTH123
        text = stream.read(min(status.st_size, LARGEST_FILE + 1)).decode(errors="replace")
    return ListedFile(entry.name, text, moment_of(entry.name, text, status.st_mtime))


def _recency(file: ListedFile) -> tuple[bool, float, bool, str]:
    return not file.moment.is_to_come, file.moment.seconds, not file.is_practice, file.name
