"""When a saved game was played, by what its file says."""

import re
import time
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from typing import NamedTuple

from krgle.records.head import Head

# Before the year, a day cannot be told from a month.
_YEAR_FIRST = re.compile(r"\b(\d{4})(?:[./-](\d\d?)(?:[./-](\d\d?))?)?(?!\d)")
_NAME_MADE_HERE = re.compile(r"(\d{4})-(\d\d)-(\d\d)-(\d\d)(\d\d)(\d\d)")
_SHOWN_AS = "%Y.%m.%d %H:%M"
_CLOCK_SLACK_SECONDS = 60
# Windows has no local time before 1970, or after the year 3000.
_LATEST_SHOWN = 32e9
_LONG_AGO = float("-inf")


class PlayedAt(NamedTuple):
    seconds: float
    """Since the epoch. For a date that is only partly known, the earliest that it can mean."""
    typed: str | None = None
    """What the file says, where that is to be shown as it stands."""

    def __str__(self) -> str:
        if self.typed is not None:
            return self.typed
        return time.strftime(_SHOWN_AS, time.localtime(min(max(0, self.seconds), _LATEST_SHOWN)))

    @property
    def is_in_future(self) -> bool:
        return self.seconds > latest_credible_time()


def latest_credible_time() -> float:
    """Returns the present, with some slack for the clock of another machine."""
    return time.time() + _CLOCK_SLACK_SECONDS


def played_at(name: str, head: Head) -> PlayedAt:
    """Returns when a file's game was last played. A date that cannot be placed is the oldest.

    >>> dates = ["2018.3.7", "7.3.2018", "2011.12.06", "2011.5.6", "1990.??.??", "7.3.18"]
    >>> sorted(dates, key=lambda date: played_at("", Head(date)))
    ['7.3.18', '1990.??.??', '2011.5.6', '2011.12.06', '7.3.2018', '2018.3.7']
    """
    if head.last_played:
        return PlayedAt(head.last_played.timestamp())
    typed = head.date.strip()
    day, made = _earliest(_YEAR_FIRST.search(typed)), _earliest(_NAME_MADE_HERE.match(name))
    if made and (not typed or (day and day.date() == made.date())):
        # A file that krgle made before it wrote LastPlayed has the hour in its name.
        return PlayedAt(made.timestamp(), made.strftime(_SHOWN_AS))
    return PlayedAt(day.timestamp() if day else _LONG_AGO, typed)


class _Stamps:
    """Gives times for `LastPlayed`. No two are equal, even where the system's clock is coarse."""

    _STEP = timedelta(milliseconds=1)

    def __init__(self) -> None:
        self._latest = datetime.now().astimezone()

    def next(self) -> datetime:
        now = datetime.now().astimezone()
        # A longer lag means that the clock has been put back.
        is_too_soon = -timedelta(seconds=1) < now - self._latest < self._STEP
        self._latest = self._latest + self._STEP if is_too_soon else now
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
