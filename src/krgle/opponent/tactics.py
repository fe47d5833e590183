"""Whether the side to move can win at once: an exact answer, from the rules engine."""

from collections.abc import Iterator
from itertools import islice

from krgle.rules import PASS, Position, Rules, Turn
from krgle.rules.legal_turns import placement_squares, steps
from krgle.rules.squares import CENTRE, set_of, squares_in


def winning_turn(rules: Rules, position: Position, turns_left: int | None) -> Turn | None:
    """A turn that wins by the pattern or, as the last before the limit, on points."""
    for turn in _telling_turns(rules, position):
        after = position.after(turn)
        winner = rules.winner(after) or (rules.leader(after) if turns_left == 1 else None)
        if winner is position.to_move:
            return turn
    return None


def _telling_turns(rules: Rules, position: Position) -> Iterator[Turn]:
    """Every step, with enough of its placements that one of them wins if any placement does.

    Only the centre decides a game, and captives placed there can only block the captor or score
    for their owner. The one use of doing so is to spoil the owner's pattern, and one is enough.
    """
    step = None
    for step in steps(position, rules.captures):
        if not step.captives:
            yield step
            continue
        free = placement_squares(position, step.origin, step.target)
        first, *others = islice(squares_in(free & ~CENTRE), step.captives.bit_count())
        for square in (first, *squares_in(free & CENTRE)):
            yield step._replace(placements=set_of([square, *others]))
    if step is None:
        yield PASS
