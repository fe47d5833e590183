"""A suggested turn, and a true reason for it: read from the rules, not from the evaluation."""

from collections.abc import Iterator
from enum import Enum, auto
from random import Random
from threading import Event
from typing import NamedTuple

from krgle.opponent.levels import STYLES, Level
from krgle.opponent.proof import forces_win
from krgle.opponent.search import Budget, SearchResult, best_turn, check_seconds
from krgle.rules import PASS, Game, Position, Rules, Turn
from krgle.rules.squares import Square, SquareSet, distance, shade_of, squares_in
from krgle.rules.threats import Moment, capturable, threat, winning_turn


class Motive(Enum):
    """Why a turn is suggested. Where several are true, a hint gives the first."""

    WINS = auto()
    """It wins the game now, by the pattern or on points."""
    DRAWS = auto()
    """It ends the game in a draw."""
    FORCES_WIN = auto()
    """It wins within so many of the mover's turns, this one included, against any defence."""
    STOPS_WIN = auto()
    """The opponent threatened to win next turn, and now cannot."""
    TAKES_BLOCKER = auto()
    """It captures the stones on these squares, which all blocked the pattern."""
    CAPTURES = auto()
    """It captures the stones on these squares."""
    TAKES_SQUARE = auto()
    """It steps onto this square of the pattern, and so holds one more."""
    SAVES_STONE = auto()
    """The stone on this square could have been captured, and now cannot be."""
    THREATENS = auto()
    """The stones on these squares could not be captured, and now can be."""
    CLEARS_BLANK = auto()
    """It steps out of the centre from this square, which the pattern needs empty."""
    BLOCKS = auto()
    """It steps onto this square, where it stops the opponent's pattern."""
    APPROACHES = auto()
    """It steps nearer to this square of the pattern, which is not yet held."""
    WAITS = auto()
    """None of the above."""


class Hint(NamedTuple):
    turn: Turn
    motive: Motive
    squares: SquareSet = 0
    """The squares that the motive speaks of."""
    turns: int = 0
    """For `FORCES_WIN`, the most turns of the mover's own that it takes, this one included."""
    route: tuple[Square, ...] = ()
    """For a plan, where the stone is to go after this step, ending on the square that is named."""


def suggest(game: Game, *, seconds: float = 0.5, stop: Event | None = None) -> Hint:
    """The expert's turn. A search that foresees a win ends early, leaving time to prove it."""
    check_seconds(seconds)
    game.check_open()
    budget = Budget(seconds, stop)
    return explain(game, best_turn(game, STYLES[Level.EXPERT], budget, Random(0)), budget)


def explain(game: Game, result: SearchResult, budget: Budget) -> Hint:
    """The strongest thing that can truthfully be said for the search's turn."""
    turn = result.turn
    trial = game.until()
    trial.play(turn)
    if trial.outcome:
        motives = {game.position.to_move: Motive.WINS, None: Motive.DRAWS}
        return Hint(turn, motives.get(trial.outcome.winner, Motive.WAITS))
    if result.wins_in and forces_win(game, turn, result.wins_in, budget):
        return Hint(turn, Motive.FORCES_WIN, turns=result.wins_in)
    return Hint(turn, *_first_true_motive(game, turn))


def _first_true_motive(game: Game, turn: Turn) -> tuple[Motive, SquareSet]:
    """With the squares that it speaks of. The turn must leave the game open."""
    if _stops_win(game, turn):
        return Motive.STOPS_WIN, 0
    if turn != PASS:
        for motive, squares in _effects(game.rules, game.position, turn):
            if squares:
                return motive, squares
    return Motive.WAITS, 0


def _stops_win(game: Game, turn: Turn) -> bool:
    moment = Moment.of(game)
    return bool(threat(moment)) and not winning_turn(moment.after(turn))


def _effects(rules: Rules, before: Position, turn: Turn) -> Iterator[tuple[Motive, SquareSet]]:
    """Each motive with the squares that it is true of, which may be none."""
    side, after = before.to_move, before.after(turn)
    was, now = rules.progress(before, side), rules.progress(after, side)
    origin, target = 1 << turn.origin, 1 << turn.target

    if now.enemy_blockers.bit_count() < was.enemy_blockers.bit_count():
        yield Motive.TAKES_BLOCKER, turn.captives & was.enemy_blockers
    yield Motive.CAPTURES, turn.captives
    if now.points > was.points:
        yield Motive.TAKES_SQUARE, target

    in_danger = capturable(rules, after)
    if in_danger & target:
        in_danger |= origin
    saved = capturable(rules, before.after(PASS)) & ~in_danger
    yield Motive.SAVES_STONE, saved & origin or saved & -saved
    yield Motive.THREATENS, capturable(rules, after.after(PASS)) & ~capturable(rules, before)

    if not now.own_blockers & target:
        yield Motive.CLEARS_BLANK, was.own_blockers & origin
    if not rules.barred[side.opponent] & origin:
        yield Motive.BLOCKS, rules.barred[side.opponent] & target
    if not was.held & origin:
        yield Motive.APPROACHES, _approached(turn, now.missing)


def _approached(turn: Turn, wanted: SquareSet) -> SquareSet:
    """The nearest of the `wanted` squares that the step comes nearer to, if any."""
    nearer = [
        square
        for square in squares_in(wanted & shade_of(turn.target))
        if distance(turn.target, square) < distance(turn.origin, square)
    ]
    return 1 << min(nearer, key=lambda square: distance(turn.target, square)) if nearer else 0
