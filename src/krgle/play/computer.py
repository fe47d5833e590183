"""The computer as a player at the table."""

from typing import NamedTuple

from krgle.opponent.levels import Level
from krgle.rules import Side


class Computer(NamedTuple):
    side: Side
    level: Level

    def __str__(self) -> str:
        """The value of a record's Computer tag."""
        return f"{self.side} {self.level}"

    @classmethod
    def from_tag(cls, text: str) -> "Computer | None":
        """None for an empty tag, or one that another program wrote with its own meaning."""
        try:
            side, level = text.lower().split()
            return cls(Side(side), Level(level))
        except ValueError:
            return None
