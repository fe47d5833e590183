"""A handicap: some steps that the weaker player makes before the game."""

import re
from contextlib import suppress
from typing import NamedTuple

from krgle.rules.errors import IllegalTurnError, InputError
from krgle.rules.legal_turns import capture_choices, steps
from krgle.rules.legality import check_step
from krgle.rules.position import Position, Side
from krgle.rules.ruleset import Rules
from krgle.rules.text import as_notation, excerpt
from krgle.rules.turn import Turn

MOST_STEPS = 6


class HeadStart(NamedTuple):
    side: Side
    steps: int

    @classmethod
    def parse(cls, text: str) -> "HeadStart | None":
        """
        >>> str(HeadStart.parse("Black 4")), HeadStart.parse("none")
        ('black:4', None)
        """
        if as_notation(text) == "none":
            return None
        match = re.fullmatch(rf"(white|black)[: ]+([1-{MOST_STEPS}])", as_notation(text))
        if not match:
            raise InputError(
                '"{word}" is not a head start: give a side and 1 to 6 steps, like white:4',
                word=excerpt(text),
            )
        return cls(Side(match[1]), int(match[2]))

    def __str__(self) -> str:
        return f"{self.side}:{self.steps}"


def after_free_step(rules: Rules, position: Position, step: Turn) -> Position:
    """Returns the position after a step of a head start, with the same side to move."""
    check_step(position, step.origin, step.target)
    if capture_choices(position, step.target, rules.captures):
        raise IllegalTurnError("a step of the head start may not capture")
    after = position.after(step.step)
    if rules.winner(after):
        raise IllegalTurnError("a step of the head start may not complete a pattern")
    return after._replace(to_move=position.to_move)


def free_steps(rules: Rules, position: Position) -> list[Turn]:
    """Returns every step that a head start allows."""
    allowed = []
    for step in steps(position, rules.captures):
        with suppress(IllegalTurnError):
            after_free_step(rules, position, step)
            allowed.append(step)
    return allowed
