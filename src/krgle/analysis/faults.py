"""What went wrong with a turn, if it is something that a reader can check on the board.

That is a win or a draw at once, a capture or a square that changes hands within four turns, or
else a plain difference between the ends of the two lines that the review shows.
"""

import math
from collections.abc import Iterator
from enum import Enum, auto
from random import Random
from threading import Event
from typing import NamedTuple, TypeAlias

from krgle.analysis.exhaustive_proof import is_legal
from krgle.analysis.guided_proof import forces_win
from krgle.opponent.search import Budget, NodeBudget, SearchResult, best_turn
from krgle.opponent.styles import Style
from krgle.rules import PASS, Game, Reason, Side, Turn
from krgle.rules.legal_turns import steps
from krgle.rules.squares import Square, SquareSet, contains, squares_in
from krgle.rules.threats import Moment, capturable, winning_turn

NODES_FOR_A_PROOF = 10_000
TURNS_IN_SIGHT = 4
_SHORTEST_LINE, _USUAL_LINE, _LONGEST_LINE = 4, 8, 16
_PLAYING_OUT = Style(depth=4, misjudgement=0)

Turns: TypeAlias = tuple[Turn, ...]


class Fault(Enum):
    """The first three are about a win in one. `squares` are as they stand before the turn."""

    LOSES_AT_ONCE = auto()
    """The turn itself ended the game in the opponent's favour."""
    MISSES_WIN = auto()
    """The better turn won at once, and this turn did not."""
    ALLOWS_WIN = auto()
    """The opponent now wins at once, with `reply`; the better turn did not allow that."""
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
    LOSES_GROUND = auto()
    """The line ends worse on points, and without `squares`, which the better one keeps."""
    CONCEDES_GROUND = auto()
    """The same, but the opponent takes `squares`, and in the better line does not."""
    LEAVES_ENEMY = auto()
    """The same, but only the better line gets the opponent off `squares`."""
    MISSES_GROUND = auto()
    """The same, but only the better line gains `squares`."""
    LOSES_THE_TIE = auto()
    """Both lines end level on points, and the lead makes the one played the worse."""
    WEAKER = auto()
    """None of the above."""


ENDINGS = (Fault.LOSES_AT_ONCE, Fault.MISSES_WIN, Fault.ALLOWS_WIN)


class LineEnd(NamedTuple):
    """How the mover stands at the end of a line."""

    own: int
    theirs: int
    count_result: int
    """1 if a count would go to the mover, -1 if to the opponent, and 0 if it would be a draw."""
    result: int | None
    """The same for the game, if it is over."""

    @classmethod
    def of(cls, end: Game, mover: Side) -> "LineEnd":
        signs = {mover: 1, None: 0, mover.opponent: -1}
        return cls(
            own=end.rules.points(end.position, mover),
            theirs=end.rules.points(end.position, mover.opponent),
            count_result=signs[end.winner_on_points],
            result=signs[end.outcome.winner] if end.outcome else None,
        )

    @property
    def margin(self) -> int:
        return self.own - self.theirs

    @property
    def worth(self) -> tuple[int, int]:
        """Orders the ends of lines: by the result, and then by points."""
        return self.result or 0, self.margin


class Finding(NamedTuple):
    fault: Fault
    reply: Turn | None = None
    squares: SquareSet = 0
    winner: Side | None = None
    """The opponent, if the turn is proved to lose; the mover, if the better is proved to win."""
    turns: int = 0
    """How many of their own turns such a forced win takes. It is 0 if it takes until the count."""
    line: Turns = ()
    """The turn played, and what is expected to follow."""
    better_line: Turns = ()
    ends: tuple[LineEnd, ...] = ()
    """Those of `line` and of `better_line`, wherever the fault lies in them."""

    @property
    def differs_in_points(self) -> bool:
        return bool(self.ends and self.squares)

    @property
    def is_about_better_line(self) -> bool:
        """Whether the reason is how the better line ends, and not how the one played does."""
        if self.fault is Fault.LOSES_THE_TIE:
            return self.ends[0].count_result == 0
        return self.fault in (Fault.LEAVES_ENEMY, Fault.MISSES_GROUND)

    @property
    def lines(self) -> tuple[Turns, Turns]:
        """The line that the reason is about, and then the other."""
        if self.is_about_better_line:
            return self.better_line, self.line
        return self.line, self.better_line


def find_fault(
    game: Game, played: SearchResult, better: SearchResult, stop: Event | None
) -> Finding:
    """Returns what is wrong with the turn played, beside the better one."""
    line = _played_out(game, played.line, _USUAL_LINE, stop)
    better_line = _played_out(game, better.line, _USUAL_LINE, stop)
    finding = _at_once(game, line, better.turn)
    if not finding:
        finding = (
            next(losses_on_the_board(game, line, better_line), None)
            or lasting_difference(game, line, better_line, stop)
            or Finding(Fault.WEAKER)
        )
        winner, turns = _proved_win(game, played._replace(line=line), better, stop)
        finding = finding._replace(winner=winner, turns=turns)
    return finding._replace(
        line=finding.line or line, better_line=finding.better_line or better_line
    )


def proved_turns_to_win(game: Game, result: SearchResult, stop: Event | None) -> int:
    """Returns the own turns to a win that the search foresaw and a proof confirms, or else 0."""
    turns = result.wins_in or 0
    budget = NodeBudget(NODES_FOR_A_PROOF, stop)
    return turns if turns and forces_win(game, result.turn, turns, budget) else 0


def _proved_win(
    game: Game, played: SearchResult, better: SearchResult, stop: Event | None
) -> tuple[Side | None, int]:
    """Returns who is proved to win after the turn played, or else after the better one.

    With that come the winner's turns to the win, or 0 if it takes until the count.
    """
    side, turns_left = game.position.to_move, game.turns_left or math.inf
    if (turns := played.loses_in) and len(played.line) > 1:
        budget = NodeBudget(NODES_FOR_A_PROOF, stop)
        if forces_win(_after(game, played.turn), played.line[1], turns, budget):
            return side.opponent, turns if 2 * turns + 1 < turns_left else 0
    if not played.wins_in and (turns := proved_turns_to_win(game, better, stop)):
        return side, turns if 2 * turns < turns_left else 0
    return None, 0


def _at_once(game: Game, line: Turns, better: Turn) -> Finding | None:
    """Returns the ending that the turn gives, misses or allows in reply, if there is one."""
    side, then, instead = game.position.to_move, _after(game, line[0]), _after(game, better)
    if _winner(then) is side.opponent and _winner(instead) is not side.opponent:
        return Finding(Fault.LOSES_AT_ONCE, winner=side.opponent)
    if _winner(instead) is side:
        return Finding(Fault.MISSES_WIN, winner=side, line=line[:1])
    # On the last turn before a count almost any reply wins, and none of them is the cause.
    reply = None if then.turns_left == 1 else _winning_turn(then)
    if reply and not _winning_turn(instead):
        return Finding(Fault.ALLOWS_WIN, reply, winner=side.opponent, line=(line[0], reply))
    if _is_repetition(_after(game, *line[:2])):
        return Finding(Fault.ALLOWS_DRAW, None if then.outcome else line[1])
    return None


def losses_on_the_board(game: Game, line: Turns, better_line: Turns) -> Iterator[Finding]:
    """Yields each loss that the rules confirm and the lines do not make up for, plainest first."""
    if len(line) < 2:
        return
    played, reply, better = line[0], line[1], better_line[0]
    side, then, instead = game.position.to_move, _after(game, played), _after(game, better)
    lost, conceded = _squares_given_up(game, line, better_line)
    captures_less = _captured_on_balance(line) < _captured_on_balance(better_line)

    is_avoidable = reply.captives and not reply.captives & capturable(game.rules, instead.position)
    if is_avoidable and (captures_less or reply.captives & lost):
        yield Finding(Fault.ALLOWS_CAPTURE, reply, _squares_before(played, reply.captives))
    is_captured_later = any(better.captives & own_turn.captives for own_turn in line[::2])
    if captures_less and better.captives and not is_captured_later:
        yield Finding(Fault.MISSES_CAPTURE, squares=better.captives)
    if reply != PASS and contains(lost & conceded & instead.position.stones(side), reply.target):
        yield Finding(Fault.ALLOWS_SQUARE, reply, 1 << reply.target)
    # An attack that comes in both lines, sooner or later, does not tell them apart.
    if reply not in better_line:
        for square in squares_in(lost & game.position.stones(side)):
            if _drives_off(then, reply, square) and not _drives_off(instead, reply, square):
                yield Finding(Fault.ALLOWS_ATTACK, reply, 1 << square)
    if better not in line:
        for square in squares_in(conceded & game.position.stones(side.opponent)):
            if _drives_off(game, better, square) and not _drives_off(game, played, square):
                yield Finding(Fault.MISSES_ATTACK, None, 1 << square)


def _squares_given_up(game: Game, line: Turns, better_line: Turns) -> tuple[SquareSet, SquareSet]:
    """Returns the pattern squares that the line played gives up, both soon and for good.

    First come those that the mover holds only in the better line, and then those that the
    opponent holds only in the line played.
    """
    side = game.position.to_move
    lost = conceded = game.rules.needed[side] | game.rules.needed[side.opponent]
    longest_shared = max(TURNS_IN_SIGHT, min(len(line), len(better_line)))
    for length in (TURNS_IN_SIGHT, longest_shared):
        end = _after(game, *line[:length]).position
        better_end = _after(game, *better_line[:length]).position
        lost &= better_end.stones(side) & ~end.stones(side)
        conceded &= end.stones(side.opponent) & ~better_end.stones(side.opponent)
    return lost, conceded


def _squares_before(turn: Turn, stones: SquareSet) -> SquareSet:
    """Returns where some of the mover's stones stood before the turn."""
    if turn != PASS and contains(stones, turn.target):
        return stones & ~(1 << turn.target) | 1 << turn.origin
    return stones


def lasting_difference(
    game: Game, line: Turns, better_line: Turns, stop: Event | None
) -> Finding | None:
    """Plays both lines on, and returns their first difference that is still there a move later.

    Both are cut where it shows. One in points comes before any other, and none is given if the
    turn played comes out better in the end.
    """
    side = game.position.to_move
    line = _played_out(game, line, _LONGEST_LINE, stop)
    better_line = _played_out(game, better_line, _LONGEST_LINE, stop)
    end, better_end = _after(game, *line), _after(game, *better_line)
    if LineEnd.of(end, side).worth > LineEnd.of(better_end, side).worth:
        return None
    lengths = range(_SHORTEST_LINE, _LONGEST_LINE + 1, 2)
    by_length = [_at_the_ends(game, line[:length], better_line[:length]) for length in lengths]
    lasting = []
    for index, finding in enumerate(by_length):
        # The longest lines have nothing after them, so what they show is taken to last.
        a_move_later = by_length[min(index + 1, len(by_length) - 1)]
        if finding and _still_holds(finding, a_move_later):
            lasting.append(finding)
    in_points = [finding for finding in lasting if finding.differs_in_points]
    return next(iter(in_points or lasting), None)


def _still_holds(finding: Finding, later: Finding | None) -> bool:
    """Returns whether the lines still differ later, and in points if they did."""
    return later is not None and (later.differs_in_points or not finding.differs_in_points)


def _at_the_ends(game: Game, line: Turns, better_line: Turns) -> Finding | None:
    """Returns how the better line ends better, if that can be said without misleading."""
    side, then, instead = game.position.to_move, _after(game, *line), _after(game, *better_line)
    end, better_end = ends = LineEnd.of(then, side), LineEnd.of(instead, side)
    blames_a_good_line = end.count_result == 1 or end.result == 1
    praises_a_bad_line = better_end.count_result == -1 or better_end.result == -1
    if blames_a_good_line or praises_a_bad_line or _is_repetition(then) or _is_repetition(instead):
        return None
    if end.margin < better_end.margin:
        fault, squares = ground_given_up(game, line, better_line)[0]
    elif end.count_result < better_end.count_result:
        fault, squares = Fault.LOSES_THE_TIE, 0
    else:
        return None
    return Finding(fault, squares=squares, line=line, better_line=better_line, ends=ends)


def ground_given_up(game: Game, line: Turns, better_line: Turns) -> list[tuple[Fault, SquareSet]]:
    """Returns each way in which the line played ends on a worse score, the plainest first."""
    side, then, instead = game.position.to_move, _after(game, *line), _after(game, *better_line)

    def held(by: Side, at: Game) -> SquareSet:
        return game.rules.progress(at.position, by).held

    lost = held(side, instead) & ~held(side, then)
    conceded = held(side.opponent, then) & ~held(side.opponent, instead)
    ways = [
        (Fault.LOSES_GROUND, lost & held(side, game)),
        (Fault.CONCEDES_GROUND, conceded & ~held(side.opponent, game)),
        (Fault.LEAVES_ENEMY, conceded & held(side.opponent, game)),
        (Fault.MISSES_GROUND, lost & ~held(side, game)),
    ]
    return [(fault, squares) for fault, squares in ways if squares]


def _drives_off(game: Game, turn: Turn, square: Square) -> bool:
    """Returns whether `turn` prepares a capture, from which the stone on `square` can only flee."""
    rules, stone = game.rules, 1 << square
    if turn.captives or not is_legal(game, turn) or capturable(rules, game.position) & stone:
        return False
    position = game.position.after(turn)
    for answer in steps(position, rules.captures):
        after = position.after(answer)
        is_safe = answer.origin != square and not capturable(rules, after) & stone
        if answer.captives or is_safe or rules.winner(after):
            return False
    return any(threat.captives & stone for threat in steps(position.after(PASS), rules.captures))


def _captured_on_balance(line: Turns) -> int:
    """Returns the stones captured by the side that began the line, less those captured from it."""
    counts = [turn.captives.bit_count() for turn in line[:TURNS_IN_SIGHT]]
    return sum(counts[::2]) - sum(counts[1::2])


def _played_out(game: Game, line: Turns, length: int, stop: Event | None) -> Turns:
    """Returns the line cut, or played on by a quick search, to this length or the game's end."""
    then = _after(game, *line[:length])
    while not then.outcome and then.turn_count < game.turn_count + length:
        if stop and stop.is_set():
            break
        then.play(best_turn(then, _PLAYING_OUT, Budget(), Random(0)).turn)
    return tuple(then.turns[game.turn_count :])


def _after(game: Game, *turns: Turn) -> Game:
    game = game.copy()
    for turn in turns:
        if not game.outcome:
            game.play(turn)
    return game


def _winner(game: Game) -> Side | None:
    return game.outcome.winner if game.outcome else None


def _is_repetition(game: Game) -> bool:
    return game.outcome is not None and game.outcome.reason is Reason.REPETITION


def _winning_turn(game: Game) -> Turn | None:
    return None if game.outcome else winning_turn(Moment.of(game))
