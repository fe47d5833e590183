"""The rules of the game and their notation: no I/O, standard library only."""

from krgle.rules.errors import IllegalTurnError, InputError, UnreadableTurnError
from krgle.rules.game import Game
from krgle.rules.outcome import Outcome, Reason, Result
from krgle.rules.pattern import PUBLISHED, Pattern
from krgle.rules.position import START, Position, Side
from krgle.rules.ruleset import Blanks, Captures, Kind, Progress, Rules, Ties
from krgle.rules.turn import PASS, Turn

__all__ = [
    "PASS",
    "PUBLISHED",
    "START",
    "Blanks",
    "Captures",
    "Game",
    "IllegalTurnError",
    "InputError",
    "Kind",
    "Outcome",
    "Pattern",
    "Position",
    "Progress",
    "Reason",
    "Result",
    "Rules",
    "Side",
    "Ties",
    "Turn",
    "UnreadableTurnError",
]
