"""How long a player can be kept waiting, counted in positions so that every machine agrees."""

from collections.abc import Iterator
from random import Random

from krgle.analysis.solver import Goal, Solver
from krgle.learn.puzzles import Puzzle
from krgle.opponent.search import NodeBudget, OutOfTimeError
from krgle.rules import Game, Turn
from krgle.rules.legal_turns import completions, steps

NODES_PER_ANSWER = 8_000
NODES_PER_PUZZLE = 80_000
"""For all its answers together. This only keeps mining and proving short."""
PLACEMENTS_TRIED = 32
"""For one step. A single captive never has more squares than this."""


def is_quick_to_answer(puzzle: Puzzle) -> bool:
    """Whether every try, at every stage of the puzzle, is answered within the node limits."""
    total = 0
    try:
        for nodes in _costs(puzzle.new_game(), puzzle.goal):
            total += nodes
            if total > NODES_PER_PUZZLE:
                return False
    except OutOfTimeError:
        return False
    return True


def _costs(game: Game, goal: Goal) -> Iterator[int]:
    """Yields the nodes spent on a hint and on each try, here and after each right turn."""
    if _is_over(game, goal):
        return
    budget = NodeBudget(NODES_PER_ANSWER)
    Solver(game, goal, budget).solving_turn()
    yield NODES_PER_ANSWER - budget.nodes_left
    for turn in tries(game):
        later, budget = game.copy(), NodeBudget(NODES_PER_ANSWER)
        later.play(turn)
        is_right = Solver(later, goal, budget).refutation() is None
        if is_right and not _is_over(later, goal):
            later.play(Solver(later, goal, budget).stubbornest_reply())
            yield from _costs(later, goal)
        yield NODES_PER_ANSWER - budget.nodes_left


def tries(game: Game) -> Iterator[Turn]:
    """Yields every legal turn, but only a sample of the ways to place several captives."""
    for step in steps(game.position, game.rules.captures):
        turns = list(completions(game.position, step))
        yield from Random(0).sample(turns, min(len(turns), PLACEMENTS_TRIED))


def _is_over(game: Game, goal: Goal) -> bool:
    return game.outcome is not None or game.turn_count == goal.turns
