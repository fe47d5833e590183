import errno
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from krgle.play.controllers.saved import SavedGamesController
from krgle.play.resume import latest_unfinished
from krgle.play.session import Session
from krgle.records.files import export_file, read_file
from krgle.records.notes import Note
from krgle.records.reader import read_record
from krgle.records.saved import games_folder, load_saved
from krgle.rules.clock import TimeControl
from krgle.rules.outcome import Ending
from tests.games import game_of, won_game
from tests.saves import (
    FAULTS,
    branch,
    comment,
    control,
    end,
    fill_the_disk,
    in_newest_format,
    new_session,
    play,
    resumed,
    saved_names,
    saved_turns,
    session_of,
    store,
)

LONG_GAME = read_file(FAULTS / "long-game.krgle")
EVENT = ("Event", "Family cup")


def test_every_turn_and_undo_is_saved_in_one_file_and_no_turn_makes_none():
    session = session_of()
    assert saved_turns() == []
    play(session, "g3-f4 c7-d6")
    assert saved_turns() == ["g3-f4 c7-d6"]
    session.undo()
    assert saved_turns() == ["g3-f4"]
    session.undo()
    assert saved_turns() == [""]


def test_a_resumed_game_keeps_its_file_and_its_undo_history():
    session_of("g3-f4 c7-d6")
    names, session = saved_names(), resumed()
    session.undo()
    play(session, "c7-b6")
    assert (saved_names(), saved_turns()) == (names, ["g3-f4 c7-b6"])


def test_two_copies_of_one_game_keep_both_lines():
    session_of("g3-f4")
    first, second = resumed(), resumed()
    play(first, "c7-d6")
    play(second, "c7-b6 f4-e5")
    play(first, "f4-g5")
    assert saved_turns() == ["g3-f4 c7-b6 f4-e5", "g3-f4 c7-d6 f4-g5"]


def test_copies_that_save_at_the_same_moment_keep_every_line():
    session_of("g3-f4")
    replies = ["a7-b6", "b7-a6", "b7-c6", "c7-b6", "c7-d6", "c7-d8"]
    with ThreadPoolExecutor(len(replies)) as pool:
        list(pool.map(play, [resumed() for _ in replies], replies))
    assert saved_turns() == [f"g3-f4 {reply}" for reply in replies]


def test_undoing_to_the_start_does_not_delete_another_copys_turns():
    session_of("g3-f4")
    first, second = resumed(), resumed()
    play(first, "c7-d6")
    second.undo()
    assert saved_turns() == ["", "g3-f4 c7-d6"]


def test_a_finished_game_stays_whole_when_play_goes_on_from_it():
    session = session_of("g3-f4 c7-d6", limit=1)
    session.undo()
    assert saved_turns() == ["g3-f4 c7-d6"]
    session.undo()
    play(session, "h3-g4").undo()
    assert saved_turns() == ["", "g3-f4 c7-d6"]
    play(session, "g3-f4 c7-d6")
    assert saved_turns() == ["g3-f4 c7-d6"]


def test_an_ending_is_saved():
    end(session_of("g3-f4"), Ending.RESIGN)
    assert latest_unfinished() == (None, [])
    assert saved_turns() == ["g3-f4"]


def test_undone_turns_come_back_after_a_restart_even_from_the_start():
    path = store("long", LONG_GAME)
    session = resumed()
    line = session.game.turns
    for _ in line:
        session.undo()
    session = resumed()
    assert session.game.turns == []
    for _ in line:
        session.redo()
    assert (len(line), re.sub(r".LastPlayed .*\n", "", read_file(path))) == (
        120,
        in_newest_format(LONG_GAME),
    )


def test_repeating_an_undone_turn_keeps_the_rest_for_redo():
    session = session_of("g3-f4 c7-d6")
    session.undo()
    session.undo()
    play(session, "g3-f4").redo()
    assert saved_turns() == ["g3-f4 c7-d6"]


@pytest.mark.parametrize(("undone", "lengths"), [(20, [101]), (21, [100, 120]), (120, [1, 120])])
def test_a_different_turn_drops_a_short_line_and_keeps_a_long_one_as_a_game(undone, lengths):
    store("long", LONG_GAME)
    session = resumed()
    for _ in range(undone):
        session.undo()
    session.do(next(t for t in session.game.legal_turns() if t != session.record.history.undone[0]))
    assert sorted(len(turns.split()) for turns in saved_turns()) == lengths
    assert (resumed().record.history.actions, session.record.history.undone) == (
        session.game.turns,
        [],
    )


def test_resigning_after_a_long_undo_keeps_the_line_as_practice_that_is_not_resumed():
    store("long", f'[GameId "a"]\n{LONG_GAME}')
    session = resumed()
    for _ in range(120):
        session.undo()
    end(session, Ending.RESIGN)
    kept = load_saved(saved_names()[-1]).record
    assert (kept.game.turn_count, kept.is_practice, latest_unfinished()) == (120, True, (None, []))


def test_a_result_tag_quoted_in_a_comment_does_not_hide_a_game():
    store("quoting", '[Pattern "cross"] g3-f4 {\n[Result "1-0"]}')
    assert resumed().game.turn_count == 1


def test_a_long_line_that_cannot_be_set_aside_is_not_overwritten(monkeypatch):
    store("long", LONG_GAME)
    session = resumed()
    for _ in range(120):
        session.undo()
    fill_the_disk(monkeypatch)
    play(session, "g3-f4")
    assert [read_record(text).game.turn_count for text in session.file.unsaved] == [120, 1]
    assert len(resumed().record.history.undone) == 120


def test_notes_survive_play_and_go_with_their_turn():
    path = store("noted", read_file(FAULTS / "annotated.krgle"))
    session = resumed()
    notes = dict(session.record.notes)
    for _ in range(4):
        session.undo()
    assert "middle" not in session.shared_text
    session = resumed()
    for _ in range(4):
        session.redo()
    record = read_record(play(session, "e5-f6").shared_text)
    assert (record.title, record.other_tags) == ("Christmas Eve, second game", (EVENT,))
    assert (record.notes, list(path.parent.iterdir())) == (notes, [path])
    for _ in range(4):
        session.undo()
    assert play(session, "c7-b6").record.notes == {1: Note("!!", "straight for the middle")}
    assert resumed().record.notes == session.record.notes


def test_a_save_that_fails_is_tried_again_unasked(monkeypatch):
    monkeypatch.setattr("krgle.records.autosave.RETRY_SECONDS", 0.01)
    session = session_of("g3-f4")
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        assert play(session, "c7-d6").save_error
    for _ in range(2000):
        if session.save_error:
            time.sleep(0.01)
    assert saved_turns() == ["g3-f4 c7-d6"]


def test_a_file_held_open_by_another_program_is_saved_once_it_is_let_go():
    session = session_of("g3-f4")
    with (games_folder() / saved_names()[0]).open():
        play(session, "c7-d6")
        assert not session.save_error or session.save_error.errno == errno.EBUSY
    assert (session.make_sure_saved(), saved_turns()) == (True, ["g3-f4 c7-d6"])


def test_a_file_that_has_gone_is_saved_again_but_one_played_on_in_is_not_copied():
    session = session_of("g3-f4")
    (games_folder() / saved_names()[0]).unlink()
    assert (session.make_sure_saved(), saved_turns()) == (True, ["g3-f4"])
    play(resumed(), "c7-d6")
    assert (session.make_sure_saved(), saved_turns()) == (True, ["g3-f4 c7-d6"])


def test_a_date_in_the_future_does_not_make_a_game_the_latest():
    wanted = store("wanted", game_of("g3-f4"))
    store("future", game_of("g3-h4"), age=-(10**9))
    assert latest_unfinished().session.file.path == wanted


def test_a_full_disk_spoils_nothing_and_is_made_up_for(monkeypatch):
    session = session_of("g3-f4")
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        assert play(session, "c7-d6").save_error.errno == errno.ENOSPC
        assert play(session, "f4-e5").save_error
    assert (saved_turns(), len(list(games_folder().iterdir()))) == (["g3-f4"], 1)
    assert play(session, "d6-c5").save_error is None
    assert saved_turns() == ["g3-f4 c7-d6 f4-e5 d6-c5"]


def test_the_latest_unfinished_game_is_found_past_finished_and_damaged_ones():
    store("older", game_of("g3-h4"), age=4)
    wanted = store("wanted", game_of("g3-f4"), age=3)
    store("won", won_game(), age=2)
    broken = store("broken", '[Pattern "cross"] g3-g4', age=1)
    session, damaged = latest_unfinished()
    assert (session.file.path, [file.path for file in damaged]) == (wanted, [broken])
    assert broken.read_text() == '[Pattern "cross"] g3-g4'


def test_names_never_shape_a_path(home):
    play(new_session(game_of(), "../../evil", "/tmp/x"), "g3-f4")
    (path,) = home.parent.rglob("*.krgle")
    assert (path.parent, "evil" in path.name) == (games_folder(), False)


def test_export_overwrites_only_when_told_to(tmp_path, monkeypatch):
    path = tmp_path / "game.krgle"
    export_file(path, "first", overwrite=False)
    with pytest.raises(FileExistsError):
        export_file(path, "second", overwrite=False)
    export_file(path, "third", overwrite=True)
    fill_the_disk(monkeypatch)
    for target in (path, tmp_path / "new.krgle"):
        with pytest.raises(OSError, match="No space"):
            export_file(target, "fourth", overwrite=target == path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["third"]


def test_a_game_too_large_to_read_back_is_not_saved_and_its_file_stays_whole():
    store("large", '[Pattern "cross"] g3-f4 {' + "x" * 999_950 + "}")
    session = play(resumed(), "c7-d6 f4-e5")
    assert (session.save_error.errno, saved_turns()) == (errno.EFBIG, ["g3-f4"])


def test_a_game_played_on_from_a_reviewed_one_has_no_summary():
    store("reviewed", '[Pattern "cross"] {mine [%review White lost.]} g3-f4 c7-d6')
    session = resumed()
    assert branch(session, 1).record.notes[0] == Note(comment="mine")
    assert session.record.notes[0].review == "White lost."
    assert play(session, "f4-e5").record.notes[0] == Note(comment="mine")


@pytest.mark.parametrize("comments", [False, True])
def test_leaving_a_stale_copy_does_not_make_it_the_one_to_resume(wall_clock, comments):
    stale = play(new_session(game_of(), clock=TimeControl(5)), "g3-f4")
    play(resumed(), "c7-d6 f4-e5")
    wall_clock.now += 30
    if comments:
        comment(stale, 1, "hm")
    stale.make_sure_saved()
    assert (resumed().game.turn_count, len(saved_names())) == (3, 1 + comments)


def test_the_game_in_play_is_resumed_whatever_the_dates_of_its_files():
    store("long", LONG_GAME)
    session = resumed()
    for _ in range(120):
        session.undo()
    play(session, "g3-f4")
    for name in saved_names():
        os.utime(games_folder() / name, (10**9, 10**9))
    assert resumed().game.turn_count == 1


def test_a_line_that_is_set_aside_does_not_bring_back_a_resignation():
    store("long", LONG_GAME)
    session = end(resumed(), Ending.RESIGN)
    for _ in range(121):
        session.undo()
    play(session, "g3-f4")
    assert [load_saved(name).record.result for name in saved_names()] == ["*", "*"]


def test_playing_back_to_an_ending_that_stands_keeps_its_notes():
    path = store("noted", '[Pattern "cross"] [Limit "1"] g3-f4! c7-d6?? {[%review ?? No.]}')
    session = Session.from_saved(load_saved(path.name))
    notes = dict(session.record.notes)
    session.undo()
    session.undo()
    play(session, "h3-g4").undo()
    play(session, "g3-f4 c7-d6")
    assert (saved_names(), load_saved(path.name).record.notes) == ([path.name], notes)


def test_time_does_not_run_out_in_a_copy_that_was_left_behind(wall_clock):
    stale = play(new_session(game_of(), clock=TimeControl(1)), "g3-f4")
    play(resumed(), "c7-d6")
    wall_clock.now += 100
    assert (stale.judge_clock(), saved_turns()) == (False, ["g3-f4 c7-d6"])


DRAWN = "g3-f4 c7-d6 f4-g3 d6-c7 g3-f4 c7-d6 f4-g3 d6-c7"


def comments():
    notes = (note for name in saved_names() for note in load_saved(name).record.notes.values())
    return sorted(note.comment for note in notes)


def test_a_comment_on_a_practice_line_outlasts_a_return_to_the_ending():
    session = session_of(DRAWN)
    session.undo()
    comment(play(session, "d6-e5 g1-f2"), 8, "mine")
    session.undo()
    session.undo()
    play(session, "d6-c7")
    assert (comments(), len(saved_names()), session.record.is_practice) == (["mine"], 2, False)


def test_undoing_an_ending_restarting_and_redoing_leaves_one_file_with_every_comment():
    session = session_of(DRAWN)
    comment(session, 1, "first")
    session.undo()
    comment(session, 2, "third")
    session = Session.from_saved(load_saved(session.file.name))
    comment(session, 1, "second")
    session.redo()
    assert (len(saved_names()), comments()) == (1, ["first\nsecond", "third"])


def test_a_commented_line_that_a_finished_game_holds_is_not_kept_twice():
    session = session_of(DRAWN)
    comment(session, 8, "mine")
    session.undo()
    play(session, "d6-e5")
    assert (len(saved_names()), comments()) == (2, ["mine"])


def test_an_ending_that_could_not_be_saved_is_not_lost_by_undoing_it(monkeypatch):
    session = session_of("g3-f4", limit=1)
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        play(session, "c7-d6").undo()
        assert [read_record(text).result for text in session.file.unsaved] == ["1/2-1/2"]
        assert "could not be saved" in control(session).question_before_leaving()
    session.make_sure_saved()
    assert (session.save_error, saved_turns()) == (None, ["g3-f4 c7-d6"])


@pytest.mark.parametrize("detail", ["time", "coach"])
def test_a_look_in_a_second_window_makes_no_twin(wall_clock, detail):
    first = play(new_session(game_of(), clock=TimeControl(5)), "g3-f4")
    second = control(resumed())
    second.set_paused(False)
    wall_clock.now += 30
    second.session.make_sure_saved() if detail == "time" else second.set_coach()
    play(first, "c7-d6")
    assert saved_turns() == ["g3-f4 c7-d6"]


def test_a_read_only_game_is_kept_and_play_goes_on_in_a_new_file():
    path = store("kept", game_of("g3-f4"))
    path.chmod(0o444)
    game = control(resumed())
    game.set_coach()
    assert saved_turns() == ["g3-f4"]
    game.enter("c7-d6")
    assert (game.session.save_error, saved_turns()) == (None, ["g3-f4", "g3-f4 c7-d6"])


def test_games_are_listed_by_what_their_files_say():
    tags = {
        "soon": '\n[LastPlayed "2999-01-01 12:00:00.000+00:00"]',
        "year": '[Date "1990.??.??"]',
        "year-first": "[date 2011.5.6]",
        "2021-01-01-120000-copy": "[Date “7.3.2018”]",
        "2019-02-03-101500-old": '[Date "2019.02.03"]',
        "summer": '\n[LastPlayed "2020-10-25 02:50:00.000+02:00"]',
        "winter": '\n[LastPlayed "2020-10-25 02:10:00.000+01:00"]',
    }
    for age, (name, tag) in enumerate(tags.items()):
        store(name, f'[Pattern "cross"] {tag} g3-f4', age)
    dates = SavedGamesController().dates
    assert [name.removesuffix(".krgle") for name in dates] == list(tags)[::-1]
    shown = list(map(str, dates.values()))
    assert shown[2:6] == [
        "2019.02.03 10:15",
        "7.3.2018",
        "2011.5.6",
        "1990.??.??",
    ]


@pytest.mark.parametrize("date", ["0000", "9999.99.99", "0001.1.1", "x[/]", "Wigilia", "2020.2.30"])
def test_any_date_is_shown_as_it_was_typed(date):
    store("typed", f'[Pattern "cross"] [Date "{date}"] g3-f4')
    assert list(map(str, SavedGamesController().dates.values())) == [date]
