"""How a game ends. The values of results and reasons are the ones that a record's tags hold."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from krgle.rules.position import Side


class Result(StrEnum):
    WHITE_WINS = "1-0"
    BLACK_WINS = "0-1"
    DRAW = "1/2-1/2"


class Reason(StrEnum):
    PATTERN = "pattern"
    POINTS = "points"
    REPETITION = "repetition"
    RESIGNATION = "resignation"
    AGREEMENT = "agreement"
    TIME = "time"


@dataclass(frozen=True)
class Outcome:
    winner: Side | None
    reason: Reason
    is_stated: bool = field(default=False, compare=False)
    """A record gives the result and not its reason, which is therefore only presumed."""

    @property
    def result(self) -> Result:
        if self.winner is None:
            return Result.DRAW
        return Result.WHITE_WINS if self.winner is Side.WHITE else Result.BLACK_WINS


class Ending(Enum):
    """A way for the players themselves to end a game."""

    RESIGN = auto()
    DRAW = auto()
    COUNT = auto()
    FINISH = auto()
    """Not at once, but after ten more moves."""
