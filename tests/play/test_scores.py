import re
from datetime import datetime
from threading import Event

import pytest

from krgle.opponent.levels import Computer, Level
from krgle.play.controllers.setup import SetupController
from krgle.play.controllers.study import StudyController
from krgle.play.match import start_game
from krgle.play.new_game import NewGame
from krgle.play.scores import all_time_score, ladder
from krgle.play.session import Session
from krgle.records.files import read_file
from krgle.records.reader import read_record
from krgle.records.saved import games_folder, load_saved
from krgle.records.writer import write_record
from krgle.rules import Rules, Side
from krgle.rules.head_start import HeadStart
from krgle.rules.outcome import Ending
from tests.flow import tally
from tests.games import DIAGONAL_IN_ONE, WHOLE_GAME, game_of, won_game
from tests.saves import (
    FAULTS,
    RELEASED,
    branch,
    comment,
    control,
    end,
    friends,
    lost_by_white,
    new_session,
    play,
    record_of,
    resumed,
    saved_names,
    session_of,
    store,
    store_results,
)


def test_results_are_counted_from_the_players_side():
    store_results(
        "black casual 1-0", "white casual 0-1", "white casual 1-0", "black strong 1/2-1/2"
    )
    assert list(ladder().scores.values()) == [(0, 0, 0), (2, 0, 1), (0, 1, 0), (0, 0, 0)]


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
    assert ladder().suggestion is suggestion


def test_only_whole_games_against_the_computer_count():
    tags = '[Pattern "diagonal"] [Computer "black casual"]'
    store("friends", won_game())
    store("unfinished", f"{tags} 1. g3-f4")
    store("set-up", f'{tags} [Position "{DIAGONAL_IN_ONE}"] 1. g7-f6')
    store("damaged", f"{tags} 1. a1-a2 1-0")
    store("by-another-program", '[Pattern "cross"] [Computer "yes"] 1. g3-f4 1-0')
    assert set(ladder().scores.values()) == {(0, 0, 0)}


def test_a_record_typed_by_hand_counts_by_what_its_board_says():
    store("typed", f'[pattern diagonal]\r\n[Blanks lenient] [Computer "Black Strong"] {WHOLE_GAME}')
    assert ladder().scores[Level.STRONG] == (1, 0, 0)


def test_a_folder_that_cannot_be_read_is_an_empty_ladder():
    games_folder().parent.mkdir()
    games_folder().write_text("in the way")
    assert set(ladder().scores.values()) == {(0, 0, 0)}


CASUAL = Computer(Side.BLACK, Level.CASUAL)
PRACTICE = "Practice: it does not count"
TWINS = sorted([*RELEASED.glob("resigned-twice/*"), *RELEASED.glob("lost-then-won/*")])
*ALL_BUT_LAST, LAST = WHOLE_GAME.split()


def against_casual(turns):
    return session_of(" ".join(turns), CASUAL, pattern="diagonal", blanks="lenient")


def results():
    return list(ladder().scores[Level.CASUAL])


def test_two_games_with_the_same_moves_count_twice():
    for _ in range(2):
        against_casual(WHOLE_GAME.split())
    assert results() == [2, 0, 0]


def test_a_win_made_by_playing_both_sides_does_not_count():
    branch(against_casual(ALL_BUT_LAST[:3]), 3, " ".join(WHOLE_GAME.split()[3:]))
    assert (len(saved_names()), results()) == (2, [0, 0, 0])


def test_a_scratch_line_that_ends_the_game_does_not_replace_the_real_result():
    session = session_of(" ".join(ALL_BUT_LAST), pattern="diagonal", blanks="lenient")
    session.record.white, session.record.black = "Ala", "Olek"
    kept = branch(session, len(ALL_BUT_LAST), LAST)
    end(session, Ending.RESIGN, Side.WHITE)
    assert (all_time_score(session.record), tally(kept)) == ((0, 0, 1), PRACTICE)


def test_a_commented_copy_of_an_export_does_not_count():
    session = against_casual(WHOLE_GAME.split())
    session.file.delete()
    comment(Session.imported(read_record(session.shared_text)), 1, "hm")
    assert (len(saved_names()), results()) == (1, [0, 0, 0])


def test_undo_a_comment_and_redo_leave_one_result():
    session = against_casual(WHOLE_GAME.split())
    session.undo()
    comment(session, 1, "hm")
    session.redo()
    assert results() == [1, 0, 0]


def test_a_loss_on_the_board_stands_and_playing_on_is_practice():
    session = session_of("g3-f4 c7-d6 h3-g4 d6-e5", CASUAL, limit=2)
    (lost,) = saved_names()
    session.undo()
    play(session, "f4-e5 a7-b6")
    comment(Session.from_saved(load_saved(lost)), 1, "hm")
    assert (session.record.result, results(), tally(session)) == ("1-0", [0, 0, 1], PRACTICE)


def test_a_resignation_that_is_taken_back_never_happened_even_after_a_restart():
    end(play(new_session(game_of(), "Ala", "Olek"), "g3-f4"), Ending.RESIGN, Side.WHITE)
    (name,) = saved_names()
    session = Session.from_saved(load_saved(name))
    session.undo()
    assert all_time_score(session.record) == (0, 0, 0)
    end(session, Ending.RESIGN, Side.BLACK)
    assert (saved_names(), all_time_score(session.record)) == ([name], (1, 0, 0))
    assert tally(control(session).play_again()) == "Wins: Olek 0, Ala 1"


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("has_id", [True, False])
def test_released_twins_count_once_whatever_their_dates_on_disk(order, has_id):
    for age, path in enumerate(TWINS[::order]):
        text = read_file(path)
        store(path.stem, text if has_id else re.sub(r".GameId .*\n", "", text), age)
    assert (all_time_score(record_of(game_of(), "Ala", "Olek")), results()) == (
        (1, 0, 0),
        [0, 0, 1],
    )


def test_different_games_of_one_day_with_no_id_count_each_and_can_begin_a_tally():
    for number, turns in enumerate(["g3-f4 c7-d6 f4-e5 a7-b6", "g3-f4 a7-b6 h3-g4 b6-c5"]):
        store(number, f'[Pattern "cross"] [White "Ala"] [Black "Olek"] {turns} 1-0')
    session = Session.from_saved(load_saved("0.krgle"))
    assert all_time_score(session.record) == (2, 0, 0)
    assert tally(StudyController(session, 0).play_again()) == "Wins: Olek 0, Ala 1"


def test_a_pasted_game_does_not_count():
    setup = SetupController(NewGame(Rules("cross")))
    setup.paste('[Pattern "cross"] [Computer "black casual"] g3-f4 c7-d6')
    end(setup.play(), Ending.RESIGN)
    assert (len(saved_names()), results()) == (1, [0, 0, 0])


def test_a_head_start_counts_between_friends_and_not_on_the_ladder():
    for computer in (None, CASUAL):
        session = new_session(game_of(), "Ala", "Olek", computer, None, HeadStart(Side.WHITE, 1))
        end(play(session, "g3-f4"), Ending.RESIGN)
    assert (all_time_score(record_of(game_of(), "Ala", "Olek")), results()) == ((0, 0, 1), [0] * 3)


def test_counting_stops_when_told_to():
    store_results("black casual 1-0")
    (stop := Event()).set()
    assert ladder(stop).scores[Level.CASUAL] == (0, 0, 0)


def test_twins_without_an_id_count_once_and_a_file_that_check_refuses_not_at_all():
    text = write_record(record_of(won_game(), computer=CASUAL))
    store("game", text)
    store("twin", text.replace("h3-i4", "h3-i4 {hm}"))
    store("illegal", text.replace("h3-i4", "h3-h4"))
    store("result-twice", read_file(FAULTS / "result-twice.krgle"))
    assert results() == [1, 0, 0]


def test_a_released_resignation_that_was_played_on_from_does_not_count():
    resigned, again = sorted((RELEASED / "resigned-twice").iterdir())
    store(resigned.stem, read_file(resigned))
    going_on = re.sub(r".(Result|Termination) .*\n", "", read_file(again)).replace(
        "1-0", "2. f4-e5"
    )
    store(again.stem, going_on)
    assert all_time_score(record_of(game_of(), "Ala", "Olek")) == (0, 0, 0)


def test_a_released_resignation_with_undone_turns_does_not_come_back():
    tags = '[Pattern "cross"] [White "Ala"] [Black "Olek"] [GameId "a"] [Undone "c7-d6 {mine}"]'
    store("old", f"{tags} 1. g3-f4 0-1")
    session = Session.from_saved(load_saved("old.krgle"))
    session.undo()
    end(play(session, "c7-b6"), Ending.RESIGN, Side.BLACK)
    assert all_time_score(session.record) == (1, 0, 0)
    assert load_saved(saved_names()[1]).record.notes[2].comment == "mine"


def test_a_released_resignation_stays_withdrawn_when_its_game_is_undone_to_before_it():
    tags = '[Pattern "cross"] [White "Ala"] [Black "Olek"] [GameId "a"]'
    store("2020-01-01-120000-a", f"{tags} g3-f4 c7-d6 0-1")
    store("2020-01-01-120100-b", f"{tags} g3-f4 c7-d6 f4-e5")
    session = resumed()
    for _ in range(3):
        session.undo()
    assert all_time_score(play(session, "h3-g4").record) == (0, 0, 0)


def test_a_line_that_was_set_aside_is_practice():
    session = play(new_session(game_of(), "Ala", "Olek"), "g3-f4 a7-b6 g1-f2")
    comment(session, 3, "hm")
    session.undo()
    session.undo()
    play(session, "c7-d6")
    end(Session.from_saved(load_saved(saved_names()[1])), Ending.RESIGN)
    end(session, Ending.DRAW)
    assert all_time_score(session.record) == (0, 1, 0)


@pytest.mark.parametrize(
    ("endings", "score"),
    [
        (["0-1", "c7-d6 f4-e5 a7-b6"], (1, 0, 0)),
        (["c7-d6 f4-e5 a7-b6", "0-1"], (1, 0, 0)),
        (["0-1", "1-0"], (1, 0, 0)),
        (["0-1", "c7-d6"], (0, 0, 0)),
        (["c7-d6 f4-e5 a7-b6", "c7-d6"], (1, 0, 0)),
        (["c7-d6 h3-g4 d6-e5", "c7-d6 f4-e5 a7-b6"], (0, 0, 1)),
    ],
)
def test_among_copies_the_earliest_final_ending_counts_or_else_the_last_played(endings, score):
    tags = '[Pattern "cross"] [Limit "2"] [White "Ala"] [Black "Olek"] [GameId "a"]'
    for day, ending in enumerate(endings, 1):
        store(9 - day, f'{tags}\n[LastPlayed "2020-01-0{day} 12:00+00:00"] g3-f4 {ending}')
    assert all_time_score(record_of(game_of(), "Ala", "Olek")) == score


@pytest.mark.parametrize(
    ("older", "newer", "wins"),
    [
        ("g3-f4 c7-d6 1-0", "g3-f4 c7-b6 f4-e5 b6-a5 1-0", 1),
        ("g3-f4 c7-d6 f4-e5 1-0", "g3-f4 c7-b6 f4-e5 1-0", 2),
        ("g3-f4 c7-b6 1-0", "g3-f4 c7-d6 f4-e5", 1),
        ("g3-f4 c7-d6 1-0", "g3-f4 c7-b6 f4-e5", 1),
        ("g3-f4 c7-d6 1-0", "g3-f4 c7-d6 f4-e5", 0),
    ],
)
def test_files_with_no_id_are_one_game_if_they_share_enough(older, newer, wins):
    for hour, moves in enumerate([older, newer], 10):
        store(f"2020-01-01-{hour}0000", f'[Pattern "cross"] [White "Ala"] [Black "Olek"] {moves}')
    assert all_time_score(record_of(game_of(), "Ala", "Olek")).won == wins


def test_a_damaged_file_is_not_a_pairs_last_game():
    session = lost_by_white(start_game(friends()))
    later = read_file(session.file.path).replace(session.record.game_id, "other")
    store("z-damaged", later.replace("g3-f4", "g3-g4")).touch()
    assert tally(start_game(friends())) == "Wins: Ala 0, Olek 1"


def test_a_game_that_krgle_did_not_time_is_not_a_pairs_last_game():
    tags = '[Pattern "cross"] [White "Ala"] [Black "Olek"] [GameId "a"]'
    store(f"{datetime.now():%Y-%m-%d-%H%M%S}", f"{tags} g3-f4 1-0")
    assert tally(start_game(friends())) == ""
