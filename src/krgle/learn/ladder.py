"""How the player has fared against each level. It is worked out from the saved games."""

from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from krgle.opponent.levels import Computer, Level
from krgle.records.record import UNRATED, Record
from krgle.records.saved import rated_games
from krgle.rules import START, Result, Side

_WINS_TO_CLIMB = 2
_LEVEL_ABOVE = dict(pairwise(Level))


class Fate(Enum):
    WON = auto()
    DRAWN = auto()
    LOST = auto()


class Ladder(NamedTuple):
    games: list[tuple[Level, Fate]]
    """The latest first."""

    @classmethod
    def load(cls) -> "Ladder":
        games = []
        for record in rated_games(mentioning="Computer"):
            computer, outcome = Computer.from_tag(record.computer), record.game.outcome
            if computer and outcome and level_at_stake(record):
                games.append((computer.level, _fate(outcome.result, computer.side)))
        return cls(games)

    def tally(self, level: Level) -> list[int]:
        """Returns the games won, drawn and lost."""
        return [self.games.count((level, fate)) for fate in Fate]

    @property
    def suggestion(self) -> Level | None:
        """The level above the one last played, once that has been beaten twice running."""
        if not self.games:
            return None
        latest = self.games[0][0]
        fates = [fate for level, fate in self.games if level is latest]
        is_beaten = fates[:_WINS_TO_CLIMB] == [Fate.WON] * _WINS_TO_CLIMB
        return _LEVEL_ABOVE.get(latest) if is_beaten else None


def level_at_stake(record: Record) -> Level | None:
    """Returns the level played, if the game has ended and is one that the ladder counts."""
    computer, game = Computer.from_tag(record.computer), record.game
    # A set-up position can be won whoever is the stronger.
    is_rated = game.outcome and game.start == START and not record.tag(UNRATED)
    return computer.level if computer and is_rated else None


def _fate(result: Result, computers_side: Side) -> Fate:
    if result is Result.DRAW:
        return Fate.DRAWN
    is_whites = result is Result.WHITE_WINS
    return Fate.LOST if is_whites == (computers_side is Side.WHITE) else Fate.WON
