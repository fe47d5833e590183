"""A line for the player. Its tone says what it is for, and a front end chooses the style."""

from enum import Enum, auto
from typing import NamedTuple


class Tone(Enum):
    NEWS = auto()
    NOTABLE = auto()
    """News that should not be missed, or the answer to a key."""
    RESULT = auto()
    BANNER = auto()
    """The end of a game, or a question about it, which nobody should miss."""
    PROMPT = auto()
    """What to do next."""
    DETAIL = auto()
    ADVICE = auto()
    DANGER = auto()
    REFUSAL = auto()


class Line(NamedTuple):
    text: str
    tone: Tone = Tone.NEWS
    remark: str = ""
    """It follows the text, more quietly."""
