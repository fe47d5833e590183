"""What a task can ask for. A goal says why the turn just made misses it, or returns None."""

from collections.abc import Callable
from dataclasses import dataclass

from krgle.analysis.solver import Goal
from krgle.rules import Game, Side, Turn
from krgle.rules.legal_turns import capturing_steps
from krgle.rules.squares import (
    CENTRE,
    Square,
    contains,
    distance,
    name_of,
    shade_of,
    squares_in,
)
from krgle.text.language import _, ngettext
from krgle.text.tasks import describe_shortfall
from krgle.text.terms import square_list

_EDGE_TO_CENTRE = 3


@dataclass(frozen=True)
class Attempt:
    game: Game
    """With the player's turn made."""
    square: Square
    count: int

    @property
    def turn(self) -> Turn:
        return self.game.turns[-1]


def enter_centre(attempt: Attempt) -> str | None:
    if contains(CENTRE, attempt.turn.target):
        return None
    return _("{square} is outside the centre, which is d4 to f6.").format(
        square=name_of(attempt.turn.target)
    )


def reach(attempt: Attempt) -> str | None:
    if attempt.turn.target == attempt.square:
        return None
    return _("That stone went to {target}. Look for one diagonally next to {square}.").format(
        target=name_of(attempt.turn.target), square=name_of(attempt.square)
    )


def approach(attempt: Attempt) -> str | None:
    origin, target, square = attempt.turn.origin, attempt.turn.target, attempt.square
    if shade_of(target) != shade_of(square):
        template = _("That stone is on the other shade: it can never reach {square}.")
    elif distance(target, square) >= distance(origin, square):
        template = _("The right shade, but that step is no nearer to {square}.")
    else:
        return None
    return template.format(square=name_of(square))


def capture(attempt: Attempt) -> str | None:
    taken = attempt.turn.captives.bit_count()
    if taken >= attempt.count:
        return None
    if taken:
        return _("A capture, but a longer line was on offer.")
    return _("That step closed no line: you need a stone at each end of it.")


def banish(attempt: Attempt) -> str | None:
    if not contains(attempt.turn.captives, attempt.square):
        return _("That step did not capture {square}: you need a stone on each side of it.").format(
            square=name_of(attempt.square)
        )
    walk = min(
        distance(placed, square)
        for placed in squares_in(attempt.turn.placements)
        for square in squares_in(CENTRE & shade_of(placed))
    )
    if walk >= _EDGE_TO_CENTRE:
        return None
    if not walk:
        return _("That puts it straight back in the centre. Try the edge.")
    return ngettext(
        "From there it is back in the centre in {count} step. Try the edge.",
        "From there it is back in the centre in {count} steps. Try the edge.",
        walk,
    ).format(count=walk)


def stay_safe(attempt: Attempt) -> str | None:
    threats = capturing_steps(attempt.game.position, attempt.game.rules.captures)
    if not threats:
        return None
    return _("Black can step {step} and capture {squares}.").format(
        step=threats[0].step, squares=square_list(threats[0].captives)
    )


def threaten(attempt: Attempt) -> str | None:
    moving_again = attempt.game.position._replace(to_move=Side.WHITE)
    threats = capturing_steps(moving_again, attempt.game.rules.captures)
    if any(contains(threat.captives, attempt.square) for threat in threats):
        return None
    return _("No next step would close a line on {square}. Step away, to come back.").format(
        square=name_of(attempt.square)
    )


def win(attempt: Attempt) -> str | None:
    game = attempt.game
    if game.outcome and game.outcome.winner is Side.WHITE:
        return None
    return describe_shortfall(game)


GOALS: dict[str, Callable[[Attempt], str | None]] = {
    goal.__name__: goal
    for goal in (enter_centre, reach, approach, capture, banish, stay_safe, threaten, win)
}
GOALS_AFTER_A_REPLY = {
    "hold_out": Goal(Side.WHITE, must_win=False, turns=2),
    "win_the_count": Goal(Side.WHITE, must_win=True, turns=2),
}
"""These are judged as a puzzle is: against everything that Black could answer."""
