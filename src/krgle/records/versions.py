"""Which of two saves is the later. The files say so, since the clock may have gone back."""

import time
from collections.abc import Iterable

from krgle.records.head import Head
from krgle.records.played_at import order_at, order_of, played_at, time_stamp
from krgle.records.record import Record
from krgle.records.saved import ListedFile, readable_files
from krgle.records.waiting import load_waiting

_CLOCK_JITTER_SECONDS = 1
_STEP_MICROSECONDS = 100_000
"""Between two saves while the clock is behind. It leaves room for saves that are not play."""


class Dater:
    """Dates the saves of one game, so that each sorts after all that were made before it."""

    def __init__(self) -> None:
        self._clock_setting: float | None = None
        """How far the system's clock was from a steady one, at the last save from here."""

    def date(self, record: Record, files: list[ListedFile] | None = None) -> None:
        """Notes in the record that it has just been played. `files` spares a second listing."""
        before, self._clock_setting = self._clock_setting, time.time() - time.monotonic()
        has_kept_time = before is not None and self._clock_setting > before - _CLOCK_JITTER_SECONDS
        was_ahead_of_every_save = not record.save_order
        latest = order_of(record)
        # A listing is too slow for every turn, so it is skipped while the clock can be trusted.
        if not (has_kept_time and was_ahead_of_every_save):
            latest = max(latest, _latest_order_stored(files or readable_files()))
        record.last_played = time_stamp()
        is_behind = order_at(record.last_played) <= latest
        record.save_order = latest + _STEP_MICROSECONDS if is_behind else 0


def order_just_after(name: str, record: Record, copies: Iterable[Head] = ()) -> int:
    """Returns an order just above that of the record's file, which has that name.

    It is also above those of its `copies` that have not been played since.
    """
    equals = [order_of(copy) for copy in copies if copy.last_played == record.last_played]
    return int(max([played_at(name, record).order, *equals, 0])) + 1


def identity(game: Record | Head) -> str:
    """Returns the id that all files of one game have, or an empty string if it has none."""
    return game.practice_id if game.is_practice else game.game_id


def other_copies(name: str, game: Record | Head) -> list[Head]:
    """Returns the heads of a game's files, apart from the one of that name."""
    if not identity(game):
        return []
    return [
        file.head
        for file in readable_files()
        if identity(file.head) == identity(game)
        and file.name != name
        and not file.played_at.is_in_future
    ]


def is_earlier_save(found: Record, own: Record) -> bool:
    """Returns whether `found` is the same game as `own`, as it was saved before that."""
    # An ending that the board or the clock gave stands, whenever it came.
    has_other_ending = found.history.has_final_ending and found.history.done != own.history.done
    if order_of(found) >= order_of(own) or has_other_ending:
        return False
    return identity(found) == identity(own) and bool(identity(own) or holds_all_of(own, found))


def holds_all_of(record: Record, other: Record) -> bool:
    """Returns whether a record has all the actions of another, and all that people wrote there."""
    actions = other.history.actions
    has_comments = all(
        note.comment in record.note_after(count).comment for count, note in other.notes.items()
    )
    return (
        _setting(record) == _setting(other)
        and record.history.actions[: len(actions)] == actions
        and has_comments
    )


def _setting(record: Record) -> object:
    words = record.white, record.black, record.date, record.title, record.other_tags
    return words, record.history.rules, record.history.start


def _latest_order_stored(files: list[ListedFile]) -> int:
    waiting = load_waiting()
    orders = [order_of(file.head) for file in files]
    return max([*orders, order_of(waiting) if waiting else 0])
