"""When to stop thinking."""

import math
from threading import Event
from time import perf_counter

# The rest is kept for unwinding the search and freeing its tables, which grow with the time.
_SHARE_SPENT_THINKING = 0.95


class OutOfTimeError(Exception):
    """Unwinds a search whose time is up, or which was told to stop."""


class Budget:
    """Time that starts to run now, and that another thread can end early by setting `stop`."""

    def __init__(self, seconds: float = math.inf, stop: Event | None = None) -> None:
        self._deadline = perf_counter() + seconds * _SHARE_SPENT_THINKING
        self._stop = stop or Event()

    def check(self) -> None:
        if perf_counter() > self._deadline or self._stop.is_set():
            raise OutOfTimeError


def check_seconds(seconds: float) -> None:
    if isinstance(seconds, bool) or not isinstance(seconds, int | float):
        raise ValueError(f"seconds must be a number, not {seconds!r}")
    if not 0 < seconds < math.inf:
        raise ValueError(f"seconds must be positive and finite, not {seconds!r}")
