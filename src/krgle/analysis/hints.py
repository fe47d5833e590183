"""A suggested turn, and a true reason for it: read from the rules, not from the evaluation."""

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from random import Random
from threading import Event
from typing import NamedTuple, TypeAlias

from krgle.analysis.guided_proof import forces_win, is_lost
from krgle.analysis.plans import BESIDE_CENTRE, Plan, Planner, Route
from krgle.opponent.geometry import EDGE, OUTLYING, beside
from krgle.opponent.levels import Level
from krgle.opponent.search import Budget, SearchResult, best_turn, check_seconds
from krgle.opponent.styles import STYLES
from krgle.rules import PASS, Game, Position, Rules, Ties, Turn
from krgle.rules.legal_turns import movable_stones, steps
from krgle.rules.squares import NEIGHBOURS, SquareSet, contains, set_of
from krgle.rules.threats import Moment, capturable, threat, winning_turn


class Motive(IntEnum):
    """Why a turn is suggested. Where several are true, a hint gives the first.

    But a plan that the search's line does not go on with ranks below `FORESTALLS`.
    """

    WINS = auto()
    """It wins the game now, by the pattern or on points."""
    DRAWS = auto()
    """It ends the game in a draw."""
    FORCES_WIN = auto()
    """It wins within so many of the mover's turns, this one included, against any defence."""
    LOST = auto()
    """The opponent can force a win after this turn, and after every other."""
    STOPS_WIN = auto()
    """The opponent threatened to win next turn, and now cannot."""
    TAKES_LEAD = auto()
    """It makes sure of the lead at the next comparison of points. The mover does not have it."""
    KEEPS_LEAD = auto()
    """Likewise, for a mover who has the lead and could have lost it."""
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
    PLANS_CAPTURE = auto()
    """The route ends by capturing these stones, against the one that stands on `far_end`."""
    PLANS_TRAP = auto()
    """The route leads to one end of this line of stones, and another stone can reach `far_end`."""
    FLANKS = auto()
    """It steps to one end of this line of stones, and another stone can reach `far_end`."""
    PLANS_SQUARE = auto()
    """The route leads to this vacant square of the pattern."""
    MAKES_WAY = auto()
    """The search expects the stone on this square to step to the one that has been left."""
    CLEARS_BLANK = auto()
    """It steps out of the centre from this square, which the pattern needs empty."""
    BLOCKS = auto()
    """It steps onto this square, where it stops the opponent's pattern."""
    GUARDS = auto()
    """An enemy could safely have stepped to this square of the centre, and now risks capture."""
    FORESTALLS = auto()
    """The opponent was two steps from capturing the stone on this square, and now is further."""
    PLANS_APPROACH = auto()
    """The route brings an outlying stone to this square beside the centre."""
    FREES = auto()
    """The stones on these squares had no step, and now have one."""
    LEAVES_EDGE = auto()
    """It steps in from this square on the edge."""
    COMES_UP = auto()
    """It brings an outlying stone to this square beside the centre."""
    SPREADS = auto()
    """It steps away from its own stones on these squares, and touches no other."""
    GAINS_ROOM = auto()
    """The mover has more squares to step to than before. These are the new ones."""
    WAITS = auto()
    """None of the above."""


class Hint(NamedTuple):
    turn: Turn
    motive: Motive
    squares: SquareSet = 0
    """The squares that the motive speaks of."""
    turns: int = 0
    """For `FORCES_WIN`, the most turns of the mover's own that it takes, this one included."""
    route: Route = ()
    """For a plan, where the stone is to go after this step, ending on the square that is named."""
    far_end: SquareSet = 0
    """For a planned capture, the end of the line that is left to a second stone."""
    too_risky: SquareSet = 0
    """A square of the pattern that is a step away, but where the stone could be captured."""


Effects: TypeAlias = Iterator[tuple[Motive, SquareSet]]
"""Each motive with the squares that it is true of, which may be none."""


def suggest(game: Game, *, seconds: float = 0.5, stop: Event | None = None) -> Hint:
    """Returns the expert's turn with a reason. Time that the search leaves goes on proofs."""
    check_seconds(seconds)
    game.check_open()
    budget = Budget(seconds, stop)
    return explain(game, best_turn(game, STYLES[Level.EXPERT], budget, Random(0)), budget)


def explain(game: Game, result: SearchResult, budget: Budget) -> Hint:
    """Returns a hint with the strongest true reason for the search's turn."""
    turn = result.turn
    trial = game.copy()
    trial.play(turn)
    if result.loses_in is not None and is_lost(game, result.loses_in, budget):
        return Hint(turn, Motive.LOST)
    if trial.outcome:
        motives = {game.position.to_move: Motive.WINS, None: Motive.DRAWS}
        return Hint(turn, motives.get(trial.outcome.winner, Motive.WAITS))
    if result.wins_in and forces_win(game, turn, result.wins_in, budget):
        return Hint(turn, Motive.FORCES_WIN, turns=result.wins_in)
    hint = next(_true_hints(game, result.line or (turn,)), Hint(turn, Motive.WAITS))
    if hint.motive >= Motive.THREATENS and turn != PASS:
        # A quiet turn looks like an oversight while a point is there for the taking.
        return hint._replace(too_risky=_too_risky(game.rules, game.position, turn))
    return hint


def _true_hints(game: Game, line: Sequence[Turn]) -> Iterator[Hint]:
    """Yields each true hint for `line[0]`, strongest first. That turn must not end the game."""
    rules, position, moment, turn = game.rules, game.position, Moment.of(game), line[0]
    if winning_turn(moment.after(turn)):
        return  # Whatever else is true of a turn that loses at once, it would mislead.
    if threat(moment):
        yield Hint(turn, Motive.STOPS_WIN)
    if turn == PASS:
        return
    if rules.ties is Ties.LEAD and _secures_lead(game, turn) and not _secures_lead(game, PASS):
        has_lead = game.lead is position.to_move
        yield Hint(turn, Motive.KEEPS_LEAD if has_lead else Motive.TAKES_LEAD)
    yield from _hints_of(turn, _tactics(rules, position, turn))

    planner = Planner(rules, position, line)
    plan = planner.best_plan()
    if plan and plan.is_expected:
        yield _hint_of_plan(turn, plan)
    if follower := _follower(position, line):
        yield Hint(turn, Motive.MAKES_WAY, follower)
    yield from _hints_of(turn, _precautions(rules, position, turn))
    if plan:
        yield _hint_of_plan(turn, plan)
    if route := planner.route_to_centre():
        yield Hint(turn, Motive.PLANS_APPROACH, 1 << route[-1], route=route)
    yield from _hints_of(turn, _gains_in_shape(rules, position, turn))


def _hints_of(turn: Turn, effects: Effects) -> Iterator[Hint]:
    return (Hint(turn, motive, squares) for motive, squares in effects if squares)


def _hint_of_plan(turn: Turn, plan: Plan) -> Hint:
    if not plan.captives:
        return Hint(turn, Motive.PLANS_SQUARE, 1 << plan.route[-1], route=plan.route)
    if not plan.route:
        motive = Motive.FLANKS
    elif plan.second_stones_steps:
        motive = Motive.PLANS_TRAP
    else:
        motive = Motive.PLANS_CAPTURE
    return Hint(turn, motive, plan.captives, route=plan.route, far_end=plan.far_end)


def _secures_lead(game: Game, turn: Turn) -> bool:
    """Returns whether the mover has the lead once this move is complete, whatever the reply."""
    rules, lead, after = game.rules, game.lead, game.position.after(turn)
    ends_of_move = [after]
    if game.turn_count % 2 == 0:
        # Captives are left unplaced, since the captor can always put them where they do not score.
        replies = list(steps(after, rules.captures)) or [PASS]
        ends_of_move = [after.after(reply) for reply in replies]
    return all(rules.winner_on_points(end, lead) is game.position.to_move for end in ends_of_move)


def _follower(position: Position, line: Sequence[Turn]) -> SquareSet:
    """Returns the stone, if any, expected to step to the vacated square within two more turns."""
    followers = (turn.origin for turn in line[2:6:2] if turn.target == line[0].origin)
    return _one_of(set_of(followers) & position.stones(position.to_move))


def _tactics(rules: Rules, before: Position, turn: Turn) -> Effects:
    """Yields what the turn captures, scores, saves from capture and threatens to capture."""
    side, after = before.to_move, before.after(turn)
    progress_before, progress_after = rules.progress(before, side), rules.progress(after, side)
    blockers = progress_before.enemy_blockers
    # A blocker that is captured may be placed in the way again.
    if progress_after.enemy_blockers.bit_count() < blockers.bit_count():
        yield Motive.TAKES_BLOCKER, turn.captives & blockers
    yield Motive.CAPTURES, turn.captives
    if progress_after.points > progress_before.points:
        yield Motive.TAKES_SQUARE, 1 << turn.target

    # `capturable` is about the side to move, so a pass asks it of the other side.
    own_in_danger_before = capturable(rules, before.after(PASS))
    own_in_danger_after = capturable(rules, after)
    yield Motive.SAVES_STONE, _rescued(turn, own_in_danger_before, own_in_danger_after)
    enemies_in_danger_before = capturable(rules, before)
    enemies_in_danger_after = capturable(rules, after.after(PASS))
    yield Motive.THREATENS, enemies_in_danger_after & ~enemies_in_danger_before


def _precautions(rules: Rules, before: Position, turn: Turn) -> Effects:
    side, after, idle = before.to_move, before.after(turn), before.after(PASS)
    origin, target = 1 << turn.origin, 1 << turn.target
    was, now = rules.progress(before, side), rules.progress(after, side)
    if not now.own_blockers & target:
        yield Motive.CLEARS_BLANK, was.own_blockers & origin
    # With the whole pattern held, a stone that enters the centre is mostly in its own side's way.
    if not rules.barred[side.opponent] & origin and not was.holds_all:
        yield Motive.BLOCKS, rules.barred[side.opponent] & target

    contested = (rules.barred[side] | rules.needed[side.opponent]) & after.vacant
    guarded = _safe_targets(rules, idle, contested) & ~_safe_targets(rules, after, contested)
    yield Motive.GUARDS, _one_of(guarded)
    # A captive could be placed so as to set up the very capture that seemed to be prevented.
    if not capturable(rules, after):
        in_danger = _capturable_in_two(rules, idle)
        yield Motive.FORESTALLS, _rescued(turn, in_danger, _capturable_in_two(rules, after))


def _gains_in_shape(rules: Rules, before: Position, turn: Turn) -> Effects:
    side, after = before.to_move, before.after(turn)
    origin, target = 1 << turn.origin, 1 << turn.target
    others = before.stones(side) & ~origin
    # A stone on a square of the pattern has no wish to move.
    hemmed_in = others & ~movable_stones(before) & ~rules.needed[side]
    yield Motive.FREES, hemmed_in & NEIGHBOURS[turn.origin]
    if not target & EDGE:
        yield Motive.LEAVES_EDGE, origin & EDGE
    if origin & OUTLYING:
        yield Motive.COMES_UP, target & BESIDE_CENTRE
    if not NEIGHBOURS[turn.target] & others:
        yield Motive.SPREADS, NEIGHBOURS[turn.origin] & others
    old_room = beside(before.stones(side)) & before.vacant
    new_room = beside(after.stones(side)) & after.vacant
    if new_room.bit_count() > old_room.bit_count():
        yield Motive.GAINS_ROOM, new_room & ~old_room


def _rescued(turn: Turn, was_in_danger: SquareSet, is_in_danger: SquareSet) -> SquareSet:
    """Returns the earlier square of one stone that is now safe, preferring the one that moved."""
    origin = 1 << turn.origin
    if contains(is_in_danger, turn.target):
        is_in_danger |= origin
    rescued = was_in_danger & ~is_in_danger
    return rescued & origin or _one_of(rescued)


def _too_risky(rules: Rules, position: Position, turn: Turn) -> SquareSet:
    needed = rules.needed[position.to_move]
    in_reach = beside(position.stones(position.to_move) & ~needed) & needed & position.vacant
    return _one_of(in_reach & ~_safe_targets(rules, position, in_reach) & ~(1 << turn.target))


def _safe_targets(rules: Rules, position: Position, among: SquareSet) -> SquareSet:
    """Returns the squares where the mover can step and either capture or be safe from capture."""
    return set_of(
        step.target
        for step in steps(position, rules.captures)
        if contains(among, step.target)
        and (step.captives or not contains(capturable(rules, position.after(step)), step.target))
    )


def _capturable_in_two(rules: Rules, position: Position) -> SquareSet:
    """Returns every stone that the side to move could capture after one quiet step."""
    captives = 0
    for step in steps(position, rules.captures):
        if not step.captives:
            captives |= capturable(rules, position.after(step).after(PASS))
    return captives


def _one_of(squares: SquareSet) -> SquareSet:
    """Returns the lowest of the squares, or none if there are none."""
    return squares & -squares
