"""The shape that wins the game."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from operator import getitem

from krgle.rules.errors import InputError
from krgle.rules.position import START, Side
from krgle.rules.squares import (
    CENTRE,
    CENTRE_ROWS,
    DARK,
    LIGHT,
    SquareSet,
    contains,
    distance,
    set_of,
    squares_in,
    turned,
)
from krgle.rules.text import excerpt, unaccented

_PUBLISHED_ROWS = {
    "diagonal": "--o/-o-/o--",
    "corners": "o-o/---/o-o",
    "angle": "--o/--o/ooo",
    "cross": "-o-/ooo/-o-",
    "ring": "ooo/o-o/ooo",
    "block": "ooo/ooo/ooo",
}
POLISH_NAMES = {
    "przekatna": "diagonal",
    "rogi": "corners",
    "naroznik": "angle",
    "krzyz": "cross",
    "pierscien": "ring",
    "kwadrat": "block",
}
"""As the Polish screen shows them, without accents: people copy them into records."""


@dataclass(frozen=True, repr=False)
class Pattern:
    """A non-empty set of centre squares, as White sees them.

    >>> Pattern.parse("-o-/ooo/-o-")
    Pattern.parse('cross')
    """

    squares: SquareSet

    def __post_init__(self) -> None:
        if not isinstance(self.squares, int):
            raise TypeError("make a pattern with Pattern.parse(text)")
        if not self.squares or self.squares & ~CENTRE:
            raise InputError("a pattern needs at least one stone, all in the centre")

    @classmethod
    def parse(cls, text: str) -> "Pattern":
        """Reads a published pattern's name, or three rows from White's seat, top first."""
        notation = "".join(unaccented(text).split())
        rows = _PUBLISHED_ROWS.get(POLISH_NAMES.get(notation, notation), notation)
        if not re.fullmatch(r"[o-]{3}/[o-]{3}/[o-]{3}", rows):
            raise InputError(
                'unknown pattern "{word}": use {names}, or three rows like -o-/ooo/-o-',
                word=excerpt(text),
                names=", ".join(_PUBLISHED_ROWS),
            )
        cells = zip(sum(CENTRE_ROWS, ()), rows.replace("/", ""), strict=True)
        return cls(set_of(square for square, cell in cells if cell == "o"))

    def __str__(self) -> str:
        return self.name or self.rows

    def __repr__(self) -> str:
        return f"Pattern.parse({str(self)!r})"

    @cached_property
    def rows(self) -> str:
        return "/".join(
            "".join("o" if contains(self.squares, square) else "-" for square in row)
            for row in CENTRE_ROWS
        )

    @cached_property
    def name(self) -> str | None:
        """The published name, if the pattern has one."""
        return next((name for name, rows in _PUBLISHED_ROWS.items() if rows == self.rows), None)

    def squares_for(self, side: Side) -> SquareSet:
        """Returns the squares that `side` must hold, reading the pattern from that side's seat."""
        if side is Side.WHITE:
            return self.squares
        return set_of(turned(square) for square in squares_in(self.squares))

    @cached_property
    def fewest_steps(self) -> int:
        """How many steps the pattern takes from the usual start, unopposed."""
        total = 0
        for shade in (DARK, LIGHT):
            # One row a square of the pattern: each stone's distance from it.
            rows = [
                [distance(stone, square) for stone in squares_in(START.white & shade)]
                for square in squares_in(self.squares & shade)
            ]
            orders = permutations(range((START.white & shade).bit_count()), len(rows))
            total += min(sum(map(getitem, rows, order)) for order in orders)
        return total


PUBLISHED = tuple(Pattern.parse(name) for name in _PUBLISHED_ROWS)
"""The six published patterns, fewest steps first."""
FIRST_GAME_PATTERN = PUBLISHED[0]
