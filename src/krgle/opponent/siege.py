"""How near one side is to capturing the enemy stones in the centre.

Counting only the steps to the pattern, no turn looks like progress once a defender stands in the
way: the capture that would clear it lies beyond the horizon. This measure leads there step by step.

It is made for speed. A side's *reach* stacks five sets of squares in one integer: those within 0,
1, 2, 3 and 4 steps of its stones. The two ends of an enemy line, stacked likewise, then share one
more bit with that reach for every step that has been made towards either end.
"""

from typing import TypeAlias

from krgle.opponent.geometry import BOARD_BITS, FALLING, RISING, beside, line_ends
from krgle.rules.squares import CENTRE, SquareSet, squares_in

Flanks: TypeAlias = tuple[tuple[int, int], ...]
"""For each stone in the centre, the stacked ends of its line on either diagonal."""

_LAYERS = 5
_IN_EVERY_LAYER = sum(1 << BOARD_BITS * layer for layer in range(_LAYERS))
# By bits shared. Stones six or more steps off count for nothing. With both ends already held,
# one of the two has to step away and back, so that is no better than being two steps off.
_PROGRESS = (0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 4)


def reach_of(stones: SquareSet) -> int:
    reach = stones
    for _ in range(_LAYERS - 1):
        stones |= beside(stones)
        reach = reach << BOARD_BITS | stones
    return reach


def flanks_of(stones: SquareSet) -> Flanks:
    return tuple(
        (
            line_ends(stones, 1 << square, RISING) * _IN_EVERY_LAYER,
            line_ends(stones, 1 << square, FALLING) * _IN_EVERY_LAYER,
        )
        for square in squares_in(stones & CENTRE)
    )


def siege_progress(reach: int, enemy_flanks: Flanks) -> int:
    """Steps made towards capturing each enemy in the centre, along its more exposed diagonal."""
    progress = 0
    for rising, falling in enemy_flanks:
        one = _PROGRESS[(reach & rising).bit_count()]
        other = _PROGRESS[(reach & falling).bit_count()]
        progress += one if one > other else other
    return progress
