"""When a saved game was played, and so in which order, by what its file says."""

import re
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from typing import NamedTuple

from krgle.records.head import Head
from krgle.records.record import Record

# Before the year, a day cannot be told from a month.
_YEAR_FIRST = re.compile(r"\b(\d{4})(?:[./-](\d\d?)(?:[./-](\d\d?))?)?(?!\d)")
_NAME_MADE_HERE = re.compile(r"(\d{4})-(\d\d)-(\d\d)-(\d\d)(\d\d)(\d\d)")
_SHOWN_AS = "%Y.%m.%d %H:%M"
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)
_CLOCK_SLACK_SECONDS = 24 * 60 * 60
"""A clock that has been put back, or is in the wrong time zone, is seldom out by more."""
# Windows has no local time before 1970, or after the year 3000.
_LATEST_SHOWN = 32e9
_LONG_AGO = float("-inf")


class PlayedAt(NamedTuple):
    seconds: float
    """Since the epoch. For a date that is only partly known, the earliest that it can mean."""
    order: float
    """The same in microseconds, but later for every later save, even if the clock went back."""
    typed: str | None = None
    """What the file says, where that is to be shown as it stands."""

    def __str__(self) -> str:
        if self.typed is not None:
            return self.typed
        return time.strftime(_SHOWN_AS, time.localtime(min(max(0, self.seconds), _LATEST_SHOWN)))

    @property
    def is_in_future(self) -> bool:
        slack = _CLOCK_SLACK_SECONDS if self.typed is None else 0
        return self.seconds > time.time() + slack


def order_at(moment: datetime) -> int:
    """Returns the order of a save made then. Like `LastPlayed`, it keeps whole milliseconds."""
    return (moment - _EPOCH) // _MILLISECOND * 1000


def order_of(game: Record | Head) -> int:
    """Returns the microseconds since 1970 that a save sorts by, or 0 if krgle never dated it."""
    return max(game.save_order, order_at(game.last_played or _EPOCH))


def played_at(name: str, head: Head | Record) -> PlayedAt:
    """Returns when a file's game was last played. A date that cannot be placed is the oldest.

    >>> dates = ["2018.3.7", "7.3.2018", "2011.12.06", "2011.5.6", "1990.??.??", "7.3.18"]
    >>> sorted(dates, key=lambda date: played_at("", Head(date)))
    ['7.3.18', '1990.??.??', '2011.5.6', '2011.12.06', '7.3.2018', '2018.3.7']
    """
    if head.last_played:
        return PlayedAt(head.last_played.timestamp(), order_of(head))
    typed = head.date.strip()
    day, made = _earliest(_YEAR_FIRST.search(typed)), _earliest(_NAME_MADE_HERE.match(name))
    if made and (not typed or (day and day.date() == made.date())):
        # A file that krgle made before it wrote LastPlayed has the hour in its name.
        day, typed = made, made.strftime(_SHOWN_AS)
    seconds = day.timestamp() if day else _LONG_AGO
    return PlayedAt(seconds, head.save_order or 1e6 * seconds, typed)


class _Stamps:
    """Gives times for `LastPlayed`. No two are equal, even where the system's clock is coarse."""

    def __init__(self) -> None:
        self._latest = datetime.now().astimezone()

    def next(self) -> datetime:
        now = datetime.now().astimezone()
        # A longer lag means that the clock has been put back.
        is_too_soon = -timedelta(seconds=1) < now - self._latest < _MILLISECOND
        moment = self._latest + _MILLISECOND if is_too_soon else now
        # A file keeps no more than milliseconds.
        self._latest = moment.replace(microsecond=moment.microsecond // 1000 * 1000)
        return self._latest


time_stamp = _Stamps().next


def _earliest(parts: re.Match[str] | None) -> datetime | None:
    """Returns the local time that a year, a month and so on give, as far as they make sense."""
    if not parts:
        return None
    numbers = [int(part) for part in parts.groups() if part]
    offset = timezone(timedelta(seconds=time.localtime().tm_gmtoff))
    for known in range(len(numbers), 0, -1):
        year, month, day, hour, minute, second = [*numbers[:known], *(1, 1, 1, 0, 0, 0)[known:]]
        with suppress(ValueError):
            return datetime(year, month, day, hour, minute, second, tzinfo=offset)
    return None
