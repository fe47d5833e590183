"""How well the computer plays."""

from enum import StrEnum
from typing import NamedTuple


class Level(StrEnum):
    BEGINNER = "beginner"
    CASUAL = "casual"
    STRONG = "strong"
    EXPERT = "expert"


class Style(NamedTuple):
    """What holds a level back. Nothing here depends on the clock, so a seed repeats a game."""

    depth: int
    """The most turns that it looks ahead."""
    misjudgement: int
    """Each of its turns seems better than it is by up to this much; a step is worth about 100."""
    sees_threats: bool = True
    """Whether it notices captures that are one step away, and works towards its own."""


STYLES = {
    Level.BEGINNER: Style(depth=1, misjudgement=200, sees_threats=False),
    Level.CASUAL: Style(depth=2, misjudgement=100),
    Level.STRONG: Style(depth=4, misjudgement=10),
    Level.EXPERT: Style(depth=40, misjudgement=4),
}
