"""The opponent's public face."""

import math
from random import Random
from threading import Event

from krgle.opponent.budget import Budget, check_seconds
from krgle.opponent.levels import STYLES, Level
from krgle.rules import Game, Turn
from krgle.rules.errors import check_type


def choose_turn(
    game: Game,
    level: str = "expert",
    seconds: float = 1.0,
    seed: int | None = None,
    *,
    stop: Event | None = None,
) -> Turn:
    """A legal turn for the side to move. The game is left as it was.

    `expert` thinks for up to `seconds`. `beginner`, `casual` and `strong` look a fixed number of
    turns ahead instead, so with the same `seed` they choose the same turn on any machine.
    Setting `stop` from another thread ends the search at once, with the best turn so far.

    Raises `ValueError` for an unknown level, a time that is not positive, or a finished game.
    """
    check_type("game", game, Game)
    level = Level(level)
    check_seconds(seconds)
    game.check_open()
    budget = Budget(seconds if level is Level.EXPERT else math.inf, stop)
    # Loaded on first use, so that a launch does not wait for the search.
    from krgle.opponent.search import best_turn

    return best_turn(game, STYLES[level], budget, Random(seed)).turn
