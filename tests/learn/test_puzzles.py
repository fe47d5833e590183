"""One player's way through the puzzles. test_puzzle_set.py proves the puzzles themselves."""

from itertools import pairwise

import pytest

from krgle.learn.puzzles import PuzzleBook, PuzzleKind, load_puzzles
from krgle.learn.tasks import Response
from krgle.play.settings import Settings
from krgle.rules import Turn
from krgle.rules.threats import Moment, threat
from krgle.text.language import use_language
from krgle.text.tasks import describe_refutation
from krgle.text.terms import square_list
from tests.games import game_of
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
    assert Settings.load().puzzle_reach == 24
    book.go_on()
    book.take_hint(book.task.turns[0])
    attempt(book, wrong_try(book.task))
    book.restart()
    solve(book)
    assert Settings.load().puzzle_reach == 16


def test_solving_a_puzzle_again_earns_nothing():
    for _ in range(2):
        solve(PuzzleBook(Settings.load(), 1))
    assert Settings.load().puzzle_reach == 4


def test_no_two_running_share_a_trick_even_across_a_restart():
    book, offered = PuzzleBook(Settings.load()), []
    for _ in range(60):
        offered.append(book.task)
        book.skip(1)
    assert len(set(offered)) == 60
    assert all(one.trick != other.trick for one, other in pairwise(offered))
    assert PUZZLES[0].trick == PUZZLES[4].trick
    solve(PuzzleBook(Settings.load(), 1))
    assert place_of_next() == 5


def test_a_solved_puzzle_is_passed_over_and_one_can_go_back():
    remember(puzzles_solved=[PUZZLES[0].id, "from-another-set"])
    book = PuzzleBook(Settings.load())
    book.skip(1)
    book.skip(-1)
    assert (book.task, book.heading.text) == (PUZZLES[1], f"Solved: 1 of {len(PUZZLES)}")


def test_looking_at_a_solved_puzzle_keeps_the_unsolved_one_and_leads_back_to_it():
    remember(puzzles_solved=[PUZZLES[7].id, PUZZLES[2].id], last_puzzle=PUZZLES[40].id)
    assert (PuzzleBook(Settings.load(), 8).task, place_of_next()) == (PUZZLES[7], 40)
    book = PuzzleBook(Settings.load())
    for earlier in (2, 7):
        book.skip(-1)
        assert (book.task, place_of_next()) == (PUZZLES[earlier], 40)
    solve(book)
    book.go_on()
    assert book.task == PUZZLES[40]


def test_a_hint_still_counts_after_a_restart():
    PuzzleBook(Settings.load(), 21).take_hint(PUZZLES[20].turns[0])
    solve(PuzzleBook(Settings.load(), 21))
    assert Settings.load().puzzle_reach == 12


def test_a_solved_puzzle_names_its_idea_with_the_squares_played():
    book = PuzzleBook(Settings.load(), 1)
    solve(book)
    assert book.idea == "The idea: first capture what is in the way, on f5."


def test_a_refutation_says_whose_each_turn_is():
    game = game_of("g3-f4", limit=2)
    line = tuple(map(Turn.read, ["c7-d6", "h3-g4", "d6-e5"]))
    assert describe_refutation(game, line).startswith(
        "Black answers c7-d6; then White h3-g4, Black d6-e5."
    )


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
    assert book.task == next(it for it in PUZZLES[60:] if it.trick != PUZZLES[59].trick)
    assert Settings.load().puzzle_reach == 0
    solve(book)
    assert Settings.load().puzzle_reach == 63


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


def test_a_puzzle_that_is_left_unsolved_comes_back():
    book = PuzzleBook(Settings.load(), 40)
    book.take_hint(book.task.turns[0])
    assert PuzzleBook(Settings.load()).task == book.task
    book.accept(Response(is_solved=True))
    assert PuzzleBook(Settings.load()).task != book.task
