"""`resume` finds the latest game that can be continued."""

import gc
import tracemalloc
from dataclasses import replace
from threading import Event

import pytest

from krgle.play.match import start_game
from krgle.play.resume import latest_unfinished
from krgle.play.session import Session
from krgle.records.files import LARGEST_FILE
from krgle.records.saved import load_saved, saved_files
from krgle.rules.outcome import Ending
from tests.saves import (
    branch,
    control,
    end,
    friends,
    lost_by_white,
    play,
    resumed,
    saved_names,
    store,
)

CROSS = '[Pattern "cross"]'


def test_a_rematch_that_has_been_played_hides_no_older_game():
    play(start_game(friends("Jan", "Ewa")), "g3-f4")
    lost_by_white(control(lost_by_white(start_game(friends()))).play_again())
    assert resumed().record.white == "Jan"


@pytest.mark.parametrize("other", ["guests", "practice", "from the menu"])
def test_a_rematch_waits_until_its_match_goes_on(other):
    first = lost_by_white(start_game(friends()))
    control(first).play_again()
    if other == "practice":
        end(branch(first, 1, "c7-d6"), Ending.DRAW)
    else:
        lost_by_white(start_game(friends("Jan", "Ewa") if other == "guests" else friends()))
    waiting = resumed()
    assert (waiting and waiting.record.white) == (None if other == "from the menu" else "Olek")


def test_leaving_a_rematch_does_not_put_it_in_the_place_of_a_later_one():
    earlier = control(lost_by_white(start_game(friends()))).play_again()
    control(lost_by_white(start_game(friends("Jan", "Ewa")))).play_again()
    earlier.make_sure_saved()
    assert resumed().record.white == "Ewa"


def test_a_finished_game_with_no_id_hides_no_practice():
    store("finished", f'{CROSS} [Date "2021.1.1"] [Result "1-0"] g3-f4')
    store("practice", f'{CROSS} [Date "2020.1.1"] [Unrated "yes"] h3-g4')
    assert resumed().file.path.stem == "practice"


def test_a_copy_of_a_game_that_the_board_has_ended_is_passed_over():
    tags = f'{CROSS} [Limit "1"] [GameId "a"]'
    store("ended", f'{tags} [Date "2020.1.1"] g3-f4 c7-d6')
    store("open", f'{tags} [Date "2021.1.1"] g3-f4')
    assert resumed() is None


@pytest.mark.parametrize("date", ['[Date "7.3.18"]', '[Date "20180307"]', ""])
@pytest.mark.parametrize("name", ["copied", "2026-01-01-120000"])
def test_a_date_that_cannot_be_placed_is_old(date, name):
    store("placed", f'{CROSS} [Date "1999"] g3-f4', age=10**6)
    store(name if date else "copied", f"{CROSS} {date} h3-g4").touch()
    assert resumed().file.path.stem == "placed"


@pytest.mark.parametrize(
    "head",
    [
        '[LastPlayed "2020-01-01 12:00+00:00"]',
        '\ufeff[Date "2020.1.1"]',
        '{[Date "1990"] [Unrated "yes"]\n[LastPlayed "1990-01-01 12:00+00:00"]} [Date "2020"]',
    ],
)
def test_the_list_reads_tags_as_the_reader_does(head):
    store("wanted", f"{head}\n{CROSS} g3-f4")
    store("other", f'{CROSS} [Date "2010"] g3-f4')
    assert (saved_names()[0], saved_files()[0].head.is_practice) == ("wanted.krgle", False)


def test_the_list_keeps_nothing_of_a_files_text_and_sees_every_change():
    store("large", f'{CROSS} [White "Ala"] g3-f4 {{{"x" * (LARGEST_FILE - 100)}}}')
    store("oversize", f'{CROSS} [White "Ala"] g3-f4 {{{"x" * LARGEST_FILE}}}', age=1)
    assert [file.head.white for file in saved_files()] == ["Ala", ""]
    assert len(repr(saved_files())) < 2000
    store("large", f'{CROSS} [White "Ola"] g3-f4 {{{"x" * (LARGEST_FILE - 100)}}}')
    assert saved_files()[0].head.white == "Ola"


def test_a_waiting_file_that_has_moves_or_is_damaged_is_not_offered(home):
    home.mkdir()
    for content in (f"{CROSS} g3-f4", "[Pattern"):
        (home / "next.krgle").write_text(content)
        assert latest_unfinished() == (None, [])


def test_a_game_dated_in_the_future_does_not_end_the_wait_of_a_rematch():
    session = lost_by_white(start_game(friends()))
    control(session).play_again()
    tags = f'[GameId "b"] [MatchId "{session.record.game_id} black"] [Date "2999"]'
    store("future", f"{CROSS} {tags} g3-f4")
    assert resumed().record.white == "Olek"


def test_a_waiting_file_with_no_time_gives_way_to_any_dated_game(home):
    store("dated", f'{CROSS} [Date "1999"] g3-f4')
    (home / "next.krgle").write_text(CROSS)
    assert resumed().game.turn_count == 1


def test_practice_that_is_played_later_does_not_hide_its_game():
    session = play(start_game(friends()), "g3-f4")
    end(branch(session, 0, "h3-g4"), Ending.DRAW)
    assert resumed().file.path == session.file.path


def test_a_game_comes_before_a_line_that_was_set_aside_from_it():
    tags = f'{CROSS} [GameId "a"] [Date "2020"]'
    store("game", f"{tags} g3-f4", age=1)
    store("line", f'{tags} [Unrated "yes"] h3-g4')
    assert resumed().file.path.stem == "game"


def test_the_search_ends_when_it_is_told_to(monkeypatch):
    store("game", f"{CROSS} g3-f4")
    files, stop = saved_files(), Event()
    assert latest_unfinished(stop).session
    stop.set()
    monkeypatch.setattr("krgle.play.resume.saved_files", lambda _stop: files)
    assert latest_unfinished(stop).session is None


def test_files_that_state_a_result_or_have_no_id_are_not_played_through(monkeypatch):
    store("over", f'{CROSS} [Result "1-0"] g3-g4')
    for age in (1, 2):
        store(f"typed-{age}", f"{CROSS} g3-f4", age)
    monkeypatch.setattr("krgle.play.counting._played_through", None)
    session, damaged = latest_unfinished()
    assert (session.file.path.stem, damaged) == ("typed-1", [])


def test_a_rematch_is_said_to_be_saved_only_if_it_is(home):
    terms = replace(friends(), match_id="a")
    home.write_text("a file where the folder should be")
    assert not start_game(terms).make_sure_saved()
    home.unlink()
    assert not start_game(friends()).make_sure_saved()
    assert start_game(terms).make_sure_saved()
    assert resumed().make_sure_saved()


def test_a_rematch_at_a_new_level_from_version_1_3_waits_until_it_is_played(home):
    home.mkdir()
    tags = f'{CROSS} [GameId "a"] [LastPlayed "2020-01-01 12:00+00:00"]'
    (home / "next.krgle").write_text(tags)
    assert resumed().record.game_id == ""
    store("played", f"{tags.replace('12:00', '13:00')} g3-f4 1-0")
    assert resumed() is None


def test_a_file_with_no_date_goes_by_the_name_that_krgle_gave_it():
    store("2020-01-01-120000", f"{CROSS} g3-f4")
    store("typed", f'{CROSS} [Date "2019"] g3-f4')
    assert str(saved_files()[0].played_at) == "2020.01.01 12:00"


def test_a_file_of_the_largest_size_is_listed():
    store("largest", f'{CROSS} [White "Ala"] g3-f4'.ljust(LARGEST_FILE))
    assert saved_files()[0].head.white == "Ala"


@pytest.mark.parametrize("size", [LARGEST_FILE - 1000, LARGEST_FILE + 1000])
def test_nothing_of_the_damaged_files_passed_on_the_way_stays_in_memory(size):
    for number in range(3):
        store(number, f"{CROSS} g3-g4 {{{'x' * size}}}")
    tracemalloc.start()
    found = latest_unfinished()
    gc.collect()
    held, _peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (len(found.damaged), held < size) == (3, True)


def test_a_file_that_has_been_left_alone_is_read_once_and_again_when_it_changes(monkeypatch):
    path = store("game", f'{CROSS} [White "Ala"] g3-f4')
    assert saved_files()[0] is not saved_files()[0]
    monkeypatch.setattr("krgle.records.saved._COARSEST_FILE_TIME_SECONDS", -1)
    assert saved_files()[0] is saved_files()[0]
    path.write_text(f'{CROSS} [White "Ola"] g3-f4')
    assert saved_files()[0].head.white == "Ola"


def test_the_rematch_of_a_game_with_no_id_waits_through_another_such_game():
    store("first", f'{CROSS} [White "Ala"] g3-f4 1-0')
    control(Session.from_saved(load_saved("first.krgle"))).play_again()
    store("other", f"{CROSS} h3-g4")
    end(Session.from_saved(load_saved("other.krgle")), Ending.DRAW)
    assert resumed().record.black == "Ala"


def test_a_rematch_is_stored_in_a_folder_that_is_not_there_yet(home, monkeypatch):
    monkeypatch.setenv("KRGLE_HOME", str(home / "not" / "yet"))
    assert start_game(replace(friends(), match_id="a")).make_sure_saved()
