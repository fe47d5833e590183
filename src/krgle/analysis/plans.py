"""Where a stone that has just stepped is heading, and what it could do there.

Every plan would work on the board as it stands, if the opponent left it alone. The line that the
search expects only chooses among them: it seldom shows a capture itself, since the defender runs.
"""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from itertools import takewhile
from operator import or_
from typing import NamedTuple, TypeAlias

from krgle.opponent.geometry import beside, closing_squares
from krgle.rules import PASS, Position, Rules, Turn
from krgle.rules.squares import (
    CENTRE,
    NEIGHBOURS,
    RAYS,
    Square,
    SquareSet,
    contains,
    set_of,
    shade_of,
    squares_in,
)

Route: TypeAlias = tuple[Square, ...]

BESIDE_CENTRE = beside(CENTRE) & ~CENTRE
# In steps, a second stone's included. Before a longer plan was done the board would have changed.
_LONGEST_PLAN = 5
_LONGEST_UNEXPECTED_PLAN = 3


class Plan(NamedTuple):
    route: Route
    """The stone's further steps. There are none if it already stands where it is wanted."""
    is_expected: bool
    """Whether the search's line goes on with it."""
    captives: SquareSet = 0
    """The enemy line to be shut in. With none, the plan is to take a square of the pattern."""
    far_end: SquareSet = 0
    """The end of that line which is left to a second stone."""
    second_stones_steps: int = 0

    @property
    def steps(self) -> int:
        return len(self.route) + self.second_stones_steps


class Planner:
    """Finds plans for the stone that makes the first turn of `line`, which captures nothing."""

    def __init__(self, rules: Rules, before: Position, line: Sequence[Turn]) -> None:
        side, after = before.to_move, before.after(line[0])
        self._origin, self._target = line[0].origin, line[0].target
        self._walk = _expected_walk(line)
        later_targets = set_of(turn.target for turn in line[2::2] if turn != PASS)
        self._expected_losses = reduce(or_, (reply.captives for reply in line[1::2]), 0)
        self._others = after.stones(side) & ~(1 << self._target)
        self._held_sooner_or_later = self._others | later_targets & ~set_of(self._walk)
        self._enemy = after.stones(side.opponent) & shade_of(self._target)
        self._free = (after.vacant | 1 << self._target) & shade_of(self._target)
        self._needed = rules.needed[side]
        self._contested = rules.barred[side] | rules.needed[side.opponent]
        # Once the pattern is held, clearing the centre is all that is left, however long it takes.
        holds_all = rules.progress(before, side).holds_all
        self._longest_unexpected = _LONGEST_PLAN if holds_all else _LONGEST_UNEXPECTED_PLAN

    def best_plan(self) -> Plan | None:
        """Returns the shortest plan that the search expects, or else the shortest plausible one."""
        plans = (
            plan
            for plan in (*self._plans_to_capture(), *self._plans_to_score())
            if plan.steps <= (_LONGEST_PLAN if plan.is_expected else self._longest_unexpected)
        )
        return min(plans, key=lambda plan: (not plan.is_expected, plan.steps), default=None)

    def route_to_centre(self) -> Route:
        """Returns the route that the search expects an outlying stone to take to the centre."""
        if contains(CENTRE | BESIDE_CENTRE, self._origin):
            return ()
        goal = next(
            (square for square in self._walk if contains(BESIDE_CENTRE & self._free, square)), None
        )
        return () if goal is None else self._route_to(goal) or ()

    def _plans_to_capture(self) -> Iterator[Plan]:
        for captives, goal, far_end in self._enemy_lines():
            route = self._route_to(goal, avoiding=1 << far_end)
            second_steps = self._second_stones_steps(goal, far_end)
            if route is None or second_steps is None:
                continue
            is_expected = goal in self._walk and contains(self._held_sooner_or_later, far_end)
            if is_expected or (captives & self._contested and self._is_plausible(goal, route)):
                yield Plan(route, is_expected, captives, 1 << far_end, second_steps)

    def _plans_to_score(self) -> Iterator[Plan]:
        # Going from one square of the pattern to another scores nothing.
        scores = not contains(self._needed, self._origin)
        for goal in squares_in(self._needed & self._free):
            if not (route := self._route_to(goal)):
                continue
            is_expected = goal in self._walk
            if is_expected or (scores and self._is_plausible(goal, route)):
                yield Plan(route, is_expected)

    def _enemy_lines(self) -> Iterator[tuple[SquareSet, Square, Square]]:
        """Yields each line that could be shut in: its stones, a free end, and the other end."""
        for goal in squares_in(self._free):
            for ray in RAYS[goal]:
                line = list(takewhile(partial(contains, self._enemy), ray))
                if 0 < len(line) < len(ray) and ray[len(line)] != self._target:
                    yield set_of(line), goal, ray[len(line)]

    def _route_to(self, goal: Square, avoiding: SquareSet = 0) -> Route | None:
        """Returns a shortest route on to `goal`, if the step just made began a shortest route."""
        passable = self._quiet_squares(self._others) & ~avoiding | 1 << goal
        steps = _steps_to(goal, 1 << self._target, passable)
        if steps is None or _steps_to(goal, 1 << self._origin, passable) != steps + 1:
            return None
        walk = [self._target]
        for ring in reversed(list(_rings(goal, passable))[:steps]):
            onward = ring & passable & NEIGHBOURS[walk[-1]]
            walk.append(next(squares_in(onward & set_of(self._walk) or onward)))
        return tuple(walk[1:])

    def _second_stones_steps(self, goal: Square, far_end: Square) -> int | None:
        """Returns a second stone's steps to `far_end`, once the first stands on `goal`."""
        if contains(self._others, far_end):
            return 0
        if not contains(self._quiet_squares(self._others), goal):
            return None
        quiet = self._quiet_squares(self._others | 1 << goal)
        return _steps_to(far_end, self._others, quiet & ~(1 << goal) | 1 << far_end)

    def _quiet_squares(self, own: SquareSet) -> SquareSet:
        """Returns the free squares where a step captures nothing, and so spoils no plan."""
        return self._free & ~closing_squares(own, self._enemy)

    def _is_plausible(self, goal: Square, route: Route) -> bool:
        """Returns whether the stone should stay on course and free, with no spare one nearer."""
        turns_off = len(self._walk) > 1 and self._walk[1] not in route[:1]
        if turns_off or contains(self._expected_losses, self._walk[-1]):
            return False
        spare_stones_steps = _steps_to(goal, self._others & ~self._needed, self._free)
        return spare_stones_steps is None or len(route) <= spare_stones_steps


def _expected_walk(line: Sequence[Turn]) -> list[Square]:
    """Returns the squares that the first turn's stone steps to, until it is captured."""
    walk = [line[0].target]
    for reply, turn in zip(line[1::2], line[2::2], strict=False):
        if contains(reply.captives, walk[-1]):
            break
        if turn.origin == walk[-1]:
            walk.append(turn.target)
    return walk


def _steps_to(goal: Square, stones: SquareSet, passable: SquareSet) -> int | None:
    """Returns the fewest steps in which one of `stones` reaches `goal` over `passable` squares."""
    rings = enumerate(_rings(goal, passable))
    return next((steps for steps, ring in rings if ring & stones), None)


def _rings(goal: Square, passable: SquareSet) -> Iterator[SquareSet]:
    """Yields `goal`, then the squares one step from it, then two, and so on."""
    ring = seen = 1 << goal
    while ring:
        yield ring
        ring = beside(ring & passable) & ~seen
        seen |= ring
