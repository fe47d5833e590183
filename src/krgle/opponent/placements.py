"""The few placements worth searching, out of as many as 169,911."""

from typing import NamedTuple

from krgle.opponent.evaluation import Camp
from krgle.opponent.geometry import EDGE
from krgle.rules.squares import BOARD, CENTRE, SquareSet, squares_in


class Breadth(NamedTuple):
    """Where the first captive may go, and how many of those squares are tried."""

    region: SquareSet
    tries: int


NARROW = Breadth(EDGE, 1)
WIDE = Breadth(EDGE, EDGE.bit_count())
EVERYWHERE = Breadth(BOARD, BOARD.bit_count())


def placements(
    owner: Camp,
    spared: SquareSet,
    captors: SquareSet,
    free: SquareSet,
    captive_count: int,
    breadth: Breadth,
) -> set[SquareSet]:
    """The owner's stones after each placement that is tried. `spared` were not captured.

    Captives go to the edge, which always has room: a shade has 16 squares there and 10 stones at
    most. On the edge they block nothing and hold nothing, so no win is missed by sending them
    there. But the owner may have lacked only their leaving the centre; then they are also tried
    on the centre's other squares, so that no win is handed over that could have been withheld.
    """
    firsts = _worst_first(owner, spared, free & breadth.region)[: breadth.tries]
    if owner.is_complete(spared, captors):
        firsts += [1 << square for square in squares_in(free & CENTRE & ~breadth.region)]
    results = set()
    for first in firsts:
        stones = spared | first
        for _ in range(captive_count - 1):
            stones |= _worst_first(owner, stones, free & EDGE & ~stones)[0]
        results.add(stones)
    return results


def _worst_first(owner: Camp, stones: SquareSet, squares: SquareSet) -> list[SquareSet]:
    """Each of `squares`, by how badly the owner would stand with one more stone on it."""
    singles = [1 << square for square in squares_in(squares)]
    return sorted(singles, key=lambda single: owner.standing(stones | single))
