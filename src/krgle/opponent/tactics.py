"""Exact answers about the next turn, through the rules engine and with nothing pruned."""

from itertools import islice

from krgle.rules import PASS, Position, Rules, Turn
from krgle.rules.options import placement_squares, steps
from krgle.rules.squares import CENTRE, set_of, squares_in


def winner_at(rules: Rules, position: Position, turns_left: int | None) -> object:
    return rules.winner(position) or (rules.leader(position) if turns_left == 0 else None)


def winning_turn(rules: Rules, position: Position, turns_left: int | None) -> Turn | None:
    """A turn that wins at once for the side to move, by the pattern or on points, if any does."""
    for step in list(steps(position, rules.captures)) or [PASS]:
        turn = step
        if step.captives:
            free = placement_squares(position, step.origin, step.target) & ~CENTRE
            placements = set_of(islice(squares_in(free), step.captives.bit_count()))
            turn = step._replace(placements=placements)
        left = None if turns_left is None else turns_left - 1
        if winner_at(rules, position.after(turn), left) is position.to_move:
            return turn
    return None
