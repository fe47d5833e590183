"""The computer's levels. The menu imports this before it paints, so it loads no search code."""

from enum import StrEnum
from typing import NamedTuple

from krgle.rules import Side


class Level(StrEnum):
    BEGINNER = "beginner"
    CASUAL = "casual"
    STRONG = "strong"
    EXPERT = "expert"


class Computer(NamedTuple):
    side: Side
    level: Level

    def __str__(self) -> str:
        """Returns the value of a record's Computer tag."""
        return f"{self.side} {self.level}"

    @classmethod
    def from_tag(cls, text: str) -> "Computer | None":
        """Returns None for an empty tag, or one that another program wrote with its own meaning."""
        try:
            side, level = text.lower().split()
            return cls(Side(side), Level(level))
        except ValueError:
            return None
