"""Why a turn, or one part of it, is not allowed. Each check returns nothing or raises."""

from krgle.rules.errors import IllegalTurnError, OpponentsStoneError
from krgle.rules.legal_turns import capture_choices, movable_stones, placement_squares, step_targets
from krgle.rules.position import Position, Side
from krgle.rules.ruleset import Captures
from krgle.rules.squares import (
    DARK,
    NEIGHBOURS,
    Square,
    contains,
    name_of,
    names_in,
    shade_of,
    squares_in,
)
from krgle.rules.turn import PASS, Turn


def check_stone(position: Position, origin: Square) -> None:
    own, enemy = position.own_and_enemy()
    if contains(enemy, origin):
        raise OpponentsStoneError(
            "the stone on {square} is your opponent's: step one of your own",
            square=name_of(origin),
        )
    if not contains(own, origin):
        raise IllegalTurnError("there is no stone on {square}", square=name_of(origin))


def check_movable(position: Position, origin: Square) -> None:
    check_stone(position, origin)
    if not step_targets(position, origin):
        raise IllegalTurnError(
            "the stone on {square} is boxed in: it has no vacant diagonal",
            square=name_of(origin),
        )


def check_step(position: Position, origin: Square, target: Square) -> None:
    check_stone(position, origin)
    if not contains(NEIGHBOURS[origin], target):
        raise IllegalTurnError(
            "a step is diagonal and one square long: {origin} cannot reach {target}",
            origin=name_of(origin),
            target=name_of(target),
        )
    if not contains(position.vacant, target):
        raise IllegalTurnError(
            "{square} is occupied: a stone steps onto a vacant square", square=name_of(target)
        )


def check_captives(position: Position, turn: Turn, captures: Captures) -> None:
    choices = capture_choices(position, turn.target, captures)
    if not choices:
        if turn.captives or turn.placements:
            raise IllegalTurnError("this step closes no line, so it captures nothing")
    elif turn.captives not in choices:
        lines = " / ".join(",".join(names_in(choice)) for choice in choices)
        if len(choices) > 1:
            raise IllegalTurnError("capture exactly one of these lines: {lines}", lines=lines)
        raise IllegalTurnError(
            "a step captures all that it closes in, here {squares}", squares=lines
        )


def check_placement(position: Position, turn: Turn, square: Square) -> None:
    """Raises unless one more captive of `turn`, which may be half placed, can go on `square`."""
    if contains(placement_squares(position, turn.origin, turn.target) & ~turn.placements, square):
        return
    name = name_of(square)
    if contains(turn.captives, square):
        raise IllegalTurnError(
            "a stone was just captured on {square}: a captive goes somewhere else", square=name
        )
    if shade_of(square) == shade_of(turn.target):
        raise IllegalTurnError("{square} is occupied: a captive needs a vacant square", square=name)
    if shade_of(square) == DARK:
        raise IllegalTurnError(
            "{square} is dark: a captive keeps its shade, so pick a light square", square=name
        )
    raise IllegalTurnError(
        "{square} is light: a captive keeps its shade, so pick a dark square", square=name
    )


def relocated(position: Position, origin: Square, target: Square) -> Position:
    """Returns the position with any stone moved to a vacant square of its shade, for set-up."""
    side = position.side_at(origin)
    if not side:
        raise IllegalTurnError("there is no stone on {square}", square=name_of(origin))
    if not contains(position.vacant & shade_of(origin), target):
        raise IllegalTurnError(
            "the stone on {origin} keeps its shade, and {target} is of the other",
            origin=name_of(origin),
            target=name_of(target),
        )
    stones = position.stones(side) ^ 1 << origin ^ 1 << target
    return (
        position._replace(white=stones) if side is Side.WHITE else position._replace(black=stones)
    )


def _is_plainly_legal(position: Position, turn: Turn) -> bool:
    """Returns whether the turn is a step with no enemy near: the common case, and quick to test."""
    origin, target, captives, placements = turn
    if captives or placements or origin not in NEIGHBOURS or target not in NEIGHBOURS:
        return False
    own, enemy = position.own_and_enemy()
    around = NEIGHBOURS[target]
    return not (around & enemy or (own | enemy) & 1 << target) and own & around & 1 << origin != 0


def check_turn(position: Position, turn: Turn, captures: Captures) -> None:
    if _is_plainly_legal(position, turn):
        return
    if turn == PASS:
        if movable_stones(position):
            raise IllegalTurnError("only a player with no step may pass")
        return
    check_step(position, turn.origin, turn.target)
    check_captives(position, turn, captures)
    if not turn.captives:
        return
    if not turn.placements:
        raise IllegalTurnError(
            "the captive is not placed: add @ and a square for each of {squares}",
            squares=",".join(names_in(turn.captives)),
        )
    if turn.placements.bit_count() != turn.captives.bit_count():
        raise IllegalTurnError(
            "each captive is placed on one square: {captured} captured, {placed} placed",
            captured=turn.captives.bit_count(),
            placed=turn.placements.bit_count(),
        )
    unplaced = turn._replace(placements=0)
    for square in squares_in(turn.placements):
        check_placement(position, unplaced, square)
