"""Proves that a win is forced, guided by the search. A "yes" is certain; a "no" proves nothing.

The search prunes, so it only proposes the winner's turns. Every reply, with every placement, is
then played out in a real `Game`, so repetition, the limit and the lead all count.
"""

from random import Random

from krgle.analysis.exhaustive_proof import is_legal
from krgle.opponent.search import Budget, OutOfTimeError, best_turn
from krgle.opponent.styles import Style
from krgle.rules import Game, Side, Turn
from krgle.rules.threats import Moment, winning_turn


def forces_win(game: Game, turn: Turn, own_turns: int, budget: Budget) -> bool:
    """Returns whether `turn` is proved in time to win within `own_turns`, itself included."""
    try:
        return _GuidedProver(game, game.position.to_move, budget).wins_after(turn, own_turns)
    except OutOfTimeError:
        return False


def is_lost(game: Game, opponents_turns: int, budget: Budget) -> bool:
    """Returns whether every turn is proved in time to lose within `opponents_turns`."""
    prover = _GuidedProver(game, game.position.to_move.opponent, budget)
    try:
        return all(prover.wins_after(turn, opponents_turns) for turn in game.legal_turns())
    except OutOfTimeError:
        return False


class _GuidedProver:
    """Tries the search's turn for the winner, and every turn for the loser."""

    def __init__(self, game: Game, winner: Side, budget: Budget) -> None:
        self._game = game.copy()
        self._winner = winner
        self._budget = budget
        # Most replies change nothing that matters, so what won against one is tried on the next.
        self._last_success: dict[int, Turn] = {}

    def wins_after(self, turn: Turn, own_turns: int) -> bool:
        """Returns whether the win is proved after `turn`, with `own_turns` left before it."""
        self._budget.check()
        game = self._game
        is_winners_turn = game.position.to_move is self._winner
        game.play(turn)
        if game.outcome:
            wins = game.outcome.winner is self._winner
        elif is_winners_turn:
            wins = all(self.wins_after(reply, own_turns - 1) for reply in game.legal_turns())
        else:
            wins = own_turns > 0 and self._has_winning_turn(own_turns)
        game.undo()
        return wins

    def _has_winning_turn(self, own_turns: int) -> bool:
        earlier = self._last_success.get(own_turns)
        if earlier and is_legal(self._game, earlier) and self.wins_after(earlier, own_turns):
            return True
        turn = self._propose(own_turns)
        if turn is None or not self.wins_after(turn, own_turns):
            return False
        self._last_success[own_turns] = turn
        return True

    def _propose(self, own_turns: int) -> Turn | None:
        game = self._game
        if turn := winning_turn(Moment.of(game)):
            return turn
        # The last turn looked at is the loser's, since the limit may fall after that one.
        style = Style(depth=2 * own_turns, misjudgement=0)
        result = best_turn(game, style, self._budget, Random(0))
        return result.turn if result.wins_in or game.must_pass else None
