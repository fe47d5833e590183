"""The opponent's public face."""

import math
from random import Random
from threading import Event

from krgle.opponent.budget import Budget, check_seconds
from krgle.opponent.levels import STYLES, Level
from krgle.opponent.search import Search
from krgle.rules import Game, Turn


def choose_turn(
    game: Game,
    level: str = "expert",
    seconds: float = 1.0,
    seed: int | None = None,
    *,
    stop: Event | None = None,
) -> Turn:
    """A legal turn for the side to move. The game is left as it was."""
    level = Level(level)
    check_seconds(seconds)
    game.check_open()
    budget = Budget(seconds if level is Level.EXPERT else math.inf, stop)
    return Search(game, STYLES[level], budget).run(Random(seed)).turn
