"""Steps and captures for a whole set of stones at once, by shifting it along the diagonals."""

from krgle.rules.squares import BOARD, CENTRE, STRIDE, SquareSet

RISING, FALLING = STRIDE + 1, STRIDE - 1
BOARD_BITS = BOARD.bit_length()
"""How far to shift one set of squares so that it can share an integer with another."""


def beside(stones: SquareSet) -> SquareSet:
    """Every square one step from any of `stones`."""
    return (stones << RISING | stones >> RISING | stones << FALLING | stones >> FALLING) & BOARD


def touching_pairs(stones: SquareSet) -> int:
    return (stones & stones << RISING).bit_count() + (stones & stones << FALLING).bit_count()


def closing_squares(own: SquareSet, enemy: SquareSet) -> SquareSet:
    """Where a step would capture. Only the bits of vacant squares mean anything."""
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
    """The two squares that shut in the line of `stones` through `stone`; none at an edge."""
    upper = lower = stone
    while upper & stones:
        upper <<= shift
    while lower & stones:
        lower >>= shift
    return upper | lower if upper & BOARD and lower & BOARD else 0


_NEAR = CENTRE | beside(CENTRE)
OUTLYING = beside(_NEAR) & ~_NEAR
EDGE = BOARD ^ _NEAR ^ OUTLYING
