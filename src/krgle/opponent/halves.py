"""Each shade as a board of its own.

Stones of different shades never meet, and a turn changes only one shade. So a position is a pair
of *halves*, and a search meets the same half again and again: its score and its turns are kept.
They are plain tuples because making them is the search's inner loop, and named ones are slower.
"""

from collections.abc import Iterator
from typing import Final, TypeAlias

from krgle.opponent.evaluation import Camp
from krgle.opponent.geometry import BOARD_BITS, closing_squares
from krgle.opponent.placements import NARROW, Breadth, placements
from krgle.opponent.weights import Weights
from krgle.rules import Captures, Position, Rules, Side
from krgle.rules.legal_turns import closed_lines
from krgle.rules.squares import BOARD, NEIGHBOURS, SquareSet, squares_in

# The side that is thinking, and its opponent.
US: Final = 0
THEM: Final = 1

Half: TypeAlias = tuple[int, int, int, int, int]
# A half begins with what being on turn is worth to US and to THEM. Then come:
KEY: Final = 2  # both sides' stones; the keys of two halves, joined by `|`, are a position's
SCORE: Final = 3  # our score less theirs
COMPLETE: Final = 4  # bit US and bit THEM: whose share of the pattern stands

Option: TypeAlias = tuple[int, Half, SquareSet]
"""A turn: how promising it looks to its maker, the half that it leads to, and that half's shade."""

MOST_HALVES_KEPT = 100_000
# Sorting first every turn that completes a half means that pruning never loses a win in one.
_AHEAD_OF_ALL = 100_000


def key_of(position: Position, us: Side) -> int:
    return position.stones(us) | position.stones(us.opponent) << BOARD_BITS


def stones_of(key: int) -> tuple[SquareSet, SquareSet]:
    """Ours, then theirs."""
    return key & BOARD, key >> BOARD_BITS


class Halves:
    """Every half of one shade that one search has met."""

    def __init__(self, rules: Rules, us: Side, shade: SquareSet, weights: Weights) -> None:
        self._shade = shade
        self._takes_all_lines = rules.captures is Captures.ALL
        self._camps = Camp(rules, us, shade, weights), Camp(rules, us.opponent, shade, weights)
        self._halves: dict[int, Half] = {}
        self._options: tuple[dict[int, tuple[Option, ...]], ...] = ({}, {})

    def half_of(self, position_key: int) -> Half:
        ours, theirs = stones_of(position_key)
        return self._half(ours & self._shade, theirs & self._shade)

    def options(self, half: Half, side: int) -> tuple[Option, ...]:
        """The turns of `side` on this shade, most promising first, with few placements."""
        options = self._options[side].get(half[KEY])
        if options is None:
            if len(self._halves) > MOST_HALVES_KEPT:
                self._forget()
            options = self._options[side][half[KEY]] = self.list_options(half, side, NARROW)
        return options

    def list_options(self, half: Half, side: int, breadth: Breadth) -> tuple[Option, ...]:
        ours, theirs = stones_of(half[KEY])
        if side == US:
            sign, results = 1, self._results(ours, theirs, THEM, breadth)
            children = [self._half(own, enemy) for own, enemy in results]
        else:
            sign, results = -1, self._results(theirs, ours, US, breadth)
            children = [self._half(enemy, own) for own, enemy in results]
        opponent = 1 - side
        before = sign * half[SCORE] - half[opponent]
        still_to_complete = ~half[COMPLETE] & 1 << side
        options = []
        for child in children:
            promise = sign * child[SCORE] - child[opponent] - before
            if child[COMPLETE] & still_to_complete:
                promise += _AHEAD_OF_ALL
            options.append((promise, child, self._shade))
        options.sort(reverse=True)
        return tuple(options)

    def _results(
        self, own: SquareSet, enemy: SquareSet, opponent: int, breadth: Breadth
    ) -> Iterator[tuple[SquareSet, SquareSet]]:
        """The mover's stones and the opponent's after each turn."""
        vacant = self._shade ^ own ^ enemy
        closing = closing_squares(own, enemy)
        for origin in squares_in(own):
            for target in squares_in(NEIGHBOURS[origin] & vacant):
                step = 1 << origin | 1 << target
                if not closing >> target & 1:
                    yield own ^ step, enemy
                    continue
                lines = closed_lines(own, enemy, target)
                for captives in [sum(lines)] if self._takes_all_lines else lines:
                    for placed in placements(
                        self._camps[opponent],
                        spared=enemy ^ captives,
                        captors=own ^ step,
                        free=vacant ^ step,
                        captive_count=captives.bit_count(),
                        breadth=breadth,
                    ):
                        yield own ^ step, placed

    def _half(self, ours: SquareSet, theirs: SquareSet) -> Half:
        key = ours | theirs << BOARD_BITS
        half = self._halves.get(key)
        if half is None:
            us, them = self._camps
            our_formation, their_formation = us.formation(ours), them.formation(theirs)
            our_score, our_threat, we_stand = us.assess(our_formation, their_formation)
            their_score, their_threat, they_stand = them.assess(their_formation, our_formation)
            complete = we_stand << US | they_stand << THEM
            half = (our_threat, their_threat, key, our_score - their_score, complete)
            self._halves[key] = half
        return half

    def _forget(self) -> None:
        self._halves.clear()
        for side in (US, THEM):
            self._options[side].clear()
            self._camps[side].forget()
