"""Which game `resume` and the menus' Continue go back to."""

from threading import Event
from typing import NamedTuple

from krgle.play.counting import file_that_counts, is_left_behind, latest_copy_of_practice
from krgle.play.match import is_played_since, waiting_rematch
from krgle.play.session import Session
from krgle.records.files import games_folder
from krgle.records.record import RecordError
from krgle.records.saved import DamagedFile, ListedFile, SavedGame, load_saved, saved_files


class Unfinished(NamedTuple):
    """The game to continue, if there is one, and whatever could not be read on the way to it."""

    session: Session | None
    damaged: list[DamagedFile]


def latest_unfinished(stop: Event | None = None) -> Unfinished:
    """Returns the unfinished game last played in, or the waiting rematch if that came after."""
    try:
        files = saved_files(stop)
    except RecordError as error:
        return Unfinished(None, [DamagedFile(games_folder(), error)])
    waiting, damaged = waiting_rematch(files), list[DamagedFile]()
    for file in files:
        if stop and stop.is_set():
            break
        if waiting and not is_played_since(file, waiting):
            continue
        found = _game_to_continue(file, files)
        if isinstance(found, SavedGame):
            return Unfinished(Session.from_saved(found), damaged)
        if found:
            damaged.append(found)
    return Unfinished(Session.from_waiting(waiting) if waiting else None, damaged)


def _game_to_continue(file: ListedFile, files: list[ListedFile]) -> SavedGame | DamagedFile | None:
    """Returns the file's game, or the one that it gives way to. None if it is never offered."""
    if file.head.states_result or file.head.is_set_aside:
        return None
    saved = load_saved(file.name)
    if isinstance(saved, DamagedFile):
        return saved
    if saved.record.game.outcome or is_left_behind(file, files):
        return None
    if file.head.split_from:
        others = [other for other in files if other is not file]
        origin = _game_split_from(file, others)
        found = origin and _game_to_continue(origin, others)
        if isinstance(found, SavedGame):
            return found
    return saved


def _game_split_from(practice: ListedFile, files: list[ListedFile]) -> ListedFile | None:
    """Returns the file that now speaks for the game in which another window went on."""
    name = practice.head.split_from
    for file in files:
        if file.name == name and file.head.is_practice:
            return latest_copy_of_practice(file, files)
    copy = file_that_counts(name, practice.head, files)
    return copy.listed if copy else None
