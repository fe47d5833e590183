"""File systems that lack things, and files that are links."""

import errno
import json
import os
import stat
import sys

import pytest

from krgle.play.settings import Settings
from krgle.records.saved import games_folder
from tests.games import game_of
from tests.saves import play, remember, resumed, saved_turns, session_of, store

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="links and flock are POSIX's")


def failing(code):
    def fail(*_arguments, **_named):
        raise OSError(code, os.strerror(code))

    return fail


@pytest.mark.parametrize("code", [errno.EPERM, errno.ENOTSUP, errno.ENOLCK, errno.EINVAL])
@pytest.mark.parametrize(
    "step", ["os.chmod", "os.fsync", pytest.param("fcntl.flock", marks=posix_only)]
)
def test_a_game_is_saved_without_the_steps_that_are_extras(monkeypatch, step, code):
    monkeypatch.setattr(step, failing(code))
    assert (session_of("g3-f4 c7-d6").save_error, saved_turns()) == (None, ["g3-f4 c7-d6"])
    for name in ("Ala", "Ola"):
        remember(white=name)
    assert Settings.load().white == "Ola"


@pytest.mark.parametrize(("step", "code"), [("os.fsync", errno.EIO), ("os.replace", errno.EROFS)])
def test_a_real_failure_to_write_still_warns(monkeypatch, step, code):
    monkeypatch.setattr(step, failing(code))
    assert session_of("g3-f4").save_error.errno == code


@posix_only
def test_a_saved_game_that_is_a_link_is_written_through(tmp_path):
    link, target = store("game", game_of("g3-f4")), tmp_path / "elsewhere.txt"
    link.rename(target)
    link.symlink_to(target)
    play(resumed(), "c7-d6")
    assert (link.is_symlink(), "c7-d6" in target.read_text()) == (True, True)


@posix_only
@pytest.mark.parametrize("content", ["{}", "{damaged"])
def test_settings_that_are_a_link_are_written_through(home, tmp_path, content):
    home.mkdir()
    (target := tmp_path / "dotfile").write_text(content)
    (home / "settings.json").symlink_to(target)
    remember(white="Ala")
    assert json.loads(target.read_text())["white"] == "Ala"


def test_the_ending_of_a_files_name_may_be_in_capitals():
    store("game", game_of("g3-f4")).rename(games_folder() / "OTHER.KRGLE")
    assert saved_turns() == ["g3-f4"]


@posix_only
@pytest.mark.filterwarnings("error")
def test_without_flock_a_lock_file_left_behind_stops_nothing(home, monkeypatch):
    monkeypatch.setattr("fcntl.flock", failing(errno.ENOSYS))
    home.mkdir()
    (home / "games.lock").write_text("1\nelsewhere\n")
    assert (session_of("g3-f4").save_error, saved_turns()) == (None, ["g3-f4"])


@posix_only
def test_the_folder_is_synced_once_the_file_is_in_place(monkeypatch):
    synced = []
    monkeypatch.setattr(
        "os.fsync", lambda it: synced.append((stat.S_ISDIR(os.fstat(it).st_mode), saved_turns()))
    )
    session_of("g3-f4")
    assert synced == [(False, []), (True, ["g3-f4"])]
