import json
import shutil
from pathlib import Path

import pytest

from krgle import Pattern, Rules
from krgle.play.settings import Settings
from tests.saves import remember


def test_two_copies_keep_each_others_changes():
    first, second = Settings.load(), Settings.load()
    remember(first, white="Żółw")
    remember(second, pattern=Pattern.parse("ring"))
    assert Settings.load() == Settings(white="Żółw", rules=Rules("ring"))


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff\x00{",
        b"[1]",
        b"[" * 10_000,
        b'{"pattern": 3, "limit": 0, "blanks": [], "white": {}, "language": [], "lessons_done": 1}',
    ],
    ids=["empty", "binary", "a list", "deep", "wrong types"],
)
def test_damaged_settings_give_the_defaults(home, content):
    home.mkdir()
    (home / "settings.json").write_bytes(content)
    assert Settings.load() == Settings()


def test_one_bad_value_costs_only_itself(home):
    home.mkdir()
    (home / "settings.json").write_text('{"pattern": "spiral", "limit": 40}')
    assert Settings.load() == Settings(Rules("diagonal", limit=40))


def test_settings_from_format_1_still_load_whole(home):
    home.mkdir()
    shutil.copy(Path(__file__).parent / "released" / "settings-1.json", home / "settings.json")
    settings = Settings.load()
    assert settings.rules == Rules(Pattern.parse("ring"), "lenient", "one", 40)
    assert settings.own_pattern == Pattern.parse("-o-/oo-/---")
    assert (settings.white, settings.black, settings.language) == ("Żółw", "Jeż", "pl")
    assert (settings.theme, settings.flipped, settings.has_played) == ("slate", True, True)
    assert settings.lessons_done == ["step", "shades"]


def test_settings_from_version_1_2_still_load_whole(home):
    home.mkdir()
    shutil.copy(Path(__file__).parent / "released" / "settings-1.2.json", home / "settings.json")
    settings = Settings.load()
    stored = settings.black, settings.head_start, settings.coach, settings.clock
    assert list(map(str, stored)) == ["Olek", "black:2", "black", "5+3"]


def test_a_value_that_was_not_changed_is_not_stored(home):
    home.mkdir()
    path = home / "settings.json"
    path.write_text('{"format": 7, "blanks": "newer", "extra": 1}')
    settings = Settings.load()
    remember(white="Ala")
    remember(settings, white="", blanks=settings.rules.blanks, limit=40)
    expected = {"format": 7, "blanks": "newer", "extra": 1, "white": "Ala", "limit": 40}
    assert json.loads(path.read_text()) == expected


def test_two_copies_keep_each_others_lessons():
    first, second = Settings.load(), Settings.load()
    remember(first, lessons_done=["step"])
    remember(second, lessons_done=["win"])
    assert Settings.load().lessons_done == ["step", "win"]


def test_a_damaged_file_is_moved_aside_rather_than_overwritten(home):
    home.mkdir()
    (home / "settings.json").write_text(typo := '{"white": "Ala",}')
    remember(limit=40)
    assert ((home / "settings.damaged").read_text(), Settings.load().rules.limit) == (typo, 40)


def test_a_change_that_could_not_be_stored_goes_with_the_next(home):
    remember(white="Ala")
    settings, path = Settings.load(), home / "settings.json"
    path.chmod(0o444)
    remember(settings, lessons_done=["step"])
    path.chmod(0o644)
    remember(settings, theme="moss")
    assert Settings.load().lessons_done == ["step"]
