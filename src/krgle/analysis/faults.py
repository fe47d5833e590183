"""What went wrong with a turn, if it is something that a reader can check on the board.

That is a proved win or draw, or a capture or a square that changes hands within four turns.
"""

import math
from collections.abc import Iterator
from enum import Enum, auto
from threading import Event
from typing import NamedTuple, TypeAlias

from krgle.analysis.exhaustive_proof import every_turn, is_legal, sent_to_edge
from krgle.analysis.guided_proof import forces_win
from krgle.opponent.search import NodeBudget, SearchResult
from krgle.rules import PASS, Game, Reason, Turn
from krgle.rules.legal_turns import steps
from krgle.rules.squares import SquareSet, squares_in
from krgle.rules.threats import Moment, capturable, winning_turn

NODES_FOR_A_PROOF = 10_000
TURNS_IN_SIGHT = 4
_LONGEST_LINE = 8

Turns: TypeAlias = tuple[Turn, ...]


class Fault(Enum):
    """The first five are about a proved win. `squares` are as they stand before the turn."""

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
    ALLOWS_DRAW = auto()
    """The position stands for the third time after `reply`, or with none, after the turn."""
    ALLOWS_CAPTURE = auto()
    """The opponent's `reply` captures `squares`, which the better turn kept safe."""
    MISSES_CAPTURE = auto()
    """The better turn captures `squares`."""
    ALLOWS_ATTACK = auto()
    """After `reply` the stone on `squares` has to leave a pattern square, or can be captured."""
    MISSES_ATTACK = auto()
    """The better turn does that to the opponent's stone on `squares`."""
    ALLOWS_SQUARE = auto()
    """The opponent's `reply` takes `squares`, a pattern square that the better turn held."""
    WEAKER = auto()
    """None of the above."""


PROVED = tuple(Fault)[:5]


class Finding(NamedTuple):
    fault: Fault
    reply: Turn | None = None
    squares: SquareSet = 0
    turns: int = 0
    threat: Turn | None = None
    """The capture that an attack prepares."""
    line: Turns = ()
    better_line: Turns = ()
    is_by_the_count: bool = False
    """A forced win may take until the points are counted."""


def find_fault(
    game: Game, played: SearchResult, better: SearchResult, stop: Event | None
) -> Finding:
    """Returns what is wrong with the turn played, beside the better one."""
    line, better_line = (_playable(game, it.line[:_LONGEST_LINE]) for it in (played, better))
    finding = _proved(game, played._replace(line=line), better._replace(line=better_line), stop)
    if not finding or finding.is_by_the_count:
        # That a count is lost says little of why, so what happens on the board comes first.
        in_sight = _on_the_board(game, line[:TURNS_IN_SIGHT], better_line[:TURNS_IN_SIGHT])
        finding = next(in_sight, finding or Finding(Fault.WEAKER))
    return finding._replace(line=finding.line or line, better_line=better_line)


def proved_turns_to_win(game: Game, result: SearchResult, stop: Event | None) -> int:
    """Returns the own turns to a win that the search foresaw and a proof confirms, or else 0."""
    turns = result.wins_in or 0
    budget = NodeBudget(NODES_FOR_A_PROOF, stop)
    return turns if turns and forces_win(game, result.turn, turns, budget) else 0


def _proved(
    game: Game, played: SearchResult, better: SearchResult, stop: Event | None
) -> Finding | None:
    """Returns the win thrown away or allowed, if one can be proved."""
    side, then, instead = (
        game.position.to_move,
        _after(game, played.turn),
        _after(game, better.turn),
    )
    winner, better_winner = (it.outcome and it.outcome.winner for it in (then, instead))
    if winner is side.opponent and better_winner is not side.opponent:
        return Finding(Fault.LOSES_AT_ONCE)
    if better_winner is side:
        return Finding(Fault.MISSES_WIN, line=(played.turn,))
    if (reply := _winning_turn(then)) and not _winning_turn(instead):
        return Finding(Fault.ALLOWS_WIN, reply, line=(played.turn, reply))
    if _is_repetition(_after(game, *played.line[:2])):
        return Finding(Fault.ALLOWS_DRAW, None if then.outcome else played.line[1])
    turns_left = game.turns_left or math.inf
    if played.loses_in and len(played.line) > 1:
        reply, budget = played.line[1], NodeBudget(NODES_FOR_A_PROOF, stop)
        if forces_win(then, reply, played.loses_in, budget):
            is_late = 2 * played.loses_in + 1 >= turns_left
            return Finding(
                Fault.ALLOWS_FORCED_WIN, reply, turns=played.loses_in, is_by_the_count=is_late
            )
    if not played.wins_in and (turns := proved_turns_to_win(game, better, stop)):
        return Finding(
            Fault.THROWS_FORCED_WIN, turns=turns, is_by_the_count=2 * turns >= turns_left
        )
    return None


def _on_the_board(game: Game, line: Turns, better_line: Turns) -> Iterator[Finding]:
    """Yields each loss that the rules confirm and the lines do not make up for, plainest first."""
    if len(line) < 2:
        return
    (played, reply, *_), better = line, better_line[0]
    rules, side = game.rules, game.position.to_move
    then, instead = _after(game, played), _after(game, better)

    # The pattern squares that each side holds at the end of one line, and not of the other.
    end, better_end = (_after(game, *it).position for it in (line, better_line))
    needed = rules.needed[side] | rules.needed[side.opponent]
    lost = better_end.stones(side) & ~end.stones(side) & needed
    conceded = end.stones(side.opponent) & ~better_end.stones(side.opponent) & needed
    is_down = _captured_on_balance(line) < _captured_on_balance(better_line)

    is_avoidable = reply.captives and not reply.captives & capturable(rules, instead.position)
    if is_avoidable and (is_down or reply.captives & lost):
        # The stone that steps is named by the square that it stands on.
        step = 1 << played.origin | 1 << played.target if played != PASS else 0
        stones = reply.captives ^ step if reply.captives & step else reply.captives
        yield Finding(Fault.ALLOWS_CAPTURE, reply, stones)
    if is_down and better.captives and not any(better.captives & it.captives for it in line[::2]):
        yield Finding(Fault.MISSES_CAPTURE, squares=better.captives)
    square = 0 if reply == PASS else 1 << reply.target
    if square & lost & conceded & instead.position.stones(side):
        yield Finding(Fault.ALLOWS_SQUARE, reply, square)
    for stone in (1 << it for it in squares_in(lost & game.position.stones(side))):
        if (threat := _attack(then, reply, stone)) and not _attack(instead, reply, stone):
            yield Finding(Fault.ALLOWS_ATTACK, reply, stone, threat=threat)
    for stone in (1 << it for it in squares_in(conceded & game.position.stones(side.opponent))):
        if (threat := _attack(game, better, stone)) and not _attack(game, played, stone):
            yield Finding(Fault.MISSES_ATTACK, squares=stone, threat=threat)


def _attack(game: Game, turn: Turn, stone: SquareSet) -> Turn | None:
    """Returns the capture of `stone` that `turn` prepares, if no answer lets it stay in safety."""
    rules = game.rules
    if turn.captives or not is_legal(game, turn) or capturable(rules, game.position) & stone:
        return None
    game = _after(game, turn)
    position = game.position
    threats = (it for it in steps(position.after(PASS), rules.captures) if it.captives & stone)
    if game.outcome or not (threat := next(threats, None)):
        return None
    answers = [sent_to_edge(position, it) for it in steps(position, rules.captures)]
    for answer in every_turn(position, answers or [PASS]):
        after = position.after(answer)
        stays = after.stones(position.to_move) & stone
        if rules.winner(after) or (stays and not capturable(rules, after) & stone):
            return None
    return threat


def _captured_on_balance(line: Turns) -> int:
    """Returns the stones captured by the side that began the line, less those captured from it."""
    return sum(turn.captives.bit_count() * (-1 if at % 2 else 1) for at, turn in enumerate(line))


def _playable(game: Game, line: Turns) -> Turns:
    """Returns the line as far as the game lasts."""
    return line[: _after(game, *line).turn_count - game.turn_count]


def _after(game: Game, *turns: Turn) -> Game:
    game = game.copy()
    for turn in turns:
        if not game.outcome:
            game.play(turn)
    return game


def _is_repetition(game: Game) -> bool:
    return game.outcome is not None and game.outcome.reason is Reason.REPETITION


def _winning_turn(game: Game) -> Turn | None:
    return None if game.outcome else winning_turn(Moment.of(game))
