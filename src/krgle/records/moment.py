"""When a saved game was played: one moment for each file, from what the file says."""

import re
import time
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from typing import NamedTuple

from krgle.records.tags import parse_moment
from krgle.rules.text import printable

_LAST_PLAYED = re.compile(r'\n\[LastPlayed "(.*)"\]')
_DATE = re.compile(r'\[\s*date\b[\s:=]*(".*?"|[^\]\n]*)\s*\]', re.IGNORECASE)
# Before the year, a day cannot be told from a month.
_YEAR_FIRST = re.compile(r"\b(\d{4})(?:[./-](\d\d?)(?:[./-](\d\d?))?)?(?!\d)")
_NAME_MADE_HERE = re.compile(r"(\d{4})-(\d\d)-(\d\d)-(\d\d)(\d\d)(\d\d)")
_SHOWN_AS = "%Y.%m.%d %H:%M"
_CLOCK_SLACK_SECONDS = 60
# Windows has no local time before 1970, or after the year 3000.
_LATEST_SHOWN = 32e9


class Moment(NamedTuple):
    seconds: float
    """Since the epoch. For a date that is only partly known, the earliest that it can mean."""
    typed: str = ""
    """What the file says, where that is to be shown as it stands."""

    def __str__(self) -> str:
        seconds = min(max(0, self.seconds), _LATEST_SHOWN)
        return self.typed or time.strftime(_SHOWN_AS, time.localtime(seconds))

    @property
    def is_to_come(self) -> bool:
        return self.seconds > time.time() + _CLOCK_SLACK_SECONDS


def moment_of(name: str, text: str, written: float) -> Moment:
    """Returns the moment of a file with this name and text. `written` is its date on disk.

    >>> dates = ["2018.3.7", "7.3.2018", "2011.12.06", "2011.5.6", "1990.??.??"]
    >>> [str(it) for it in sorted(moment_of("", f'[Date "{date}"]', 0) for date in dates)]
    ['1990.??.??', '2011.5.6', '2011.12.06', '7.3.2018', '2018.3.7']
    """
    with suppress(ValueError):
        if tag := _LAST_PLAYED.search(text):
            return Moment(parse_moment(tag[1]).timestamp())
    tag = _DATE.search(text)
    typed = printable(tag[1]).strip("\"'“”„‘’«» ") if tag else ""
    day, made = _earliest(_YEAR_FIRST.search(typed)), _earliest(_NAME_MADE_HERE.match(name))
    if made and (not typed or (day and day.date() == made.date())):
        # A file that krgle made before it wrote LastPlayed has the hour in its name.
        return Moment(made.timestamp(), made.strftime(_SHOWN_AS))
    known = day or made
    return Moment(known.timestamp() if known else written, typed)


def _earliest(parts: re.Match[str] | None) -> datetime | None:
    """Returns the local time that a year, a month and so on give, as far as they make sense."""
    numbers = [int(it) for it in parts.groups() if it] if parts else []
    offset = timezone(timedelta(seconds=time.localtime().tm_gmtoff))
    for known in range(len(numbers), 0, -1):
        year, month, day, hour, minute, second = [*numbers[:known], *(1, 1, 1, 0, 0, 0)[known:]]
        with suppress(ValueError):
            return datetime(year, month, day, hour, minute, second, tzinfo=offset)
    return None
