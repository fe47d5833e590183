"""Each shade as a board of its own.

Stones of different shades never meet, and a turn changes only one shade. So a position is a pair
of halves, and a search meets the same half again and again: its value and its turns are kept.
"""

from collections.abc import Iterator
from typing import Final, TypeAlias

from krgle.opponent.evaluation import Camp
from krgle.opponent.geometry import beside, closing_squares
from krgle.opponent.placements import Placer
from krgle.opponent.weights import Weights
from krgle.rules import Captures, Position, Rules, Side
from krgle.rules.options import closed_lines
from krgle.rules.squares import NEIGHBOURS, SquareSet, squares_in

US: Final = 0
THEM: Final = 1

Half: TypeAlias = tuple[int, int, int, int, int]
KEY: Final = 0
SCORE: Final = 1
COMPLETE: Final = 4
Option: TypeAlias = tuple[int, Half, int]

KEY_SHIFT: Final = 90
_OUR_BITS: Final = (1 << KEY_SHIFT) - 1


def stones_of(key: int) -> tuple[SquareSet, SquareSet]:
    return key & _OUR_BITS, key >> KEY_SHIFT


class Halves:
    def __init__(
        self, rules: Rules, us: Side, shade: SquareSet, weights: tuple[Weights, Weights]
    ) -> None:
        self._us = us
        self._shade = shade
        self._takes_all_lines = rules.captures is Captures.ALL
        self._camps = (
            Camp(rules, us, shade, weights[US]),
            Camp(rules, us.opponent, shade, weights[THEM]),
        )
        self._placers = (Placer(self._camps[THEM]), Placer(self._camps[US]))
        self._halves: dict[int, Half] = {}
        self._options: tuple[dict[int, tuple[Option, ...]], ...] = ({}, {})

    def of(self, position: Position) -> Half:
        ours, theirs = position.stones(self._us), position.stones(self._us.opponent)
        return self._half(ours & self._shade, theirs & self._shade)

    def options(self, half: Half, side: int) -> tuple[Option, ...]:
        known = self._options[side].get(half[KEY])
        if known is None:
            known = self._options[side][half[KEY]] = self.list_options(half, side, 1)
        return known

    def list_options(self, half: Half, side: int, breadth: int) -> tuple[Option, ...]:
        ours, theirs = stones_of(half[KEY])
        options = []
        if side == US:
            before = half[SCORE] - half[3]
            for own, enemy in self._results(ours, theirs, side, breadth):
                child = self._half(own, enemy)
                options.append((child[SCORE] - child[3] - before, child, self._shade))
        else:
            before = half[SCORE] + half[2]
            for own, enemy in self._results(theirs, ours, side, breadth):
                child = self._half(enemy, own)
                options.append((before - child[SCORE] - child[2], child, self._shade))
        return tuple(sorted(options, reverse=True))

    def _results(
        self, own: SquareSet, enemy: SquareSet, side: int, breadth: int
    ) -> Iterator[tuple[SquareSet, SquareSet]]:
        vacant = self._shade ^ own ^ enemy
        closing = closing_squares(own, enemy)
        for target in squares_in(beside(own) & vacant):
            for origin in squares_in(NEIGHBOURS[target] & own):
                step = 1 << origin | 1 << target
                if not closing >> target & 1:
                    yield own ^ step, enemy
                    continue
                lines = closed_lines(own, enemy, target)
                for captives in [sum(lines)] if self._takes_all_lines else lines:
                    for placed in self._placers[side].choices(
                        own ^ step, enemy ^ captives, vacant ^ step, captives.bit_count(), breadth
                    ):
                        yield own ^ step, placed

    def _half(self, ours: SquareSet, theirs: SquareSet) -> Half:
        key = ours | theirs << KEY_SHIFT
        half = self._halves.get(key)
        if half is None:
            us, them = self._camps
            our_score, our_threat = us.assess(ours, theirs)
            their_score, their_threat = them.assess(theirs, ours)
            complete = us.is_complete(ours, theirs) | them.is_complete(theirs, ours) << 1
            half = (key, our_score - their_score, our_threat, their_threat, complete)
            self._halves[key] = half
        return half
