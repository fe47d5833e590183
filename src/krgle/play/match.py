"""The running score of a series of rematches."""

from typing import NamedTuple

from krgle.rules import Outcome, Side


class Match(NamedTuple):
    """Scores follow the players, who swap sides every game."""

    first_player: Side = Side.WHITE
    wins: tuple[int, int] = (0, 0)
    draws: int = 0

    @property
    def games(self) -> int:
        return sum(self.wins) + self.draws

    def wins_of(self, side: Side) -> int:
        """Returns the wins of whoever has `side` in the current game."""
        return self.wins[side is not self.first_player]

    def including(self, outcome: Outcome | None) -> "Match":
        if outcome is None:
            return self
        if outcome.winner is None:
            return self._replace(draws=self.draws + 1)
        first, second = self.wins
        first_won = outcome.winner is self.first_player
        return self._replace(wins=(first + first_won, second + (not first_won)))

    def swapped(self) -> "Match":
        return self._replace(first_player=self.first_player.opponent)
