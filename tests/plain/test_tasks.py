import pytest

from krgle.learn.lessons import load_lessons
from krgle.learn.puzzles import PuzzleKind
from krgle.play.settings import Settings
from tests.lessons import first_of, solution, wrong_try


@pytest.mark.parametrize("kind", PuzzleKind)
def test_a_puzzle_is_missed_and_then_solved(krgle, kind):
    number, puzzle = first_of(kind)
    lines = [wrong_try(puzzle), "nonsense", *puzzle.turns[::2], ""]
    status, out, _ = krgle("puzzles", number, "--plain", lines=lines)
    assert status == 0
    assert out.index(" answers ") < out.index("taken back") < out.index("Solved!")
    assert "Solved: 1 of" in out
    assert Settings.load().puzzles_solved == [puzzle.id]


def test_the_menu_leads_to_the_puzzles_in_polish(krgle):
    lines = ["zagadki", "rada", "nastepna", "poprzednia", "plansza"]
    out = krgle("--plain", "--lang", "pl", lines=lines).out
    assert [out.count(text) for text in ("Zagadka 1,", "Zagadka 2,", "Rada: ")] == [2, 1, 1]


def test_the_lessons_can_be_done_from_first_to_last(krgle):
    tasks = [task for lesson in load_lessons() for task in lesson.tasks]
    lines = [line for task in tasks for line in (solution(task), "")]
    out = krgle("learn", "--plain", lines=lines).out
    assert all(task.praise in out for task in tasks)
    assert out.splitlines()[-1].startswith("You know the game!")
