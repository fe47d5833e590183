"""Each shade as a board of its own.

Stones of different shades never meet, and a turn changes only one shade. So a position is a pair
of *halves*, and a search meets the same half again and again: its score and its turns are kept.
They are plain tuples because making them is the search's inner loop, and named ones are slower.
"""

from collections.abc import Iterator
from typing import Final, NamedTuple, TypeAlias

from krgle.opponent.evaluation import SideOnShade
from krgle.opponent.geometry import BOARD_BITS, EDGE, closing_squares
from krgle.opponent.referee import THEM, US, stones_of
from krgle.opponent.weights import Weights
from krgle.rules import Captures, Rules, Side
from krgle.rules.legal_turns import closed_lines
from krgle.rules.squares import BOARD, CENTRE, NEIGHBOURS, SquareSet, squares_in

Half: TypeAlias = tuple[int, int, int, int, int]
# A half begins with what being on turn is worth to US and to THEM. Then come:
KEY: Final = 2  # both sides' stones; the keys of two halves, joined by `|`, are a position's
SCORE: Final = 3  # our score less theirs
COMPLETE: Final = 4  # bit US and bit THEM: whose share of the pattern stands

RatedTurn: TypeAlias = tuple[int, Half, SquareSet]
"""A turn: how promising it looks to its maker, the half that it leads to, and that half's shade."""

MOST_HALVES_KEPT = 100_000
# Sorting first every turn that completes a half means that pruning never loses a win in one.
_AHEAD_OF_ALL = 100_000
# Each target, the same as a set, and that with the origin: unpacking sets is the slow part.
_STEPS_FROM = {
    origin: [(target, 1 << target, 1 << target | 1 << origin) for target in squares_in(targets)]
    for origin, targets in NEIGHBOURS.items()
}


class PlacementBreadth(NamedTuple):
    """Where the first captive may go, and how many of those squares are tried."""

    region: SquareSet
    tries: int


ONE_EDGE_SQUARE = PlacementBreadth(EDGE, 1)
EVERY_EDGE_SQUARE = PlacementBreadth(EDGE, EDGE.bit_count())
EVERY_SQUARE = PlacementBreadth(BOARD, BOARD.bit_count())


class Halves:
    """Every half of one shade that one search has met."""

    def __init__(self, rules: Rules, us: Side, shade: SquareSet, weights: Weights) -> None:
        self._shade = shade
        self._takes_all_lines = rules.captures is Captures.ALL
        self._sides = (
            SideOnShade(rules, us, shade, weights),
            SideOnShade(rules, us.opponent, shade, weights),
        )
        self._halves: dict[int, Half] = {}
        self._turns: tuple[dict[int, tuple[RatedTurn, ...]], ...] = ({}, {})

    def half_of(self, position_key: int) -> Half:
        ours, theirs = stones_of(position_key)
        return self._half(ours & self._shade, theirs & self._shade)

    def turns(self, half: Half, side: int) -> tuple[RatedTurn, ...]:
        """Returns the side's turns on this shade, most promising first, with few placements."""
        turns = self._turns[side].get(half[KEY])
        if turns is None:
            if len(self._halves) > MOST_HALVES_KEPT:
                self._forget()
            turns = self._turns[side][half[KEY]] = self.list_turns(half, side, ONE_EDGE_SQUARE)
        return turns

    def list_turns(self, half: Half, side: int, breadth: PlacementBreadth) -> tuple[RatedTurn, ...]:
        ours, theirs = stones_of(half[KEY])
        if side == US:
            sign, stones_after = 1, self._stones_after_turns(ours, theirs, THEM, breadth)
            children = [self._half(own, enemy) for own, enemy in stones_after]
        else:
            sign, stones_after = -1, self._stones_after_turns(theirs, ours, US, breadth)
            children = [self._half(enemy, own) for own, enemy in stones_after]
        opponent = 1 - side
        before = sign * half[SCORE] - half[opponent]
        still_to_complete = ~half[COMPLETE] & 1 << side
        turns = []
        for child in children:
            rating = sign * child[SCORE] - child[opponent] - before
            if child[COMPLETE] & still_to_complete:
                rating += _AHEAD_OF_ALL
            turns.append((rating, child, self._shade))
        turns.sort(reverse=True)
        return tuple(turns)

    def _stones_after_turns(
        self, own: SquareSet, enemy: SquareSet, opponent: int, breadth: PlacementBreadth
    ) -> Iterator[tuple[SquareSet, SquareSet]]:
        """Yields the mover's stones and the opponent's after each turn."""
        vacant = self._shade ^ own ^ enemy
        closing = closing_squares(own, enemy)
        for origin in squares_in(own):
            for target, arrival, step in _STEPS_FROM[origin]:
                if not arrival & vacant:
                    continue
                if not arrival & closing:
                    yield own ^ step, enemy
                    continue
                lines = closed_lines(own, enemy, target)
                for captives in [sum(lines)] if self._takes_all_lines else lines:
                    for placed in _placements_to_try(
                        self._sides[opponent],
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
            us, them = self._sides
            our_formation, their_formation = us.formation(ours), them.formation(theirs)
            our_score, our_threat, ours_done = us.assess(our_formation, their_formation)
            their_score, their_threat, theirs_done = them.assess(their_formation, our_formation)
            complete = ours_done << US | theirs_done << THEM
            half = (our_threat, their_threat, key, our_score - their_score, complete)
            self._halves[key] = half
        return half

    def _forget(self) -> None:
        self._halves.clear()
        for side in (US, THEM):
            self._turns[side].clear()
            self._sides[side].forget()


def _placements_to_try(
    owner: SideOnShade,
    spared: SquareSet,
    captors: SquareSet,
    free: SquareSet,
    captive_count: int,
    breadth: PlacementBreadth,
) -> set[SquareSet]:
    """Returns the owner's stones after each placement tried. `spared` were not captured.

    There can be 169,911 placements, so only a few are searched.

    Captives go to the edge, which always has room: a shade has 16 squares there and 10 stones at
    most. On the edge they block nothing and hold nothing, so no win is missed by sending them
    there. But the owner may have lacked only their leaving the centre; then they are also tried
    on the centre's other squares, so that no win is handed over that could have been withheld.
    """
    firsts = _worst_first(owner, spared, free & breadth.region)[: breadth.tries]
    if owner.share.is_complete(spared, captors):
        firsts += [1 << square for square in squares_in(free & CENTRE & ~breadth.region)]
    results = set()
    for first in firsts:
        stones = spared | first
        for _ in range(captive_count - 1):
            stones |= _worst_first(owner, stones, free & EDGE & ~stones)[0]
        results.add(stones)
    return results


def _worst_first(owner: SideOnShade, stones: SquareSet, squares: SquareSet) -> list[SquareSet]:
    """Returns `squares` one by one, starting where an extra stone helps the owner least."""
    singles = [1 << square for square in squares_in(squares)]
    return sorted(singles, key=lambda single: owner.score_alone(stones | single))
