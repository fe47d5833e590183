"""Choosing a varied set from the candidates, and putting it in order."""

from collections import Counter

from krgle.opponent.analysis import NodeBudget
from krgle.opponent.search import OutOfTimeError
from krgle.play.lessons.puzzles import Puzzle, PuzzleKind
from scripts.puzzles.claims import flaws
from scripts.puzzles.grading import SHARP_IDEAS, likeness
from scripts.puzzles.mining import Candidate
from scripts.puzzles.waiting import is_quick_to_answer

# The scarcest kinds come first, to have the first pick of each game.
WANTED = {
    PuzzleKind.PLACE: 24,
    PuzzleKind.WIN_IN_THREE: 30,
    PuzzleKind.WIN_IN_TWO: 36,
    PuzzleKind.DEFEND: 32,
    PuzzleKind.LEAD: 28,
}
NODES_TO_PROVE = 40_000


def is_fit(puzzle: Puzzle) -> bool:
    try:
        return not any(flaws(puzzle, NodeBudget(NODES_TO_PROVE))) and is_quick_to_answer(puzzle)
    except OutOfTimeError:
        return False


def choose(candidates: list[Candidate]) -> list[Candidate]:
    chosen: list[Candidate] = []
    for kind, wanted in WANTED.items():
        others = [it for it in candidates if it.puzzle.kind is kind]
        traits: Counter[object] = Counter()
        while wanted and (others := _unlike(others, chosen)):
            best = min(others, key=lambda it: _sameness(it, traits))
            others.remove(best)
            if is_fit(best.puzzle):
                chosen.append(best)
                traits.update(_traits(best))
                wanted -= 1
    return _in_order(chosen)


def _unlike(candidates: list[Candidate], chosen: list[Candidate]) -> list[Candidate]:
    games, looks = {it.game_seed for it in chosen}, {likeness(it.puzzle) for it in chosen}
    return [
        it for it in candidates if it.game_seed not in games and likeness(it.puzzle) not in looks
    ]


def _traits(candidate: Candidate) -> list[object]:
    puzzle = candidate.puzzle
    return [
        ("side", puzzle.goal.side),
        ("blanks", puzzle.rules.blanks),
        ("pattern", puzzle.rules.pattern),
        ("goal", puzzle.goal.must_win, puzzle.goal.turns),
        ("idea", candidate.idea),
        ("difficulty", candidate.difficulty // 3),
    ]


def _sameness(candidate: Candidate, traits: Counter[object]) -> int:
    """How common its traits are already. An idea that is not sharp has to be much rarer."""
    dullness = 0 if candidate.idea in SHARP_IDEAS else 3 * traits["idea", candidate.idea]
    return dullness + sum(traits[trait] for trait in _traits(candidate))


def _in_order(chosen: list[Candidate]) -> list[Candidate]:
    """Easiest first, and among equals the kinds take turns."""
    seen: Counter[object] = Counter()
    places = {}
    for candidate in chosen:
        group = candidate.difficulty, candidate.puzzle.kind
        places[candidate] = candidate.difficulty, seen[group], candidate.puzzle.kind
        seen[group] += 1
    return sorted(chosen, key=places.__getitem__)
