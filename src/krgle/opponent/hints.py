"""A suggested turn, and a reason for it that is true."""

from random import Random
from threading import Event
from typing import NamedTuple

from krgle.opponent.budget import Budget, check_seconds
from krgle.opponent.levels import STYLES, Level
from krgle.opponent.motives import Motive, plain_motive
from krgle.opponent.search import Search
from krgle.rules import Game, Turn
from krgle.rules.squares import SquareSet

__all__ = ["Hint", "Motive", "suggest"]


class Hint(NamedTuple):
    turn: Turn
    motive: Motive
    squares: SquareSet = 0
    turns: int = 0


def suggest(game: Game, *, seconds: float = 0.5, stop: Event | None = None) -> Hint:
    check_seconds(seconds)
    game.check_open()
    turn = Search(game, STYLES[Level.EXPERT], Budget(seconds, stop)).run(Random(0)).turn
    trial = game.until(len(game.turns))
    trial.play(turn)
    if not trial.outcome:
        return Hint(turn, *plain_motive(game, turn))
    motives = {game.position.to_move: Motive.WINS, None: Motive.DRAWS}
    return Hint(turn, motives.get(trial.outcome.winner, Motive.WAITS))
