"""What went wrong with a turn: read from the rules or proved, never taken from the evaluation."""

from collections.abc import Iterator
from enum import Enum, auto
from threading import Event
from typing import NamedTuple

from krgle.analysis.guided_proof import forces_win
from krgle.opponent.search import NodeBudget, SearchResult
from krgle.rules import PASS, Game, Outcome, Position, Rules, Turn
from krgle.rules.legal_turns import steps
from krgle.rules.squares import SquareSet
from krgle.rules.threats import Moment, winning_turn

NODES_FOR_A_PROOF = 10_000


class Fault(Enum):
    """Where several are true, a verdict gives the first."""

    LOSES_AT_ONCE = auto()
    """The turn itself ended the game in the opponent's favour."""
    MISSES_WIN = auto()
    """`better` won at once, and this turn did not."""
    ALLOWS_WIN = auto()
    """The opponent now wins at once, with `reply`; `better` did not allow that."""
    THROWS_FORCED_WIN = auto()
    """`better` is proved to win within `turns` own turns, and this turn lets the win go."""
    ALLOWS_FORCED_WIN = auto()
    """The opponent's `reply` is proved to win within `turns` own turns."""
    ALLOWS_CAPTURE = auto()
    """The opponent's best `reply` captures `squares`, which `better` did not allow."""
    MISSES_CAPTURE = auto()
    """`better` captures `squares`, and this turn captured nothing."""
    POOR_PLACEMENT = auto()
    """The same step as `better`, but the captives went to worse squares."""
    GIVES_UP_SQUARE = auto()
    """It stepped off `squares`, a square of the mover's pattern, and `better` did not."""
    ALLOWS_SQUARE = auto()
    """The opponent's best `reply` takes `squares`, a square of their pattern."""
    MISSES_SQUARE = auto()
    """`better` takes `squares`, a square of the mover's pattern, and this turn took none."""
    LOSES_GROUND = auto()
    """None of the above."""


class Finding(NamedTuple):
    fault: Fault
    reply: Turn | None = None
    squares: SquareSet = 0
    turns: int = 0


def decisive_fault(
    game: Game, played: Turn, better: SearchResult, reply: SearchResult | None, stop: Event | None
) -> Finding | None:
    """Returns the win thrown away or allowed, if any. `reply` is the opponent's best turn."""
    side = game.position.to_move
    outcome, threat = _outcome_and_threat(game, played)
    better_outcome, better_threat = _outcome_and_threat(game, better.turn)
    if outcome and outcome.winner is side.opponent:
        return Finding(Fault.LOSES_AT_ONCE)
    if better_outcome and better_outcome.winner is side:
        return Finding(Fault.MISSES_WIN)
    if threat and not better_threat:
        return Finding(Fault.ALLOWS_WIN, threat)
    if turns := proved_turns_to_win(game, better, stop):
        return Finding(Fault.THROWS_FORCED_WIN, turns=turns)
    if reply and reply.wins_in:
        game.play(played)
        turns = proved_turns_to_win(game, reply, stop)
        game.undo()
        if turns:
            return Finding(Fault.ALLOWS_FORCED_WIN, reply.turn, turns=turns)
    return None


def proved_turns_to_win(game: Game, result: SearchResult, stop: Event | None) -> int:
    """Returns the own turns to a win that the search foresaw and a proof confirms, or else 0."""
    turns = result.wins_in or 0
    budget = NodeBudget(NODES_FOR_A_PROOF, stop)
    return turns if turns and forces_win(game, result.turn, turns, budget) else 0


def lesser_fault(game: Game, played: Turn, better: Turn, reply: Turn | None) -> Finding:
    return next(_lesser_faults(game, played, better, reply))


def _lesser_faults(game: Game, played: Turn, better: Turn, reply: Turn | None) -> Iterator[Finding]:
    rules, position = game.rules, game.position
    ours, theirs = rules.needed[position.to_move], rules.needed[position.to_move.opponent]
    if reply and reply.captives and not _can_capture(rules, position.after(better), reply.captives):
        yield Finding(Fault.ALLOWS_CAPTURE, reply, reply.captives)
    if better.captives and not played.captives:
        yield Finding(Fault.MISSES_CAPTURE, squares=better.captives)
    if played._replace(placements=better.placements) == better:
        yield Finding(Fault.POOR_PLACEMENT)
    if (square := _square_given_up(played, ours)) and not _square_given_up(better, ours):
        yield Finding(Fault.GIVES_UP_SQUARE, squares=square)
    if reply and (square := _square_gained(reply, theirs)):
        yield Finding(Fault.ALLOWS_SQUARE, reply, square)
    if (square := _square_gained(better, ours)) and not ours & 1 << played.target:
        yield Finding(Fault.MISSES_SQUARE, squares=square)
    yield Finding(Fault.LOSES_GROUND)


def _outcome_and_threat(game: Game, turn: Turn) -> tuple[Outcome | None, Turn | None]:
    """Returns the outcome if `turn` ends the game, and the opponent's winning reply if not."""
    game.play(turn)
    outcome = game.outcome
    threat = None if outcome else winning_turn(Moment.of(game))
    game.undo()
    return outcome, threat


def _can_capture(rules: Rules, position: Position, captives: SquareSet) -> bool:
    return any(step.captives & captives == captives for step in steps(position, rules.captures))


def _square_gained(turn: Turn, needed: SquareSet) -> SquareSet:
    """Returns the pattern square that `turn` gains; none for a step from one to another."""
    return 0 if turn == PASS or needed & 1 << turn.origin else needed & 1 << turn.target


def _square_given_up(turn: Turn, needed: SquareSet) -> SquareSet:
    return _square_gained(Turn(turn.target, turn.origin), needed)
