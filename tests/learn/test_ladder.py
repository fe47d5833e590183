import os

import pytest

from krgle.learn.ladder import Ladder
from krgle.opponent.levels import Computer, Level
from krgle.play.session import Session
from krgle.records.files import read_file
from krgle.records.reader import read_record
from krgle.records.record import Record
from krgle.records.saved import games_folder, load_saved, saved_names
from krgle.records.writer import write_record
from krgle.rules import Side
from krgle.rules.outcome import Ending
from tests.games import DIAGONAL_IN_ONE, WHOLE_GAME, won_game
from tests.saves import FAULTS, play, session_of, store, store_results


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


CASUAL = Computer(Side.BLACK, Level.CASUAL)
*ALL_BUT_LAST, LAST = WHOLE_GAME.split()


def against_casual(turns):
    return session_of(" ".join(turns), CASUAL, pattern="diagonal", blanks="lenient")


def results():
    return Ladder.load().tally(Level.CASUAL)


def test_two_games_with_the_same_moves_count_twice():
    for _ in range(2):
        against_casual(WHOLE_GAME.split())
    assert results() == [2, 0, 0]


def test_a_win_made_by_playing_both_sides_does_not_count():
    against_casual(ALL_BUT_LAST[:3]).branch(3, won_game().turns[3:])
    assert (len(saved_names()), results()) == (2, [0, 0, 0])


def test_a_game_played_on_from_an_earlier_turn_counts_once_and_only_while_it_is_open():
    session = against_casual(ALL_BUT_LAST)
    won = play(session.branch(len(ALL_BUT_LAST)), LAST)
    play(won.branch(len(ALL_BUT_LAST)), LAST)
    assert (len(saved_names()), results()) == (3, [1, 0, 0])


def test_a_commented_copy_of_an_export_does_not_count():
    session = against_casual(WHOLE_GAME.split())
    session.delete_file()
    Session.imported(read_record(session.shared_text)).set_comment(1, "hm")
    assert (len(saved_names()), results()) == (1, [0, 0, 0])


def test_undo_a_comment_and_redo_leave_one_result():
    session = against_casual(WHOLE_GAME.split())
    session.undo()
    session.set_comment(1, "hm")
    session.redo()
    assert results() == [1, 0, 0]


def test_a_loss_stands_though_it_is_undone_and_commented_on():
    session = against_casual(ALL_BUT_LAST)
    session.end(Ending.RESIGN)
    (lost,) = saved_names()
    os.utime(games_folder() / lost, (1, 1))
    session.undo()
    play(session, LAST)
    Session.from_saved(load_saved(lost)).set_comment(1, "hm")
    assert results() == [0, 0, 1]


def test_twins_without_an_id_count_once_and_a_file_that_check_refuses_not_at_all():
    text = write_record(Record(won_game(), computer=str(CASUAL)))
    store("game", text)
    store("twin", text.replace("h3-i4", "h3-i4 {hm}"))
    store("illegal", text.replace("h3-i4", "h3-h4"))
    store("result-twice", read_file(FAULTS / "result-twice.krgle"))
    assert results() == [1, 0, 0]
