"""Steps, captures and distances for a whole set of stones at once, by integer arithmetic.

Shifting a set of squares moves all of it along a diagonal.
"""

from functools import cache
from itertools import permutations
from typing import TypeAlias

from krgle.rules.position import DARK_STONES, LIGHT_STONES
from krgle.rules.squares import (
    BOARD,
    CENTRE,
    DARK,
    STRIDE,
    SquareSet,
    distance,
    squares_in,
)

RISING, FALLING = STRIDE + 1, STRIDE - 1
BOARD_BITS = BOARD.bit_length()
"""How far to shift one set of squares so that it can share an integer with another."""


def beside(stones: SquareSet) -> SquareSet:
    """Returns every square one step from any of `stones`."""
    return (stones << RISING | stones >> RISING | stones << FALLING | stones >> FALLING) & BOARD


_NEAR = CENTRE | beside(CENTRE)
OUTLYING = beside(_NEAR) & ~_NEAR
EDGE = BOARD ^ _NEAR ^ OUTLYING


def touching_pairs(stones: SquareSet) -> int:
    return (stones & stones << RISING).bit_count() + (stones & stones << FALLING).bit_count()


def closing_squares(own: SquareSet, enemy: SquareSet) -> SquareSet:
    """Returns the squares where a step would capture. Ignore any that are occupied."""
    beyond = 0
    for shift in (RISING, FALLING):
        line = own << shift & enemy
        while line:
            line <<= shift
            beyond |= line
            line &= enemy
        line = own >> shift & enemy
        while line:
            line >>= shift
            beyond |= line
            line &= enemy
    return beyond


def line_ends(stones: SquareSet, stone: SquareSet, shift: int) -> SquareSet:
    """Returns the two squares that shut in the line through `stone`; none at an edge."""
    upper = lower = stone
    while upper & stones:
        upper <<= shift
    while lower & stones:
        lower >>= shift
    return upper | lower if upper & BOARD and lower & BOARD else 0


class Assignment:
    """The fewest steps that bring stones of one shade to their targets, on an empty board.

    Every pairing of stones with targets is tried at once, each in one byte of a long integer. A
    stone's share of all the pairings is looked up, so five additions total the 120 of them, some
    twenty times faster than a loop would.
    """

    def __init__(self, shade: SquareSet, targets: SquareSet) -> None:
        stone_count = DARK_STONES if shade == DARK else LIGHT_STONES
        squares = list(squares_in(targets))
        spare = len(squares)
        roles = [*range(spare), *[spare] * (stone_count - spare)]
        pairings = sorted(set(permutations(roles)))
        steps_by_role = {
            square: bytes(distance(square, target) for target in squares).ljust(256, b"\0")
            for square in squares_in(shade)
        }
        self._pairing_count = len(pairings)
        self._shares = [
            {
                square: int.from_bytes(roles_of_stone.translate(steps))
                for square, steps in steps_by_role.items()
            }
            for roles_of_stone in map(bytes, zip(*pairings, strict=True))
        ]

    def steps(self, stones: SquareSet) -> int:
        """Returns the fewest steps. If stones are missing, the rest take the best targets."""
        totals = 0
        for shares, square in zip(self._shares, squares_in(stones), strict=False):
            totals += shares[square]
        return min(totals.to_bytes(self._pairing_count))


@cache
def assignment_to(shade: SquareSet, targets: SquareSet) -> Assignment:
    """Returns a cached `Assignment`. There are only 48, and they never change."""
    return Assignment(shade, targets)


Flanks: TypeAlias = tuple[tuple[int, int], ...]
"""For each stone in the centre, the stacked ends of its line on either diagonal."""

_LAYERS = 5
_IN_EVERY_LAYER = sum(1 << BOARD_BITS * layer for layer in range(_LAYERS))
# By bits shared. Stones six or more steps off count for nothing. With both ends already held,
# one of the two has to step away and back, so that is no better than being two steps off.
_PROGRESS = (0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 4)


def reach_of(stones: SquareSet) -> int:
    """Returns the squares within 0, 1, 2, 3 and 4 steps of `stones`, stacked in one integer.

    The two ends of an enemy line, stacked likewise, share one more bit with it for every step that
    has been made towards either end. So a siege is measured with no loop over the besiegers.
    """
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
    """Returns the steps made towards capturing each central enemy, on its weaker diagonal.

    Counting only the steps to the pattern, no turn looks like progress once a defender stands in
    the way: the capture that would clear it lies beyond the horizon. This leads there step by step.
    """
    progress = 0
    for rising, falling in enemy_flanks:
        one = _PROGRESS[(reach & rising).bit_count()]
        other = _PROGRESS[(reach & falling).bit_count()]
        progress += one if one > other else other
    return progress
