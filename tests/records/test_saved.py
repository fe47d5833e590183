import errno
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from krgle.play.session import Ending, Session
from krgle.records.files import export_file
from krgle.records.saved import games_folder, latest_unfinished, saved_names
from tests.games import game_of, won_game
from tests.saves import play, saved_turns, session_of, store


def resumed():
    return Session.from_saved(latest_unfinished()[0])


def fill_the_disk(monkeypatch):
    def refuse(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", refuse)


def test_every_turn_and_undo_is_saved_in_one_file_and_no_turn_leaves_none():
    session = session_of()
    assert saved_turns() == []
    play(session, "g3-f4 c7-d6")
    assert saved_turns() == ["g3-f4 c7-d6"]
    session.undo()
    assert saved_turns() == ["g3-f4"]
    session.undo()
    assert list(games_folder().iterdir()) == []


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
    assert saved_turns() == ["g3-f4 c7-d6"]


def test_a_finished_game_stays_whole_when_play_goes_on_from_it():
    session = session_of("g3-f4 c7-d6", limit=1)
    session.undo()
    assert saved_turns() == ["g3-f4", "g3-f4 c7-d6"]
    session.redo()
    assert saved_turns() == ["g3-f4 c7-d6"]


def test_an_ending_is_saved():
    session_of("g3-f4").end(Ending.RESIGN)
    assert latest_unfinished() == (None, [])
    assert saved_turns() == ["g3-f4"]


def test_notes_in_a_saved_file_are_kept_in_a_copy():
    text = '[Pattern "cross"] 1. g3-f4 {my best idea}'
    path = store("noted", text)
    play(resumed(), "c7-d6")
    assert [copy.read_text() for copy in path.parent.glob("*.orig")] == [text]
    assert saved_turns() == ["g3-f4 c7-d6"]


def test_a_full_disk_warns_once_spoils_nothing_and_is_made_up_for(monkeypatch):
    session = session_of("g3-f4")
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        assert play(session, "c7-d6").take_warning().errno == errno.ENOSPC
        assert play(session, "f4-e5").take_warning() is None
    assert (saved_turns(), len(list(games_folder().iterdir()))) == (["g3-f4"], 1)
    assert play(session, "d6-c5").save_error is None
    assert saved_turns() == ["g3-f4 c7-d6 f4-e5 d6-c5"]


def test_the_latest_unfinished_game_is_found_past_finished_and_damaged_ones():
    store("older", game_of("g3-h4"), age=4)
    wanted = store("wanted", game_of("g3-f4"), age=3)
    store("won", won_game(), age=2)
    broken = store("broken", '[Pattern "cross"] g3-g4', age=1)
    saved, damaged = latest_unfinished()
    assert (saved.path, [file.path for file in damaged]) == (wanted, [broken])
    assert broken.read_text() == '[Pattern "cross"] g3-g4'


def test_names_never_shape_a_path(home):
    play(Session.new(game_of(), "../../evil", "/tmp/x"), "g3-f4")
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
