"""Which game `resume` and the menus' Continue go back to."""

from threading import Event
from typing import NamedTuple

from krgle.play.counting import file_that_counts
from krgle.play.match import is_played_since, waiting_rematch
from krgle.play.session import Session
from krgle.records.files import games_folder, is_read_only
from krgle.records.record import RecordError
from krgle.records.saved import DamagedFile, ListedFile, load_saved, saved_files


class Unfinished(NamedTuple):
    """The game to continue, if there is one, and whatever could not be read on the way to it."""

    session: Session | None
    damaged: list[DamagedFile]


def latest_unfinished(stop: Event | None = None) -> Unfinished:
    """Returns the latest game that can be continued, which may be the waiting rematch."""
    try:
        files = saved_files(stop)
    except RecordError as error:
        return Unfinished(None, [DamagedFile(games_folder(), error)])
    waiting, damaged = waiting_rematch(files), []
    later_ids = set[str]()
    for file in files:
        if (stop and stop.is_set()) or (waiting and not is_played_since(file, waiting)):
            break
        is_abandoned = file.head.is_practice and file.head.game_id in later_ids
        if file.head.game_id:
            later_ids.add(file.head.game_id)
        if file.head.states_result or is_abandoned:
            continue
        saved = load_saved(file.name)
        if isinstance(saved, DamagedFile):
            damaged.append(saved)
        elif not saved.record.game.outcome and not _is_superseded(file, files):
            return Unfinished(Session.from_saved(saved), damaged)
    return Unfinished(Session.from_waiting(waiting) if waiting else None, damaged)


def _is_superseded(file: ListedFile, files: list[ListedFile]) -> bool:
    """Returns whether another copy of this file's game is the one that counts."""
    # Copies with no id are slow to match up, and krgle leaves one behind only if it is read-only.
    may_have_copies = file.head.game_id or is_read_only(games_folder() / file.name)
    if file.head.is_practice or not may_have_copies:
        return False
    copy = file_that_counts(file.name, file.head, files)
    return copy is not None and copy.listed != file
