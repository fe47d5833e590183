"""The search's fast copy of the rulings: completion, points, the lead and the count.

`Rules` and `Game` own them, but need a whole `Position`, which the search never builds. No other
copy is kept in this package, and tests/opponent/test_referee.py checks this one against them.
"""

from typing import Final

from krgle.opponent.geometry import BOARD_BITS
from krgle.rules import Game, Position, Rules, Side, Ties
from krgle.rules.squares import BOARD, CENTRE, SquareSet

# The side that is thinking, and its opponent. A `ply` counts turns from now: even ones are ours.
US: Final = 0
THEM: Final = 1


def key_of(position: Position, us: Side) -> int:
    return position.stones(us) | position.stones(us.opponent) << BOARD_BITS


def stones_of(key: int) -> tuple[SquareSet, SquareSet]:
    """Returns our stones, then theirs."""
    return key & BOARD, key >> BOARD_BITS


class PatternShare:
    """The part of one side's pattern that lies on one shade."""

    def __init__(self, rules: Rules, side: Side, shade: SquareSet) -> None:
        self.needed = rules.needed[side] & shade
        self._barred = rules.barred[side] & shade

    def is_complete(self, own: SquareSet, enemy: SquareSet) -> bool:
        return own & CENTRE == self.needed and not enemy & self._barred


def winner_by_pattern(complete: int, ply: int) -> int:
    """Returns US or THEM, by the bit set in `complete`. With both set, the last mover wins."""
    to_move = ply & 1
    return to_move if complete == 1 << to_move else 1 - to_move


class Referee:
    """Keeps the points for a search. A lead is 1 if ours, -1 if theirs and 0 if nobody's."""

    def __init__(self, game: Game) -> None:
        rules, us = game.rules, game.position.to_move
        self._our_squares = rules.needed[us]
        self._their_squares = rules.needed[us.opponent] << BOARD_BITS
        self._turns_made = game.turn_count
        self.lead_matters = rules.ties is Ties.LEAD and rules.limit is not None
        """If not, the lead stays nobody's, so that it never tells two positions apart."""
        self.lead_now = {us: 1, us.opponent: -1, None: 0}[game.lead] if self.lead_matters else 0

    def margin(self, key: int) -> int:
        """Returns our points minus theirs."""
        return (key & self._our_squares).bit_count() - (key & self._their_squares).bit_count()

    def lead_at(self, key: int, ply: int, earlier_lead: int) -> int:
        if not self.lead_matters or (self._turns_made + ply) & 1:
            return earlier_lead
        margin = self.margin(key)
        return 1 if margin > 0 else -1 if margin else earlier_lead

    def winner_on_points(self, key: int, lead: int) -> int | None:
        advantage = self.margin(key) or lead
        return None if not advantage else US if advantage > 0 else THEM
