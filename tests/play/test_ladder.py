import pytest

from krgle.opponent.levels import Level
from krgle.play.ladder import Ladder
from krgle.records.saved import games_folder
from tests.games import DIAGONAL_IN_ONE, WHOLE_GAME, won_game
from tests.saves import store, store_results


def test_results_are_counted_from_the_players_side():
    store_results(
        "black casual 1-0", "white casual 0-1", "white casual 1-0", "black strong 1/2-1/2"
    )
    ladder = Ladder.load()
    assert [ladder.tally(level) for level in Level] == [[0, 0, 0], [2, 0, 1], [0, 1, 0], [0, 0, 0]]


@pytest.mark.parametrize(
    ("oldest_first", "suggestion"),
    [
        ([], None),
        (["black casual 1-0"], None),
        (["black casual 0-1", "black casual 1-0", "white casual 0-1"], Level.STRONG),
        (["black casual 1-0", "black casual 1/2-1/2", "black casual 1-0"], None),
        (["black casual 1-0", "black casual 1-0", "black casual 0-1"], None),
        (["black beginner 1-0", "black casual 1-0"], None),
        (["black beginner 1-0", "black expert 0-1", "black beginner 1-0"], Level.CASUAL),
        (["black casual 1-0", "black casual 1-0", "black strong 0-1"], None),
        (["black expert 1-0", "black expert 1-0"], None),
    ],
)
def test_two_wins_running_suggest_the_next_level(oldest_first, suggestion):
    store_results(*oldest_first)
    assert Ladder.load().suggestion is suggestion


def test_only_whole_games_against_the_computer_count():
    tags = '[Pattern "diagonal"] [Computer "black casual"]'
    store("friends", won_game())
    store("unfinished", f"{tags} 1. g3-f4")
    store("set-up", f'{tags} [Position "{DIAGONAL_IN_ONE}"] 1. g7-f6')
    store("damaged", f"{tags} 1. a1-a2 1-0")
    store("by-another-program", '[Pattern "cross"] [Computer "yes"] 1. g3-f4 1-0')
    assert Ladder.load().games == []


def test_a_record_typed_by_hand_counts_by_what_its_board_says():
    store("typed", f'[pattern diagonal]\r\n[Blanks lenient] [Computer "Black Strong"] {WHOLE_GAME}')
    assert Ladder.load().tally(Level.STRONG) == [1, 0, 0]


def test_a_folder_that_cannot_be_read_is_an_empty_ladder():
    games_folder().parent.mkdir()
    games_folder().write_text("in the way")
    assert Ladder.load().games == []
