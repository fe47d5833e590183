"""Keeping the garbage collector out of a search.

A search makes no reference cycles, but so many objects that it brings on full collections. With a
user interface loaded, one of those takes about 50 ms: half of a short time budget.
"""

import gc
from threading import Lock


class _CollectorPause:
    """Searches overlap across threads, so the last one to leave restores what the first found."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._holders = 0
        self._was_enabled = False

    def __enter__(self) -> None:
        with self._lock:
            if not self._holders:
                self._was_enabled = gc.isenabled()
                gc.disable()
            self._holders += 1

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._holders -= 1
            if not self._holders and self._was_enabled:
                gc.enable()


collector_paused = _CollectorPause()
