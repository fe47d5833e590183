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


class LineEnd(NamedTuple):
    """How the mover stands at the end of a line."""

    own: int
    theirs: int
    on_points: int
    """1 if a count would go to the mover, -1 if to the opponent, and 0 if it would be a draw."""
    result: int | None
    """The same for the game, if it is over."""

    @classmethod
    def of(cls, game: Game, line: Turns) -> "LineEnd":
        side, end = game.position.to_move, _after(game, *line)
        signs = {side: 1, None: 0, side.opponent: -1}
        own, theirs = (game.rules.points(end.position, it) for it in (side, side.opponent))
        result = signs[end.outcome.winner] if end.outcome else None
        return cls(own, theirs, signs[end.winner_on_points], result)

    @property
    def worth(self) -> tuple[int, int]:
        return self.result or 0, self.own - self.theirs


class Finding(NamedTuple):
    fault: Fault
    reply: Turn | None = None
    squares: SquareSet = 0
    threat: Turn | None = None
    """The capture that an attack prepares."""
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
    def is_on_points(self) -> bool:
        return bool(self.ends and self.squares)


def find_fault(
    game: Game, played: SearchResult, better: SearchResult, stop: Event | None
) -> Finding:
    """Returns what is wrong with the turn played, beside the better one."""
    line, better_line = (_played_out(game, it.line, _USUAL_LINE, stop) for it in (played, better))
    finding = _at_once(game, line, better.turn)
    if not finding:
        finding = next(_on_the_board(game, line, better_line), None)
        longer = (_played_out(game, it, _LONGEST_LINE, stop) for it in (line, better_line))
        finding = finding or _lasting_difference(game, *longer) or Finding(Fault.WEAKER)
        side, then = game.position.to_move, _after(game, played.turn)
        budget, turns_left = NodeBudget(NODES_FOR_A_PROOF, stop), game.turns_left or math.inf
        if (
            (turns := played.loses_in)
            and len(line) > 1
            and forces_win(then, line[1], turns, budget)
        ):
            finding = finding._replace(
                winner=side.opponent, turns=turns * (2 * turns + 1 < turns_left)
            )
        elif not played.wins_in and (turns := proved_turns_to_win(game, better, stop)):
            finding = finding._replace(winner=side, turns=turns * (2 * turns < turns_left))
    return finding._replace(
        line=finding.line or line, better_line=finding.better_line or better_line
    )


def proved_turns_to_win(game: Game, result: SearchResult, stop: Event | None) -> int:
    """Returns the own turns to a win that the search foresaw and a proof confirms, or else 0."""
    turns = result.wins_in or 0
    budget = NodeBudget(NODES_FOR_A_PROOF, stop)
    return turns if turns and forces_win(game, result.turn, turns, budget) else 0


def _at_once(game: Game, line: Turns, better: Turn) -> Finding | None:
    """Returns the ending that the turn gives, misses or allows in reply, if there is one."""
    side, then, instead = game.position.to_move, _after(game, line[0]), _after(game, better)
    winner, better_winner = (it.outcome and it.outcome.winner for it in (then, instead))
    if winner is side.opponent and better_winner is not side.opponent:
        return Finding(Fault.LOSES_AT_ONCE, winner=winner)
    if better_winner is side:
        return Finding(Fault.MISSES_WIN, winner=side, line=line[:1])
    # On the last turn before a count almost any reply wins, and none of them is the cause.
    reply = None if then.turns_left == 1 else _winning_turn(then)
    if reply and not _winning_turn(instead):
        return Finding(Fault.ALLOWS_WIN, reply, winner=side.opponent, line=(line[0], reply))
    if _is_repetition(_after(game, *line[:2])):
        return Finding(Fault.ALLOWS_DRAW, None if then.outcome else line[1])
    return None


def _on_the_board(game: Game, line: Turns, better_line: Turns) -> Iterator[Finding]:
    """Yields each loss that the rules confirm and the lines do not make up for, plainest first."""
    if len(line) < 2:
        return
    (played, reply, *_), better = line, better_line[0]
    rules, side = game.rules, game.position.to_move
    then, instead = _after(game, played), _after(game, better)

    # The pattern squares that a side holds in one line and not in the other, soon and for good.
    lost = conceded = rules.needed[side] | rules.needed[side.opponent]
    for length in (TURNS_IN_SIGHT, max(TURNS_IN_SIGHT, min(len(line), len(better_line)))):
        end, better_end = (_after(game, *it[:length]).position for it in (line, better_line))
        lost &= better_end.stones(side) & ~end.stones(side)
        conceded &= end.stones(side.opponent) & ~better_end.stones(side.opponent)
    is_down = _captured_on_balance(line) < _captured_on_balance(better_line)

    is_avoidable = reply.captives and not reply.captives & capturable(rules, instead.position)
    if is_avoidable and (is_down or reply.captives & lost):
        # The stone that steps is named by the square that it stands on.
        step = 1 << played.origin | 1 << played.target if played != PASS else 0
        stones = reply.captives ^ step if reply.captives & step else reply.captives
        yield Finding(Fault.ALLOWS_CAPTURE, reply, stones)
    if is_down and better.captives and not any(better.captives & it.captives for it in line[::2]):
        yield Finding(Fault.MISSES_CAPTURE, squares=better.captives)
    if reply != PASS and contains(lost & conceded & instead.position.stones(side), reply.target):
        yield Finding(Fault.ALLOWS_SQUARE, reply, 1 << reply.target)
    # An attack that comes in both lines, sooner or later, does not tell them apart.
    for square in squares_in(lost & game.position.stones(side) * (reply not in better_line)):
        if (threat := _attack(then, reply, square)) and not _attack(instead, reply, square):
            yield Finding(Fault.ALLOWS_ATTACK, reply, 1 << square, threat)
    for square in squares_in(conceded & game.position.stones(side.opponent) * (better not in line)):
        if (threat := _attack(game, better, square)) and not _attack(game, played, square):
            yield Finding(Fault.MISSES_ATTACK, None, 1 << square, threat)


def _lasting_difference(game: Game, line: Turns, better_line: Turns) -> Finding | None:
    """Returns the first difference between the lines that is still there a move later.

    Both are cut where it shows. One in points comes before any other, and none is given if the
    turn played comes out better in the end.
    """
    if LineEnd.of(game, line).worth > LineEnd.of(game, better_line).worth:
        return None
    lengths = range(_SHORTEST_LINE, _LONGEST_LINE + 1, 2)
    found = [_at_the_ends(game, line[:it], better_line[:it]) for it in lengths]
    lasting = [
        finding._replace(line=line[:length], better_line=better_line[:length])
        for length, finding, later in zip(lengths, found, [*found[1:], found[-1]], strict=True)
        if finding and later and (later.is_on_points or not finding.is_on_points)
    ]
    return max(lasting, key=lambda it: it.is_on_points, default=None)


def _at_the_ends(game: Game, line: Turns, better_line: Turns) -> Finding | None:
    """Returns how the better line ends better.

    It would mislead to blame a line that ends ahead, or to praise one that ends behind.
    """
    rules, side = game.rules, game.position.to_move
    end, better_end = ends = LineEnd.of(game, line), LineEnd.of(game, better_line)
    games = _after(game, *line), _after(game, *better_line)
    if (
        1 in (end.on_points, end.result)
        or -1 in (better_end.on_points, better_end.result)
        or any(map(_is_repetition, games))
    ):
        return None
    if end.own - end.theirs < better_end.own - better_end.theirs:
        (had, held, better_held), (stood, taken, better_taken) = (
            [rules.progress(it.position, holder).held for it in (game, *games)]
            for holder in (side, side.opponent)
        )
        own, theirs = better_held & ~held, taken & ~better_taken
        changes = {
            Fault.LOSES_GROUND: own & had,
            Fault.CONCEDES_GROUND: theirs & ~stood,
            Fault.LEAVES_ENEMY: theirs & stood,
            Fault.MISSES_GROUND: own & ~had,
        }
        return next(Finding(fault, squares=it, ends=ends) for fault, it in changes.items() if it)
    if end.on_points < better_end.on_points:
        return Finding(Fault.LOSES_THE_TIE, ends=ends)
    return None


def _attack(game: Game, turn: Turn, square: Square) -> Turn | None:
    """Returns the capture that `turn` prepares, if the stone on `square` can then only flee."""
    rules, stone = game.rules, 1 << square
    if turn.captives or not is_legal(game, turn) or capturable(rules, game.position) & stone:
        return None
    position = game.position.after(turn)
    for answer in steps(position, rules.captures):
        after = position.after(answer)
        is_safe = answer.origin != square and not capturable(rules, after) & stone
        if answer.captives or is_safe or rules.winner(after):
            return None
    threats = steps(position.after(PASS), rules.captures)
    return next((it for it in threats if it.captives & stone), None)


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


def _is_repetition(game: Game) -> bool:
    return game.outcome is not None and game.outcome.reason is Reason.REPETITION


def _winning_turn(game: Game) -> Turn | None:
    return None if game.outcome else winning_turn(Moment.of(game))
