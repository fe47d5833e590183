"""`resume` finds the latest game that can be continued."""

import pytest

from krgle.play.match import start_game
from krgle.play.resume import latest_unfinished
from krgle.records.files import LARGEST_FILE
from krgle.records.saved import saved_files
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
