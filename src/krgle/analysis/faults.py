"""What went wrong with a turn: proved, or read from the lines that the search expects."""

from collections.abc import Iterator
from enum import Enum, auto
from threading import Event
from typing import NamedTuple, TypeAlias

from krgle.analysis.guided_proof import forces_win
from krgle.opponent.geometry import assignment_to
from krgle.opponent.search import NodeBudget, SearchResult
from krgle.rules import Game, Position, Rules, Side, Ties, Turn
from krgle.rules.legal_turns import movable_stones
from krgle.rules.squares import (
    CENTRE,
    DARK,
    LIGHT,
    MIDDLE,
    SquareSet,
    distance,
    squares_in,
)
from krgle.rules.threats import Moment, winning_turn

NODES_FOR_A_PROOF = 10_000
LONGEST_LINE = 8

Line: TypeAlias = tuple[Turn, ...]


class Fault(Enum):
    """The first five are proved. The rest compare the end of `line` with that of `better_line`."""

    LOSES_AT_ONCE = auto()
    """The turn itself ended the game in the opponent's favour."""
    MISSES_WIN = auto()
    """The better turn won at once, and this turn did not."""
    ALLOWS_WIN = auto()
    """The opponent now wins at once, with `reply`; the better turn did not allow that."""
    THROWS_FORCED_WIN = auto()
    """The better turn wins within `turns` own turns, and no win is found after this one."""
    ALLOWS_FORCED_WIN = auto()
    """The opponent's `reply` wins within `turns` own turns."""
    ALLOWS_CAPTURE = auto()
    """The opponent captures `squares` with `reply`, and not in the better line."""
    MISSES_CAPTURE = auto()
    """The mover captures `squares` only in the better line."""
    LOSES_RACE = auto()
    """The opponent gets `squares`, a pattern square that the mover gets in the better line."""
    GIVES_UP_SQUARE = auto()
    """The mover keeps `squares`, a square of their pattern, only in the better line."""
    ALLOWS_SQUARE = auto()
    """The opponent holds `squares`, a square of their pattern, and not in the better line."""
    MISSES_SQUARE = auto()
    """The mover gets `squares`, a square of their pattern, only in the better line."""
    LOSES_LEAD = auto()
    """The opponent has the lead, and not in the better line."""
    MISSES_LEAD = auto()
    """The mover has the lead only in the better line."""
    SHUTS_IN = auto()
    """The mover's stone on `squares` has no step, and is not shut in in the better line."""
    LEAVES_BEHIND = auto()
    """The mover's pattern is `turns` steps further off. The better line moves `squares` on."""
    LETS_NEARER = auto()
    """The opponent's pattern is `turns` steps nearer than in the better line."""
    LOSES_GROUND = auto()
    """None of the above."""


PROVED = tuple(Fault)[:5]


class Finding(NamedTuple):
    fault: Fault
    reply: Turn | None = None
    squares: SquareSet = 0
    turns: int = 0
    line: Line = ()
    better_line: Line = ()


def proved_fault(
    game: Game, played: SearchResult, better: SearchResult, stop: Event | None
) -> Finding | None:
    """Returns the win thrown away or allowed, if one can be proved."""
    side = game.position.to_move
    stages, better_stages = _stages(game, played.line), _stages(game, better.line)
    line, better_line = stages[-1].line, better_stages[-1].line
    if stages[0].winner is side.opponent and better_stages[0].winner is not side.opponent:
        return Finding(Fault.LOSES_AT_ONCE, line=line, better_line=better_line[:1])
    if better_stages[0].winner is side:
        return Finding(Fault.MISSES_WIN, line=line[:1], better_line=better_line)
    if (reply := _winning_reply(game, played.turn)) and not _winning_reply(game, better.turn):
        return Finding(
            Fault.ALLOWS_WIN, reply, line=(played.turn, reply), better_line=better_line[:2]
        )
    if not played.wins_in and (turns := proved_turns_to_win(game, better, stop)):
        return Finding(
            Fault.THROWS_FORCED_WIN,
            turns=turns,
            line=line[: len(better_line)],
            better_line=better_line,
        )
    if (turns := played.loses_in or 0) and better.loses_in is None and len(line) > 1:
        then = game.copy()
        then.play(played.turn)
        if forces_win(then, line[1], turns, NodeBudget(NODES_FOR_A_PROOF, stop)):
            return Finding(
                Fault.ALLOWS_FORCED_WIN, line[1], 0, turns, line, better_line[: len(line)]
            )
    return None


def proved_turns_to_win(game: Game, result: SearchResult, stop: Event | None) -> int:
    """Returns the own turns to a win that the search foresaw and a proof confirms, or else 0."""
    turns = result.wins_in or 0
    budget = NodeBudget(NODES_FOR_A_PROOF, stop)
    return turns if turns and forces_win(game, result.turn, turns, budget) else 0


def expected_fault(game: Game, line: Line, better_line: Line) -> Finding:
    """Returns the first difference that lasts to the end of the lines, cut where it arises."""
    pairs = list(zip(_stages(game, line), _stages(game, better_line), strict=False))
    for differences in (_gains_and_losses, _worse_prospects):
        found = [list(differences(game, *pair)) for pair in pairs]
        # By whole moves, so that a capture in reply comes before the square that the turn missed.
        for move_end in range(2, len(pairs) + 2, 2):
            for finding in found[-1]:
                start = len(found) - 1
                while start and finding in found[start - 1]:
                    start -= 1
                if start < move_end:
                    stage, better_stage = pairs[start]
                    return finding._replace(line=stage.line, better_line=better_stage.line)
    stage, better_stage = pairs[-1]
    return Finding(Fault.LOSES_GROUND, line=stage.line, better_line=better_stage.line)


class _Stage(NamedTuple):
    """How the game stands after the turns of `line`."""

    line: Line
    position: Position
    lead: Side | None
    winner: Side | None

    @property
    def captured_on_balance(self) -> int:
        """The stones captured by the side that began the line, less those captured from it."""
        return sum((-1) ** at * turn.captives.bit_count() for at, turn in enumerate(self.line))


def _stages(game: Game, line: Line) -> list[_Stage]:
    """Returns a stage for each turn of the line, as far as the game lasts."""
    stages: list[_Stage] = []
    has_lead = game.rules.ties is Ties.LEAD and game.rules.limit
    for count, turn in enumerate(line[:LONGEST_LINE], 1):
        if not game.outcome:
            game.play(turn)
            lead = game.lead if has_lead else None
            winner = game.outcome.winner if game.outcome else None
            stages.append(_Stage(line[:count], game.position, lead, winner))
    for _ in stages:
        game.undo()
    return stages


def _gains_and_losses(game: Game, stage: _Stage, better: _Stage) -> Iterator[Finding]:
    """Yields each capture, square and lead in which `stage` is the worse."""
    side = game.position.to_move
    if stage.captured_on_balance < better.captured_on_balance:
        for turn in _other_captures(stage.line[1::2], better.line[1::2]):
            yield Finding(Fault.ALLOWS_CAPTURE, turn, turn.captives)
        for turn in _other_captures(better.line[::2], stage.line[::2]):
            yield Finding(Fault.MISSES_CAPTURE, squares=turn.captives)
    yield from _squares_lost(game, stage.position, better.position)
    if stage.lead is side.opponent and better.lead is not side.opponent:
        yield Finding(Fault.LOSES_LEAD)
    elif better.lead is side and stage.lead is not side:
        yield Finding(Fault.MISSES_LEAD)


def _other_captures(turns: Line, others: Line) -> list[Turn]:
    """Returns the captures among `turns` that touch no square captured from in `others`."""
    return [
        turn
        for turn in turns
        if turn.captives and not any(turn.captives & other.captives for other in others)
    ]


def _squares_lost(game: Game, position: Position, better: Position) -> Iterator[Finding]:
    side, rules = game.position.to_move, game.rules
    ours, theirs = rules.needed[side], rules.needed[side.opponent]
    lost = better.stones(side) & ~position.stones(side)
    conceded = position.stones(side.opponent) & ~better.stones(side.opponent)
    at_first = game.position
    by_fault = {Fault.LOSES_RACE: lost & conceded & (ours | theirs) & at_first.vacant}
    # One square in exchange for another is no difference.
    if (lost & ours).bit_count() + (conceded & theirs).bit_count() > (
        position.stones(side) & ~better.stones(side) & ours
    ).bit_count() + (
        better.stones(side.opponent) & ~position.stones(side.opponent) & theirs
    ).bit_count():
        by_fault[Fault.GIVES_UP_SQUARE] = lost & ours & at_first.stones(side)
        by_fault[Fault.ALLOWS_SQUARE] = conceded & theirs
        by_fault[Fault.MISSES_SQUARE] = lost & ours & ~at_first.stones(side)
    for fault, squares in by_fault.items():
        for square in squares_in(squares):
            yield Finding(fault, squares=1 << square)


def _worse_prospects(game: Game, stage: _Stage, better: _Stage) -> Iterator[Finding]:
    """Yields each way in which the stones stand worse in `stage`, though nothing is lost yet."""
    side, rules = game.position.to_move, game.rules
    shut_in, shut_in_anyway = (_shut_in(rules, it.position, side) for it in (stage, better))
    if shut_in.bit_count() > shut_in_anyway.bit_count():
        for square in squares_in(shut_in & ~shut_in_anyway):
            yield Finding(Fault.SHUTS_IN, squares=1 << square)
    ours, theirs = (
        _steps_left(rules, stage.position, it) - _steps_left(rules, better.position, it)
        for it in (side, side.opponent)
    )
    left = stage.position.stones(side) & ~better.position.stones(side) & ~CENTRE
    if ours > max(0, theirs) and left:
        furthest = max(squares_in(left), key=lambda square: distance(square, MIDDLE))
        yield Finding(Fault.LEAVES_BEHIND, squares=1 << furthest, turns=ours)
    if theirs < min(0, ours):
        yield Finding(Fault.LETS_NEARER, turns=-theirs)


def _shut_in(rules: Rules, position: Position, side: Side) -> SquareSet:
    """Returns the side's stones that have no step and hold no square of its pattern."""
    free = movable_stones(Position(position.white, position.black, side))
    return position.stones(side) & ~free & ~rules.needed[side]


def _steps_left(rules: Rules, position: Position, side: Side) -> int:
    """Returns the fewest steps that would fill the side's pattern on an empty board."""
    return sum(
        assignment_to(shade, rules.needed[side] & shade).steps(position.stones(side) & shade)
        for shade in (DARK, LIGHT)
    )


def _winning_reply(game: Game, turn: Turn) -> Turn | None:
    game.play(turn)
    reply = None if game.outcome else winning_turn(Moment.of(game))
    game.undo()
    return reply
