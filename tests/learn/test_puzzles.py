"""One player's way through the puzzles. test_puzzle_set.py proves the puzzles themselves."""

import pytest

from krgle.learn.puzzles import PuzzleBook, PuzzleKind, load_puzzles
from krgle.play.settings import Settings
from krgle.rules.threats import Moment, threat
from krgle.text.language import use_language
from krgle.text.terms import square_list
from tests.lessons import attempt, first_of, responses, wrong_try
from tests.saves import remember

PUZZLES = load_puzzles()


def solve(book):
    while not book.response.is_solved:
        assert not attempt(book, book.task.solution(book.game)).miss


def place_of_next():
    return PUZZLES.index(PuzzleBook(Settings.load()).task)


@pytest.mark.parametrize("kind", PuzzleKind)
def test_a_wrong_try_is_refuted_and_taken_back_and_the_solution_is_answered(kind):
    number, puzzle = first_of(kind)
    book = PuzzleBook(Settings.load(), number)
    response = attempt(book, wrong_try(puzzle))
    assert str(response.line[0]) in response.miss
    assert book.game.turns[1:] == list(response.line)
    book.go_on()
    assert (book.game.turns, book.is_judged) == ([], False)
    assert attempt(book, puzzle.turns[0]).line == puzzle.turns[1:2]
    solve(book)
    assert Settings.load().puzzles_solved == [puzzle.id]


def test_a_turn_off_the_main_line_counts_if_it_forces_the_goal():
    puzzle = next(it for it in PUZZLES if it.kind is PuzzleKind.LEAD and it.turns[0].captives)
    right = [turn for turn, response in responses(puzzle).items() if not response.miss]
    assert len(right) > 1
    assert {turn[:2] for turn in right} == {puzzle.turns[0][:2]}


def test_a_late_miss_says_what_is_lacking_and_costs_only_that_turn():
    number, puzzle = first_of(PuzzleKind.WIN_IN_TWO)
    book = PuzzleBook(Settings.load(), number)
    attempt(book, puzzle.turns[0])
    late = next(turn for turn, it in responses(puzzle, book.game).items() if it.miss)
    assert attempt(book, late).miss.startswith("Not yet: ")
    book.go_on()
    assert book.game.turns == list(puzzle.turns[:2])


def test_the_next_puzzle_is_harder_after_a_clean_solve_and_easier_after_trouble():
    assert place_of_next() == 0
    remember(puzzle_reach=20)
    book = PuzzleBook(Settings.load())
    solve(book)
    assert place_of_next() == 24
    book.go_on()
    book.take_hint(book.task.turns[0])
    attempt(book, wrong_try(book.task))
    book.restart()
    solve(book)
    assert place_of_next() == 16


def test_solving_a_puzzle_again_earns_nothing():
    for _ in range(2):
        solve(PuzzleBook(Settings.load(), 1))
    assert place_of_next() == 4


def test_skipping_offers_every_puzzle_once_with_the_solved_ones_last_and_can_go_back():
    remember(puzzles_solved=[PUZZLES[0].id, "from-another-set"])
    book, offered = PuzzleBook(Settings.load()), []
    for _ in PUZZLES:
        offered.append(book.task)
        book.skip(1)
    assert offered == [*PUZZLES[1:], PUZZLES[0]]
    book.skip(-1)
    assert book.task == PUZZLES[0]
    assert book.heading.text == f"Solved: 1 of {len(PUZZLES)}"


@pytest.mark.parametrize("language", ["en", "pl"])
def test_every_puzzle_asks_in_one_line(language):
    use_language(language)
    book = PuzzleBook(Settings.load())
    for _ in PUZZLES:
        assert len(book.ask) < 79
        book.skip(1)


def test_a_puzzle_chosen_by_its_number_is_followed_by_its_neighbours():
    book = PuzzleBook(Settings.load(), 60)
    book.skip(1)
    assert book.task == PUZZLES[60]
    assert place_of_next() == 0
    solve(book)
    assert place_of_next() == 63


def test_a_defence_goes_on_only_while_there_is_a_threat():
    longer = [it for it in PUZZLES if not it.goal.must_win and it.goal.turns > 2][:4]
    for puzzle in longer:
        book = PuzzleBook(Settings.load(), PUZZLES.index(puzzle) + 1)
        is_solved = attempt(book, puzzle.turns[0]).is_solved
        assert is_solved == (threat(Moment.of(book.game)) is None)
    assert longer


def test_a_missed_win_says_what_there_is_no_time_for():
    number, puzzle = first_of(PuzzleKind.WIN_IN_THREE)
    book = PuzzleBook(Settings.load(), number)
    miss = attempt(book, wrong_try(puzzle)).miss
    progress = puzzle.rules.progress(book.game.position, book.side)
    assert miss.endswith(f"{square_list(progress.missing or progress.blockers)} in time.")
