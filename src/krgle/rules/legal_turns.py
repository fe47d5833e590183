"""What the side to move may do: its steps, their captures and the captives' squares."""

from collections.abc import Iterator
from itertools import combinations

from krgle.rules.position import Position
from krgle.rules.ruleset import Captures
from krgle.rules.squares import NEIGHBOURS, RAYS, Square, SquareSet, set_of, shade_of, squares_in
from krgle.rules.turn import PASS, Turn


def step_targets(position: Position, origin: Square) -> SquareSet:
    return NEIGHBOURS[origin] & position.vacant


def movable_stones(position: Position) -> SquareSet:
    own = position.stones(position.to_move)
    return set_of(origin for origin in squares_in(own) if step_targets(position, origin))


def closed_lines(own: SquareSet, enemy: SquareSet, target: Square) -> list[SquareSet]:
    """Returns the enemy lines between `target` and another own stone.

    `own` may still hold the stepping stone: next to `target`, it has no room to close a line.
    """
    lines = []
    for ray in RAYS[target]:
        line = 0
        for square in ray:
            stone = 1 << square
            if not enemy & stone:
                if line and own & stone:
                    lines.append(line)
                break
            line |= stone
    return lines


def capture_choices(position: Position, target: Square, captures: Captures) -> list[SquareSet]:
    """Returns each set of stones that a step to `target` may take; none for a quiet step."""
    own, enemy = position.own_and_enemy()
    lines = closed_lines(own, enemy, target)
    return [sum(lines)] if lines and captures is Captures.ALL else lines


def placement_squares(position: Position, origin: Square, target: Square) -> SquareSet:
    """Returns the squares open to this step's captives, which exclude those they stood on."""
    return (position.vacant ^ 1 << origin ^ 1 << target) & shade_of(target)


def steps(position: Position, captures: Captures) -> Iterator[Turn]:
    """Yields every step with its captives, not yet placed."""
    vacant, (own, enemy) = position.vacant, position.own_and_enemy()
    for origin in squares_in(own):
        for target in squares_in(NEIGHBOURS[origin] & vacant):
            choices = NEIGHBOURS[target] & enemy and capture_choices(position, target, captures)
            for captives in choices or (0,):
                yield Turn(origin, target, captives)


def capturing_steps(position: Position, captures: Captures) -> list[Turn]:
    return [step for step in steps(position, captures) if step.captives]


def completions(position: Position, step: Turn) -> Iterator[Turn]:
    """Yields every way to place a step's captives. Five can be placed in 169,911 ways."""
    origin, target, captives, _ = step
    free = [1 << square for square in squares_in(placement_squares(position, origin, target))]
    for chosen in combinations(free, captives.bit_count()):
        yield Turn(origin, target, captives, sum(chosen))


def whole_turns(position: Position, captures: Captures) -> Iterator[Turn]:
    step = None
    for step in steps(position, captures):
        if step.captives:
            yield from completions(position, step)
        else:
            yield step
    if step is None:
        yield PASS
