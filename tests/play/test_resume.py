"""`resume` finds the latest game that can be continued."""

import gc
import os
import shutil
import tracemalloc
from dataclasses import replace
from datetime import datetime
from threading import Event

import pytest

from krgle.play.controllers.saved import SavedGamesController
from krgle.play.match import start_game
from krgle.play.resume import latest_unfinished
from krgle.play.session import Session
from krgle.play.settings import Settings
from krgle.records.files import LARGEST_FILE
from krgle.records.record import Coached
from krgle.records.saved import load_saved, saved_files
from krgle.rules.outcome import Ending
from tests.flow import text
from tests.saves import (
    branch,
    comment,
    control,
    end,
    fill_the_disk,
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
    store("large", f'{CROSS} [White "Ola"] g3-f4 {{{"x" * (LARGEST_FILE - 100)}}}', age=-1)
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
    for age in (-2, -1):
        store(f"typed{age}", f"{CROSS} g3-f4", age)
    monkeypatch.setattr("krgle.play.counting._played_through", None)
    session, damaged = latest_unfinished()
    assert (session.file.path.stem, damaged) == ("typed-2", [])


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
    path.touch()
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


def opened(session):
    return Session.from_saved(load_saved(session.file.name))


def counted_out():
    return play(start_game(friends().with_rules(limit=1)), "g3-f4 c7-d6")


@pytest.mark.parametrize("is_rematch", [False, True])
@pytest.mark.parametrize("is_resigned", [False, True])
def test_undoing_in_a_finished_game_is_not_playing(is_rematch, is_resigned):
    old = lost_by_white(start_game(friends())) if is_resigned else counted_out()
    live = control(old).play_again() if is_rematch else play(start_game(friends("Jan")), "h3-g4")
    names, session = sorted(saved_names()), opened(old)
    for step in (session.undo, session.redo, session.undo, session.undo):
        step()
    assert (sorted(saved_names()), resumed().record.white) == (names, live.record.white)
    assert play(session, "h3-g4").file.path == resumed().file.path


def test_a_comment_that_is_cancelled_does_not_spend_a_rematch():
    draft = control(control(lost_by_white(start_game(friends()))).play_again()).begin_comment()
    draft.write("hm")
    draft.cancel()
    assert resumed().record.white == "Olek"


def test_practice_gets_its_file_with_its_first_new_action():
    session = counted_out()
    session.undo()
    session.undo()
    play(session, "g3-f4")
    session.undo()
    assert (len(saved_names()), resumed()) == (1, None)
    comment(session, 0, "hm")
    session.redo()
    assert (len(saved_names()), resumed()) == (2, None)
    session.undo()
    assert play(session, "h3-g4").file.path == resumed().file.path


@pytest.mark.parametrize("origin", ["game", "practice", "no id", "renamed"])
def test_practice_in_a_window_that_was_behind_gives_way_while_its_game_is_unfinished(origin):
    if origin == "no id":
        store("typed", f"{CROSS} g3-f4")
    elif origin == "practice":
        branch(play(start_game(friends()), "h3-g4"), 0, "g3-f4")
    else:
        play(start_game(friends()), "g3-f4")
    real, behind = resumed(), resumed()
    path = play(real, "c7-d6").file.path
    play(start_game(friends("Jan")), "h3-g4")
    play(behind, "a7-b6 f4-e5")
    if origin == "renamed":
        path = path.rename(path.with_stem("ours"))
    assert resumed().file.path == path
    end(resumed(), Ending.DRAW)
    assert resumed().file.path == behind.file.path


def test_a_comment_in_a_window_that_is_behind_makes_nothing_to_continue():
    behind = play(start_game(friends()), "g3-f4")
    end(resumed(), Ending.DRAW)
    comment(behind, 1, "hm")
    assert (len(saved_names()), resumed()) == (2, None)


def test_practice_is_offered_once_its_game_has_ended_but_not_a_copy_that_it_has_left_behind():
    game = play(start_game(friends()), "g3-f4")
    practice = branch(game, 0, "h3-g4")
    shutil.copy(practice.file.path, practice.file.path.with_stem("copy"))
    play(practice, "c7-d6")
    end(game, Ending.DRAW)
    assert resumed().file.path == practice.file.path
    end(practice, Ending.DRAW)
    assert resumed() is None


def test_a_line_that_version_1_4_set_aside_is_not_offered_after_its_game():
    store("game", f'{CROSS} [GameId "a"] [Date "2021"] g3-f4 1-0')
    store("line", f'{CROSS} [GameId "a"] [Date "2020"] [Unrated "yes"] h3-g4')
    assert resumed() is None


@pytest.mark.parametrize("kind", ["undone", "typed", "read-only", "rematch"])
def test_a_game_that_new_terms_replaced_is_kept_but_never_offered(kind):
    if kind == "typed":
        store("typed", f"My game\n{CROSS}")
    else:
        first = control(lost_by_white(start_game(friends()))) if kind == "rematch" else None
        play(first.play_again() if first else start_game(friends()), "g3-f4").undo()
    game = control(resumed())
    path = game.session.file.path
    path.chmod(0o444 if kind == "read-only" else 0o644)
    terms = game.propose_terms().choices.with_rules(pattern="ring")
    session = game.accept_terms(terms, Settings.load())
    assert resumed().game.rules == terms.rules
    lost_by_white(session)
    assert (path.exists(), resumed()) == (True, None)


@pytest.mark.parametrize("date", ["", '[Date "2020.1.1"]'])
def test_a_copy_with_no_id_is_not_offered_once_its_continuation_has_ended(date):
    for name in ("game", "copy"):
        store(name, f"{CROSS} {date} g3-f4")
    store("another", f"{CROSS} {date} h3-g4", age=1)
    end(play(Session.from_saved(load_saved("game.krgle")), "c7-d6"), Ending.DRAW)
    assert resumed().file.path.stem == "another"


@pytest.mark.parametrize("tags", ['[GameId "a"] [Date "2020"]', '[Date "2020"]', ""])
@pytest.mark.parametrize("name", ["1", "2"])
def test_of_two_identical_copies_the_one_with_a_later_comment_is_continued(tags, name):
    paths = [store(each, f"{CROSS} {tags} g3-f4 {{a long comment}}") for each in "12"]
    comment(Session.from_saved(load_saved(f"{name}.krgle")), 1, "short")
    for path in paths:
        os.utime(path, (10**9, 10**9))
    assert resumed().record.notes[1].comment == "short"


@pytest.mark.parametrize("seconds", [61, 3600, 400 * 86400])
def test_the_game_last_played_is_continued_though_the_clock_has_gone_back(system_clock, seconds):
    other = play(start_game(friends("Jan")), "h3-g4")
    rematch = control(lost_by_white(start_game(friends()))).play_again()
    system_clock.offset -= seconds
    play(rematch, "g3-f4 c7-d6")
    assert resumed().file.path == rematch.file.path
    play(other, "c7-d6")
    system_clock.offset = 86400
    assert resumed().file.path == other.file.path


DAY, NOON, NIGHT = (
    '[Date "2020.1.1"]',
    '[LastPlayed "2020-01-01 12:00Z"]',
    '[LastPlayed "2020-01-01 23:00Z"]',
)


@pytest.mark.parametrize(
    ("copy", "other", "is_offered"),
    [
        (f"{CROSS} {DAY} g3-f4", f"{CROSS} {DAY} g3-f4 c7-d6", False),
        (f"{CROSS} {DAY} g3-f4", f"{CROSS} {DAY} g3-f4 1-0", False),
        (f"{CROSS} {NOON} g3-f4", f"{CROSS} {NOON} g3-f4 1-0", False),
        (f"{CROSS} {NOON} g3-f4", f'{CROSS} {NIGHT} [SetAside "yes"] g3-f4', False),
        (f"{CROSS} {NIGHT} g3-f4", f"{CROSS} {NOON} g3-f4 c7-d6 1-0", True),
        (f"{CROSS} {DAY} g3-f4", f'[Pattern "ring"] {DAY} g3-f4 1-0', True),
        (f"{CROSS} {DAY} g3-f4", f'{CROSS} {DAY} [GameId "a"] g3-f4 1-0', True),
        (f"{CROSS} {DAY} g3-f4", f'{CROSS} {DAY} [Unrated "yes"] g3-f4 1-0', True),
        (f"{CROSS} {DAY} g3-f4", f"{CROSS} {DAY} g3-f4 c7-c6", True),
    ],
)
def test_a_file_with_no_id_is_passed_over_only_for_its_own_continuation(copy, other, is_offered):
    path = store("z-copy", copy)
    store("other", other, age=1)
    session = resumed()
    assert (session is not None and session.file.path == path) == is_offered


def test_practice_with_no_id_of_its_own_is_offered_past_other_games():
    store("other", f'{CROSS} [GameId "b"] [Date "2021"] g3-f4 1-0')
    line = store("line", f'{CROSS} [GameId "a"] [Date "2020"] [Unrated "yes"] h3-g4')
    assert resumed().file.path == line
    store("game", f'{CROSS} [GameId "a"] [Date "2022"] g3-f4 1-0')
    assert resumed() is None


def test_two_windows_keep_their_order_while_the_clock_stays_behind(system_clock):
    first, second = (play(start_game(friends(name)), "g3-f4") for name in ("Jan", "Ewa"))
    system_clock.offset -= 3600
    for session in (first, second):
        play(session, "c7-d6")
    for session, turns in [(second, "f4-e5 a7-b6"), (first, "f4-e5")]:
        assert play(session, turns).file.path == resumed().file.path


def test_a_game_played_after_a_rematch_was_agreed_comes_first_whatever_the_clock(system_clock):
    other = play(start_game(friends("Jan")), "h3-g4")
    finished = control(lost_by_white(start_game(friends())))
    system_clock.offset += 600
    finished.play_again()
    system_clock.offset = -600
    assert play(other, "c7-d6").file.path == resumed().file.path


def test_the_saved_games_are_not_listed_for_every_turn(monkeypatch):
    session = play(start_game(friends()), "g3-f4")
    monkeypatch.setattr("krgle.records.versions.readable_files", None)
    assert play(session, "c7-d6").game.turn_count == 2


def test_making_an_undone_turn_again_is_playing():
    session = play(start_game(friends()), "g3-f4")
    session.undo()
    play(start_game(friends("Jan")), "h3-g4")
    assert play(session, "g3-f4").file.path == resumed().file.path


def test_practice_whose_game_has_been_deleted_is_offered_and_gives_way_to_no_other_practice():
    branch(play(start_game(friends("Jan")), "g3-f4"), 0, "h3-g4")
    behind = play(start_game(friends()), "g3-f4")
    path = play(resumed(), "c7-d6").file.path
    play(behind, "a7-b6")
    assert resumed().file.path == path
    path.unlink()
    assert resumed().file.path == behind.file.path


def test_a_window_with_a_rematch_that_other_terms_replaced_does_not_call_it_saved():
    first = control(lost_by_white(start_game(friends())))
    replaced = first.play_again()
    first.play_again()
    assert not replaced.make_sure_saved()


def test_deleting_a_game_leaves_a_waiting_file_that_krgle_cannot_read(home):
    store("game", f"{CROSS} g3-f4")
    (home / "next.krgle").write_text("mine")
    SavedGamesController().delete()
    assert (home / "next.krgle").read_text() == "mine"


def test_a_game_played_just_before_the_clock_went_back_is_not_old(system_clock):
    store("old", f'{CROSS} [Date "2020"] h3-g4')
    session = play(start_game(friends()), "g3-f4")
    system_clock.offset -= 3600
    assert resumed().file.path == session.file.path


def test_a_rematch_is_spent_for_good_by_its_first_action():
    control(lost_by_white(start_game(friends()))).play_again()
    playing, idle = resumed(), control(resumed())
    play(playing, "g3-f4").file.path.unlink()
    idle.set_coach(Coached.OFF)
    assert (resumed(), idle.session.make_sure_saved()) == (None, False)


def test_the_coach_is_stored_with_a_rematch_but_does_not_make_it_the_latest():
    game = control(control(lost_by_white(start_game(friends()))).play_again())
    other = play(start_game(friends("Jan")), "h3-g4")
    game.set_coach(Coached.OFF)
    assert resumed().file.path == other.file.path
    end(other, Ending.DRAW)
    assert resumed().record.coach is Coached.OFF


def test_a_rematch_that_an_earlier_version_left_after_playing_it_goes_with_its_game(home):
    tags = f'{CROSS} [MatchId "a black"] [LastPlayed "2020-01-01 12:00+00:00"]'
    store("played", f'[GameId "b"] {tags.replace("12:00", "13:00")} g3-f4')
    (home / "next.krgle").write_text(tags)
    SavedGamesController().delete()
    assert resumed() is None


def test_deleting_another_game_leaves_the_rematch_waiting():
    control(lost_by_white(start_game(friends()))).play_again()
    SavedGamesController().delete()
    assert resumed().record.white == "Olek"


def test_a_rematch_that_cannot_be_stored_warns_and_is_tried_again(monkeypatch):
    first = control(lost_by_white(start_game(friends())))
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        game = control(first.play_again())
        assert "The game is not saved: the disk is full." in text(game)
        assert "could not be saved" in game.question_before_leaving()
        assert '[White "Olek"]' in game.session.unsaved[0]
    assert (game.question_before_leaving(), resumed().record.white) == ("", "Olek")


def test_a_rematch_that_is_stored_late_does_not_replace_one_agreed_after_it(monkeypatch):
    first = control(lost_by_white(start_game(friends())))
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        late = first.play_again()
    control(lost_by_white(start_game(friends("Jan", "Ewa")))).play_again()
    late.make_sure_saved()
    assert resumed().record.white == "Ewa"


def test_a_rematch_is_dated_on_the_day_that_it_is_played(home):
    home.mkdir()
    (home / "next.krgle").write_text(f'{CROSS} [Date "2020.01.01"] [MatchId "a black"]')
    assert play(resumed(), "g3-f4").record.date == f"{datetime.now():%Y.%m.%d}"


@pytest.mark.parametrize(
    ("value", "is_practice"), [("yes", True), ("1", True), ("no", False), (" False", False)]
)
def test_a_game_is_practice_unless_its_tag_says_no(value, is_practice):
    store("game", f'{CROSS} [Unrated "{value}"] g3-f4')
    assert saved_files()[0].head.is_practice is resumed().record.is_practice is is_practice


def test_a_rematch_is_stored_in_a_folder_that_is_not_there_yet(home, monkeypatch):
    monkeypatch.setenv("KRGLE_HOME", str(home / "not" / "yet"))
    assert start_game(replace(friends(), match_id="a")).make_sure_saved()
