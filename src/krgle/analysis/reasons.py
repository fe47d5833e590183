"""Checks a finding against the record: did the reply come, and which reason explains the result.

Whether a turn is marked never depends on this. It only chooses among reasons that are all true.
"""

from enum import Enum, auto
from threading import Event
from typing import NamedTuple

from krgle.analysis.faults import (
    ENDINGS,
    Fault,
    Finding,
    ground_given_up,
    lasting_difference,
    losses_on_the_board,
)
from krgle.rules import PASS, Game, Reason, Turn
from krgle.rules.squares import SquareSet


class Fate(Enum):
    """What became of the reply that a turn allowed."""

    HAPPENED = auto()
    PASSED_UP = auto()
    OPEN = auto()
    """The record does not say: it stops there, or the reply came and its threat was left."""


class Reply(NamedTuple):
    fate: Fate = Fate.OPEN
    made: Turn | None = None
    """The opponent's next turn in the record."""


def reply_to(game: Game, index: int, finding: Finding) -> Reply:
    """Returns what the opponent made of the chance that the turn with this index gave."""
    if not finding.reply or index + 1 >= game.turn_count:
        return Reply()
    made, outcome = game.turns[index + 1], game.copy(index + 2).outcome
    is_same_step = made.step == finding.reply.step
    match finding.fault:
        case Fault.ALLOWS_WIN:
            has_happened = (
                outcome is not None and outcome.winner is game.positions[index + 1].to_move
            )
        case Fault.ALLOWS_DRAW:
            has_happened = outcome is not None and outcome.reason is Reason.REPETITION
        case Fault.ALLOWS_CAPTURE:
            has_happened = made.captives == finding.reply.captives
        case Fault.ALLOWS_ATTACK if is_same_step and _has_stayed(game, index, finding.squares):
            return Reply(Fate.OPEN, made)
        case Fault.ALLOWS_ATTACK:
            has_happened = is_same_step
        case _:
            has_happened = made != PASS and made.target == finding.reply.target
    return Reply(Fate.HAPPENED if has_happened else Fate.PASSED_UP, made)


def as_the_game_went(
    game: Game, index: int, finding: Finding, stop: Event | None = None
) -> Finding:
    """Returns the finding on the turn with this index, with the reason that the game bears out.

    A proof comes before an example line, and before a reply that never came. The loser is told what
    the turn really cost, rather than what the winner overlooked.
    """
    if finding.fault in (*ENDINGS, Fault.ALLOWS_DRAW):
        return finding
    is_passed_up = reply_to(game, index, finding).fate is Fate.PASSED_UP
    if finding.winner and (finding.ends or is_passed_up):
        return finding._replace(fault=Fault.WEAKER, reply=None, squares=0, ends=())
    opponent = game.positions[index].to_move.opponent
    if not (game.outcome and game.outcome.winner is opponent):
        return finding
    if finding.ends:
        return _difference_that_came_true(game, index, finding) or finding
    if is_passed_up:
        return _without_the_reply(game, index, finding, stop) or finding
    return finding


def _without_the_reply(
    game: Game, index: int, finding: Finding, stop: Event | None
) -> Finding | None:
    """Returns another reason, which does not rest on the reply, if there is one."""
    before, line, better_line = game.copy(index), finding.line, finding.better_line
    for other in losses_on_the_board(before, line, better_line):
        if not other.reply:
            return other._replace(line=line, better_line=better_line)
    difference = lasting_difference(before, line, better_line, stop)
    return _difference_that_came_true(game, index, difference) if difference else None


def _difference_that_came_true(game: Game, index: int, finding: Finding) -> Finding | None:
    """Returns the first difference between the ends of the lines that the game came to show too."""
    if not finding.differs_in_points:
        return None
    side = game.positions[index].to_move
    real_end = game.positions[min(index + len(finding.line), game.turn_count)]
    for fault, squares in ground_given_up(game.copy(index), finding.line, finding.better_line):
        is_about_own_stones = fault in (Fault.LOSES_GROUND, Fault.MISSES_GROUND)
        as_in_the_line = (
            ~real_end.stones(side) if is_about_own_stones else real_end.stones(side.opponent)
        )
        if squares & as_in_the_line:
            return finding._replace(fault=fault, squares=squares & as_in_the_line)
    return None


def _has_stayed(game: Game, index: int, stone: SquareSet) -> bool:
    """Returns whether the mover's stone is still there after the reply and one more turn each."""
    side = game.positions[index].to_move
    return all(position.stones(side) & stone for position in game.positions[index + 2 : index + 5])
