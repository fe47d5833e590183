"""Clocks: so many minutes a side, and some seconds added after each turn."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from krgle.rules.errors import InputError
from krgle.rules.position import Side
from krgle.rules.text import as_notation, excerpt


class TimeControl(NamedTuple):
    minutes: int
    increment: int = 0

    @classmethod
    def parse(cls, text: str) -> "TimeControl | None":
        """
        >>> str(TimeControl.parse("5 + 3")), str(TimeControl.parse("10")), TimeControl.parse("none")
        ('5+3', '10+0', None)
        """
        notation = as_notation(text)
        if notation == "none":
            return None
        match = re.fullmatch(r"([0-9]{1,3})(?: *\+ *([0-9]{1,3}))?", notation)
        if not (match and int(match[1])):
            raise InputError(
                '"{word}" is not a clock: give minutes and added seconds, like 5+3',
                word=excerpt(text),
            )
        return cls(int(match[1]), int(match[2] or 0))

    def __str__(self) -> str:
        return f"{self.minutes}+{self.increment}"

    @property
    def seconds(self) -> int:
        return 60 * self.minutes


class Clock:
    """Both sides' time. At most one side's is running."""

    def __init__(self, control: TimeControl, now: Callable[[], float]) -> None:
        """Makes a stopped clock. `now` returns a monotonic time in seconds."""
        self.control, self._now = control, now
        self.running_for: Side | None = None
        self._left = dict.fromkeys(Side, float(control.seconds))
        self._started = 0.0

    def left(self, side: Side) -> float:
        spent = self._now() - self._started if side is self.running_for else 0
        return max(0.0, self._left[side] - spent)

    def run_for(self, side: Side | None) -> None:
        """Runs the clock of `side` from now on, or stops both if it is None."""
        if self.running_for:
            self._left[self.running_for] = self.left(self.running_for)
        self.running_for, self._started = side, self._now()

    def end_turn(self, side: Side) -> float:
        """Stops the clock, adds the increment, and returns the side's remaining time."""
        self.run_for(None)
        self._left[side] += self.control.increment
        return self._left[side]

    def set(self, left: Mapping[Side, float]) -> None:
        """Stops the clock and sets each side's remaining time."""
        self.running_for, self._left = None, dict(left)
