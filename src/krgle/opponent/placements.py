"""The few placements worth searching, out of as many as 169,911."""

from collections.abc import Iterator

from krgle.opponent.evaluation import Camp
from krgle.opponent.geometry import EDGE
from krgle.rules.squares import CENTRE, SquareSet, squares_in


class Placer:
    def __init__(self, camp: Camp) -> None:
        self._camp = camp

    def choices(
        self, captors: SquareSet, spared: SquareSet, free: SquareSet, count: int, breadth: int
    ) -> Iterator[SquareSet]:
        for first in self._worst(spared, free)[:breadth]:
            stones = spared | first
            for _ in range(count - 1):
                stones |= self._worst(stones, free & ~stones)[0]
            yield stones
        if self._camp.is_complete(stones, captors):
            for square in squares_in(free & CENTRE):
                yield stones ^ first | 1 << square

    def _worst(self, stones: SquareSet, free: SquareSet) -> list[SquareSet]:
        squares = [1 << square for square in squares_in(free & EDGE)]
        return sorted(squares, key=lambda square: self._camp.standing(stones | square))
