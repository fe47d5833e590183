"""Steps and captures for a whole set of stones at once, by shifting it along the diagonals."""

from krgle.rules.squares import BOARD, CENTRE, STRIDE, SquareSet

RISING, FALLING = STRIDE + 1, STRIDE - 1


def beside(stones: SquareSet) -> SquareSet:
    """Every square one step from any of `stones`."""
    return (stones << RISING | stones >> RISING | stones << FALLING | stones >> FALLING) & BOARD


def closing_squares(own: SquareSet, enemy: SquareSet) -> SquareSet:
    """The squares just beyond each enemy line that starts at an own stone. Some are not vacant."""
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


_NEAR = CENTRE | beside(CENTRE)
_INLAND = _NEAR | beside(_NEAR)
EDGE = BOARD ^ _INLAND
RINGS = (_NEAR ^ CENTRE, _INLAND ^ _NEAR, EDGE)
"""The squares one, two and three steps from the centre."""
