"""A suggested turn, and a reason for it that is true."""

from random import Random
from threading import Event

from krgle.opponent.budget import Budget, check_seconds
from krgle.opponent.levels import STYLES, Level
from krgle.opponent.motives import Hint, Motive
from krgle.rules import Game

__all__ = ["Hint", "Motive", "suggest"]


def suggest(game: Game, *, seconds: float = 0.5, stop: Event | None = None) -> Hint:
    """The expert's turn. A search that foresees a win ends early, leaving time to prove it."""
    check_seconds(seconds)
    game.check_open()
    budget = Budget(seconds, stop)
    # Loaded on first use, so that a launch does not wait for the search.
    from krgle.opponent.explanation import explain
    from krgle.opponent.search import best_turn

    return explain(game, best_turn(game, STYLES[Level.EXPERT], budget, Random(0)), budget)
