"""Choosing a varied set from the candidates, and putting it in order."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from krgle.learn.puzzles import Idea, Puzzle, PuzzleKind
from krgle.opponent.search import NodeBudget, OutOfTimeError
from scripts.puzzles.claims import flaws
from scripts.puzzles.grading import SHARP_IDEAS, difficulty, idea_of
from scripts.puzzles.likeness import are_alike, motif
from scripts.puzzles.waiting import is_quick_to_answer

# The scarcest kinds come first, since a pick rules out its look-alikes of every kind.
WANTED = {
    PuzzleKind.WIN_IN_THREE: 26,
    PuzzleKind.LEAD: 22,
    PuzzleKind.PLACE: 30,
    PuzzleKind.WIN_IN_TWO: 38,
    PuzzleKind.DEFEND: 34,
}
OPENING_KINDS = PuzzleKind.WIN_IN_TWO, PuzzleKind.DEFEND, PuzzleKind.LEAD, PuzzleKind.PLACE
OPENING_ROUNDS = 3
"""The set opens with these kinds in turn, at their easiest, so many times over."""
NODES_TO_GRADE = 5_000
NODES_TO_PROVE = 40_000


class Candidate(NamedTuple):
    puzzle: Puzzle
    idea: Idea
    difficulty: int
    game_seed: int


def graded(games: Iterable[tuple[int, list[Puzzle]]]) -> Iterator[Candidate]:
    """Yields each puzzle with its idea and difficulty, except plain walks to the goal."""
    for game_seed, puzzles in games:
        for puzzle in puzzles:
            with suppress(OutOfTimeError):
                if idea := idea_of(puzzle, NodeBudget(NODES_TO_GRADE)):
                    yield Candidate(puzzle, idea, difficulty(puzzle, idea), game_seed)


def choose(candidates: Iterable[Candidate]) -> list[Candidate]:
    pool = _Pool(candidates)
    opening = [pool.take(kind, easy=True) for kind in OPENING_KINDS * OPENING_ROUNDS]
    others = [
        pool.take(kind)
        for kind, wanted in WANTED.items()
        for _ in range(wanted - OPENING_ROUNDS * (kind in OPENING_KINDS))
    ]
    return [*filter(None, opening), *_easiest_first(filter(None, others))]


def is_fit(puzzle: Puzzle) -> bool:
    try:
        return not any(flaws(puzzle, NodeBudget(NODES_TO_PROVE))) and is_quick_to_answer(puzzle)
    except OutOfTimeError:
        return False


class _Pool:
    def __init__(self, candidates: Iterable[Candidate]) -> None:
        self._left = list(candidates)
        self._taken: Counter[object] = Counter()
        """How many of those taken have each trait."""

    def take(self, kind: PuzzleKind, *, easy: bool = False) -> Candidate | None:
        """Takes the sound puzzle least like those taken so far, and drops its look-alikes."""
        of_kind = (it for it in self._left if it.puzzle.kind is kind)
        for best in sorted(of_kind, key=self._cost_as_opener if easy else self._similarity):
            self._left.remove(best)
            if is_fit(best.puzzle):
                self._taken.update(_traits(best).keys())
                self._left = [it for it in self._left if not _is_repeat(it, best)]
                return best
        return None

    def _similarity(self, candidate: Candidate) -> int:
        return sum(weight * self._taken[trait] for trait, weight in _traits(candidate).items())

    def _cost_as_opener(self, candidate: Candidate) -> tuple[bool, int]:
        cost = 6 * candidate.difficulty + self._similarity(candidate)
        return candidate.idea not in SHARP_IDEAS, cost


def _is_repeat(one: Candidate, other: Candidate) -> bool:
    are_siblings = one.game_seed == other.game_seed and one.puzzle.kind is other.puzzle.kind
    return are_siblings or are_alike(one.puzzle, other.puzzle)


def _traits(candidate: Candidate) -> dict[object, int]:
    """Returns the candidate's traits, each with the cost of repeating it in the set."""
    puzzle, idea = candidate.puzzle, candidate.idea
    overall: dict[object, int] = {puzzle.rules.blanks: 1, puzzle.rules.pattern: 1}
    in_kind: dict[object, int] = {
        puzzle.goal.side: 2,
        puzzle.rules.blanks: 3,
        puzzle.rules.pattern: 2,
        ("goal", puzzle.goal.must_win, puzzle.goal.turns): 2,
        ("difficulty", candidate.difficulty // 3): 2,
        ("motif", motif(puzzle)): 2,
        ("motif", motif(puzzle), puzzle.rules.pattern): 6,
        idea: 2 if idea in SHARP_IDEAS else 6,
    }
    return overall | {(puzzle.kind, trait): weight for trait, weight in in_kind.items()}


def _easiest_first(chosen: Iterable[Candidate]) -> list[Candidate]:
    """Sorts by difficulty, alternating the kinds among puzzles that are equally hard."""
    seen: Counter[object] = Counter()
    places = {}
    for candidate in chosen:
        group = candidate.difficulty, candidate.puzzle.kind
        places[candidate] = candidate.difficulty, seen[group], candidate.puzzle.kind
        seen[group] += 1
    return sorted(places, key=places.__getitem__)
