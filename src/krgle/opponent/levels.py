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
    def parse(cls, text: str) -> "Computer":
        """Reads a record's Computer tag, or raises `ValueError`."""
        side, level = text.lower().split()
        return cls(Side(side), Level(level))
