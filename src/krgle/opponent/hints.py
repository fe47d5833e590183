"""A suggested turn, and a reason for it that is true."""

from random import Random
from threading import Event
from typing import NamedTuple

from krgle.opponent.budget import Budget, check_seconds
from krgle.opponent.levels import STYLES, Level
from krgle.opponent.motives import Motive, plain_motive
from krgle.opponent.proof import forces_win
from krgle.opponent.search import Verdict, best_turn
from krgle.rules import Game, Turn
from krgle.rules.squares import SquareSet

__all__ = ["Hint", "Motive", "suggest"]


class Hint(NamedTuple):
    turn: Turn
    motive: Motive
    squares: SquareSet = 0
    """The squares that the motive speaks of."""
    turns: int = 0
    """For `FORCES_WIN`, the most turns of the mover's own that it takes, this one included."""


def suggest(game: Game, *, seconds: float = 0.5, stop: Event | None = None) -> Hint:
    """The expert's turn. A search that foresees a win ends early, leaving time to prove it."""
    check_seconds(seconds)
    game.check_open()
    budget = Budget(seconds, stop)
    return explain(game, best_turn(game, STYLES[Level.EXPERT], budget, Random(0)), budget)


def explain(game: Game, verdict: Verdict, budget: Budget) -> Hint:
    turn = verdict.turn
    trial = game.until(len(game.turns))
    trial.play(turn)
    if trial.outcome:
        motives = {game.position.to_move: Motive.WINS, None: Motive.DRAWS}
        return Hint(turn, motives.get(trial.outcome.winner, Motive.WAITS))
    if verdict.wins_in and forces_win(game, turn, verdict.wins_in, budget):
        return Hint(turn, Motive.FORCES_WIN, turns=verdict.wins_in)
    return Hint(turn, *plain_motive(game, turn))
