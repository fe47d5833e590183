"""The board's geometry.

A square is the number `10 * rank + file`, both from 0, and a set of squares is an int with those
bits set. The tenth file is padding, so a diagonal that leaves the board cannot wrap round it.
"""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from krgle.rules.errors import UnreadableTurnError
from krgle.rules.text import excerpt

Square: TypeAlias = int
SquareSet: TypeAlias = int

SIZE = 9
FILES = "abcdefghi"
RANKS = "123456789"
STRIDE = SIZE + 1
DIAGONALS = (STRIDE + 1, STRIDE - 1, -STRIDE + 1, -STRIDE - 1)


def square_at(file: int, rank: int) -> Square:
    return STRIDE * rank + file


def file_of(square: Square) -> int:
    return square % STRIDE


def rank_of(square: Square) -> int:
    return square // STRIDE


def set_of(squares: Iterable[Square]) -> SquareSet:
    members = 0
    for square in squares:
        members |= 1 << square
    return members


def squares_in(members: SquareSet) -> Iterator[Square]:
    while members:
        lowest = members & -members
        yield lowest.bit_length() - 1
        members ^= lowest


def contains(members: SquareSet, square: Square) -> bool:
    return members >> square & 1 == 1


SQUARES = tuple(square_at(file, rank) for rank in range(SIZE) for file in range(SIZE))
BOARD = set_of(SQUARES)
DARK = set_of(square for square in SQUARES if (file_of(square) + rank_of(square)) % 2 == 0)
LIGHT = BOARD ^ DARK
CENTRE_ROWS = tuple(tuple(square_at(file, rank) for file in (3, 4, 5)) for rank in (5, 4, 3))
CENTRE = set_of(square for row in CENTRE_ROWS for square in row)
MIDDLE = CENTRE_ROWS[1][1]

_NAMES = {square: FILES[file_of(square)] + RANKS[rank_of(square)] for square in SQUARES}
_BY_NAME = {name: square for square, name in _NAMES.items()}


def _ray(square: Square, direction: int) -> tuple[Square, ...]:
    onward = square + direction
    return (onward, *_ray(onward, direction)) if onward in _NAMES else ()


RAYS = {
    square: tuple(ray for direction in DIAGONALS if (ray := _ray(square, direction)))
    for square in SQUARES
}
NEIGHBOURS = {square: set_of(ray[0] for ray in RAYS[square]) for square in SQUARES}


def shade_of(square: Square) -> SquareSet:
    """Returns every square of this square's shade: `DARK` or `LIGHT`."""
    return DARK if contains(DARK, square) else LIGHT


def turned(square: Square) -> Square:
    """Returns where a square lands when the board is turned by 180 degrees."""
    return SQUARES[-1] - square


def distance(origin: Square, target: Square) -> int:
    """Returns the steps between two squares of one shade on an empty board."""
    return max(abs(file_of(origin) - file_of(target)), abs(rank_of(origin) - rank_of(target)))


def name_of(square: Square) -> str:
    return _NAMES[square]


def names_in(members: SquareSet) -> list[str]:
    return sorted(_NAMES[square] for square in squares_in(members))


def parse_square(name: str) -> Square:
    """
    >>> name_of(parse_square("e5"))
    'e5'
    """
    if name not in _BY_NAME:
        raise UnreadableTurnError(
            "{word} is not a square: files run a-i and ranks 1-9", word=excerpt(name)
        )
    return _BY_NAME[name]
