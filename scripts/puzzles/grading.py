"""What a puzzle turns on, and how hard it is."""

from itertools import islice

from krgle.analysis.exhaustive_proof import every_turn, fewest_steps, sent_to_edge
from krgle.analysis.solver import Solver
from krgle.learn.puzzles import Idea, Puzzle
from krgle.opponent.search import Budget
from krgle.rules import PASS, Game, Turn
from krgle.rules.legal_turns import capturing_steps, steps
from krgle.rules.squares import CENTRE, contains
from scripts.puzzles.claims import ends_in_count, solving_placements, threat_solver
from scripts.puzzles.positions import INNER

FEW_PLACEMENTS = 3
SHARP_IDEAS = (Idea.PLACEMENT, Idea.CAPTURE, Idea.BLOCK)


def idea_of(puzzle: Puzzle, budget: Budget) -> Idea | None:
    """Returns the first idea that applies, or None for a plain walk to the goal."""
    key = puzzle.turns[0]
    if key.captives:
        working = solving_placements(puzzle.new_game(), puzzle.goal, key, budget)
        if len(list(islice(working, FEW_PLACEMENTS + 1))) <= FEW_PLACEMENTS:
            return Idea.PLACEMENT
        return Idea.CAPTURE if _needs_its_capture(puzzle, budget) else None
    if _blocks_a_win(puzzle, budget) or _blocks_a_refutation(puzzle, budget):
        return Idea.BLOCK
    if puzzle.goal.must_win and any(turn.captives for turn in puzzle.turns[2::2]):
        return Idea.AMBUSH
    return None if _makes_progress(puzzle, key) else Idea.QUIET


def _needs_its_capture(puzzle: Puzzle, budget: Budget) -> bool:
    rules, goal, key = puzzle.rules, puzzle.goal, puzzle.turns[0]
    if ends_in_count(puzzle.new_game(), goal):
        return bool(key.captives & rules.needed[goal.side.opponent])
    spared = Game(rules, puzzle.start.after(key.step))
    return not Solver(spared, goal._replace(turns=goal.turns - 1), budget).is_forced()


def _blocks_a_win(puzzle: Puzzle, budget: Budget) -> bool:
    game, goal, target = puzzle.new_game(), puzzle.goal, puzzle.turns[0].target
    # At a count there is always a threat of sorts, so only a pattern's is asked for.
    if ends_in_count(game, goal):
        return False
    threat = threat_solver(game, goal, budget).best_line()
    return bool(threat) and (
        contains(puzzle.rules.barred[goal.side.opponent], target)
        or any(turn.target == target for turn in threat[::2])
    )


def _blocks_a_refutation(puzzle: Puzzle, budget: Budget) -> bool:
    """Whether another step forward is refuted by a capture that the key's square forestalls."""
    game, start, captures = puzzle.new_game(), puzzle.start, puzzle.rules.captures
    target = puzzle.turns[0].target
    if all(it.target != target for it in capturing_steps(start.after(PASS), captures)):
        return False
    for step in steps(start, captures):
        if step.captives or not _makes_progress(puzzle, step):
            continue
        game.play(step)
        replies = (it for it in capturing_steps(game.position, captures) if it.target == target)
        turns = every_turn(game.position, [sent_to_edge(game.position, it) for it in replies])
        solver = Solver(game, puzzle.goal, budget)
        if not game.outcome and not all(map(solver.is_forced_after, turns)):
            return True
        game.undo()
    return False


def _makes_progress(puzzle: Puzzle, step: Turn) -> bool:
    rules, side = puzzle.rules, puzzle.goal.side
    before, after = puzzle.start, puzzle.start.after(step)
    was, now = rules.progress(before, side), rules.progress(after, side)
    return (
        now.points > was.points
        or now.own_blockers.bit_count() < was.own_blockers.bit_count()
        or fewest_steps(rules, after, side) < fewest_steps(rules, before, side)
    )


def difficulty(puzzle: Puzzle, idea: Idea) -> int:
    """Returns a grade that rises with length, and with a key that is hidden or looks wrong."""
    key = puzzle.turns[0]
    others = [it for it in steps(puzzle.start, puzzle.rules.captures) if it.step != key.step]
    return (
        3 * (puzzle.goal.turns - 1)
        + sum(map(_is_tempting, others))
        + 2 * any(it.captives for it in others)
        + 4 * (not _is_tempting(key))
        + 2 * (not contains(INNER, key.target))
        + 2 * (key.captives.bit_count() > 1)
        + 4 * (idea is Idea.PLACEMENT)
        + 2 * contains(puzzle.rules.needed[puzzle.goal.side], key.origin)
    )


def _is_tempting(step: Turn) -> bool:
    return bool(step.captives) or contains(CENTRE, step.target)
