"""What every puzzle claims, and its proof. Nothing here depends on how well the computer plays."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import islice

from krgle.analysis.solver import Goal, Solver
from krgle.learn.puzzles import Puzzle, PuzzleKind
from krgle.opponent.search import Budget
from krgle.rules import PASS, Game, Position, Reason, Rules, Turn
from krgle.rules.legal_turns import completions

DEFENCE_HOLDS_FOR = 6
"""Turns from the start: after a defence the opponent has no win in three."""


def id_of(rules: Rules, start: Position) -> str:
    words = [rules.pattern, *rules.house_rules.values(), start]
    return sha256(" ".join(map(str, words)).encode()).hexdigest()[:8]


def kind_of(game: Game, goal: Goal, key: Turn, budget: Budget) -> PuzzleKind:
    working = islice(solving_placements(game, goal, key, budget), 2)
    if key.captives.bit_count() == 1 and len(list(working)) == 1:
        return PuzzleKind.PLACE
    if not goal.must_win:
        return PuzzleKind.DEFEND
    if ends_in_count(game, goal):
        return PuzzleKind.LEAD
    return {3: PuzzleKind.WIN_IN_TWO, 5: PuzzleKind.WIN_IN_THREE}[goal.turns]


def ends_in_count(game: Game, goal: Goal) -> bool:
    return game.turns_left == goal.turns


def solving_placements(game: Game, goal: Goal, key: Turn, budget: Budget) -> Iterator[Turn]:
    return filter(Solver(game, goal, budget).is_forced_after, completions(game.position, key))


def has_one_key(game: Game, goal: Goal, budget: Budget) -> bool:
    return len(list(islice(Solver(game, goal, budget).solving_steps(), 2))) == 1


def can_win_sooner(game: Game, goal: Goal, budget: Budget) -> bool:
    return Solver(game, Goal(goal.side, True, goal.turns - 1), budget).is_forced()


def is_threatened(game: Game, goal: Goal, budget: Budget) -> bool:
    return threat_solver(game, goal, budget).is_forced()


def threat_solver(game: Game, goal: Goal, budget: Budget) -> Solver:
    """Returns a solver for the opponent's win within the goal's turns, after a pass."""
    idle = Game(game.rules, game.position.after(PASS))
    return Solver(idle, Goal(goal.side.opponent, True, goal.turns - 1), budget)


def flaws(puzzle: Puzzle, budget: Budget) -> Iterator[str]:
    """Yields each claim that is false. A sound puzzle has none."""
    game, goal, key = puzzle.new_game(), puzzle.goal, puzzle.turns[0]
    if puzzle.id != id_of(puzzle.rules, puzzle.start):
        yield "its id is not that of its rules and start"
    if not has_one_key(game, goal, budget):
        yield "not exactly one first step solves it"
    if can_win_sooner(game, goal, budget):
        yield "the solver can win sooner"
    if puzzle.kind is not kind_of(game, goal, key, budget):
        yield "it is of another kind"
    if ends_in_count(game, goal) and game.winner_on_points is goal.side:
        yield "the solver already stands to win the count"
    if not goal.must_win:
        if not is_threatened(game, goal, budget):
            yield "nothing is threatened"
        if not Solver(game, goal._replace(turns=DEFENCE_HOLDS_FOR), budget).is_forced_after(key):
            yield "the defence only puts off the loss"
    yield from _flaws_of_main_line(puzzle, budget)


def _flaws_of_main_line(puzzle: Puzzle, budget: Budget) -> Iterator[str]:
    game, goal = puzzle.new_game(), puzzle.goal
    for turn in puzzle.turns:
        game.play(turn)
        if not Solver(game, goal, budget).is_forced():
            yield f"{turn} lets the goal slip"
    if game.turn_count != goal.turns:
        yield "its main line is not as long as its goal"
    if game.turns_left == 0 and game.outcome and game.outcome.reason is not Reason.POINTS:
        yield "its last move ends in no count"
