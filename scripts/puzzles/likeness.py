"""Which puzzles are near-duplicates, whichever side plays and however the board is turned."""

from functools import cache
from itertools import product
from typing import NamedTuple

from krgle.learn.puzzles import Puzzle
from krgle.rules.squares import (
    CENTRE,
    MIDDLE,
    SquareSet,
    file_of,
    rank_of,
    set_of,
    square_at,
    squares_in,
)
from scripts.puzzles.positions import INNER

FEW_DIFFERENCES = 4


class View(NamedTuple):
    """A puzzle as its solver sees it."""

    target: SquareSet
    captives: SquareSet
    origin: SquareSet
    own: SquareSet
    enemy: SquareSet

    def differences(self, other: "View", within: SquareSet) -> int:
        return (((self.own ^ other.own) | (self.enemy ^ other.enemy)) & within).bit_count()


def are_alike(one: Puzzle, other: Puzzle) -> bool:
    """Whether two puzzles share a key and a centre, or nearly all their stones on c3-g7."""
    view = _views(one)[0]
    swapped = view._replace(own=view.enemy, enemy=view.own)
    return any(
        (view[:3] == it[:3] and not view.differences(it, CENTRE))
        or min(view.differences(it, INNER), swapped.differences(it, INNER)) <= FEW_DIFFERENCES
        for it in _views(other)
    )


def motif(puzzle: Puzzle) -> tuple[SquareSet, SquareSet]:
    """Returns where the key lands and what it takes."""
    return min((view.target, view.captives) for view in _views(puzzle))


@cache
def _views(puzzle: Puzzle) -> list[View]:
    key = puzzle.turns[0]
    parts = 1 << key.target, key.captives, 1 << key.origin, *puzzle.start.own_and_enemy()
    return [
        View(*(_image(part, *symmetry) for part in parts))
        for symmetry in product((1, -1), repeat=3)
    ]


def _image(squares: SquareSet, across: int, up: int, order: int) -> SquareSet:
    """Mirrors the squares for each argument that is -1: in the e-file, rank 5, a long diagonal."""
    middle = file_of(MIDDLE)
    return set_of(
        square_at(
            *(middle + across * (file_of(it) - middle), middle + up * (rank_of(it) - middle))[
                ::order
            ]
        )
        for it in squares_in(squares)
    )
