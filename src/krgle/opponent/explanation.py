"""The strongest thing that can truthfully be said for the search's turn."""

from krgle.opponent.budget import Budget
from krgle.opponent.motives import Hint, Motive, plain_motive
from krgle.opponent.proof import forces_win
from krgle.opponent.search import Verdict
from krgle.rules import Game


def explain(game: Game, verdict: Verdict, budget: Budget) -> Hint:
    turn = verdict.turn
    trial = game.until()
    trial.play(turn)
    if trial.outcome:
        motives = {game.position.to_move: Motive.WINS, None: Motive.DRAWS}
        return Hint(turn, motives.get(trial.outcome.winner, Motive.WAITS))
    if verdict.wins_in and forces_win(game, turn, verdict.wins_in, budget):
        return Hint(turn, Motive.FORCES_WIN, turns=verdict.wins_in)
    return Hint(turn, *plain_motive(game, turn))
