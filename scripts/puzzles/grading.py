"""What a puzzle turns on, how hard it is, and which other puzzles it resembles."""

from collections.abc import Iterator
from enum import StrEnum

from krgle.opponent.forcing import fewest_steps
from krgle.opponent.search import Budget
from krgle.play.lessons.puzzles import Puzzle
from krgle.rules import PASS, Turn
from krgle.rules.legal_turns import capturing_steps, completions, steps
from krgle.rules.squares import CENTRE, Square, contains, file_of, rank_of, squares_in
from scripts.puzzles.claims import solving_placements, threatened_line


class Idea(StrEnum):
    PLACEMENT = "placement"
    """The key captures, and at most a quarter of its placements work."""
    CAPTURE = "capture"
    BLOCK = "block"
    """The key takes a square that the opponent was about to capture from, or needed for a win."""
    AMBUSH = "ambush"
    """The key prepares a capture later in the main line."""
    QUIET = "quiet"
    """The key gains no point and brings the pattern no nearer."""


SHARP_IDEAS = (Idea.PLACEMENT, Idea.CAPTURE, Idea.BLOCK)


def idea_of(puzzle: Puzzle, budget: Budget) -> Idea | None:
    """The first that applies. With none, the puzzle is a plain walk to the goal."""
    rules, start, side, key = puzzle.rules, puzzle.start, puzzle.goal.side, puzzle.turns[0]
    if key.captives:
        working = solving_placements(puzzle.new_game(), puzzle.goal, key, budget)
        is_telling = 4 * len(working) <= sum(1 for _ in completions(start, key))
        return Idea.PLACEMENT if is_telling else Idea.CAPTURE
    if _is_block(puzzle, budget):
        return Idea.BLOCK
    if puzzle.goal.must_win and any(turn.captives for turn in puzzle.turns[2::2]):
        return Idea.AMBUSH
    after = start.after(key)
    gains_point = rules.points(after, side) > rules.points(start, side)
    comes_nearer = fewest_steps(rules, after, side) < fewest_steps(rules, start, side)
    return None if gains_point or comes_nearer else Idea.QUIET


def _is_block(puzzle: Puzzle, budget: Budget) -> bool:
    rules, goal, target = puzzle.rules, puzzle.goal, puzzle.turns[0].target
    if any(it.target == target for it in capturing_steps(puzzle.start.after(PASS), rules.captures)):
        return True
    # At a count there is always a threat of sorts, so only a pattern's is asked for.
    if puzzle.new_game().turns_left == goal.turns:
        return False
    threat = threatened_line(puzzle.new_game(), goal, budget)
    return bool(threat) and (
        contains(rules.barred[goal.side.opponent], target)
        or any(turn.target == target for turn in threat[::2])
    )


def decoys(puzzle: Puzzle) -> int:
    """Wrong first steps that are tempting."""
    key = puzzle.turns[0]._replace(placements=0)
    return sum(_is_tempting(it) for it in steps(puzzle.start, puzzle.rules.captures) if it != key)


def difficulty(puzzle: Puzzle, idea: Idea) -> int:
    key = puzzle.turns[0]
    return (
        3 * (puzzle.goal.turns - 1)
        + decoys(puzzle)
        + 4 * (not _is_tempting(key))
        + 4 * (idea is Idea.PLACEMENT)
        + 2 * contains(puzzle.rules.needed[puzzle.goal.side], key.origin)
    )


def _is_tempting(step: Turn) -> bool:
    return bool(step.captives) or contains(CENTRE, step.target)


def likeness(puzzle: Puzzle) -> tuple[object, ...]:
    """The centre and the key step, whichever side plays and however the board is turned."""
    key = puzzle.turns[0]
    own, enemy = (squares_in(stones & CENTRE) for stones in puzzle.start.own_and_enemy())
    parts = [
        [list(_images(square)) for square in part]
        for part in (own, enemy, [key.origin], [key.target])
    ]
    return min(
        tuple(tuple(sorted(images[symmetry] for images in part)) for part in parts)
        for symmetry in range(4)
    )


def _images(square: Square) -> Iterator[tuple[int, int]]:
    """The square itself, turned by 180 degrees, and mirrored in either long diagonal."""
    across, up = file_of(square) - 4, rank_of(square) - 4
    yield from ((across, up), (-across, -up), (up, across), (-up, -across))
