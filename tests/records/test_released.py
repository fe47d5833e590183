"""Files as earlier versions wrote them. They are never edited."""

import shutil

import pytest

from krgle import Pattern, Rules
from krgle.play.settings import Settings
from krgle.records.files import read_file
from krgle.records.head import read_head
from krgle.records.history import FINISH
from krgle.records.reader import read_record
from krgle.records.writer import write_record
from krgle.rules import Side
from tests.flow import tally
from tests.saves import RELEASED, control, in_newest_format, play, resumed, store


def released(name):
    return read_record(read_file(RELEASED / f"{name}.krgle"))


def resume(name):
    store(name, read_file(RELEASED / f"{name}.krgle"))
    return resumed()


def test_a_record_from_format_1_still_opens_whole():
    record = read_record(read_file(RELEASED / "format-1.krgle"))
    assert (record.white, record.black) == ('Żółw "the [1st]" \\', "Jeż")
    assert (record.date, str(record.computer)) == ("2026.12.25", "black strong")
    assert record.game.rules == Rules(Pattern.parse("-o-/oo-/---"), "lenient", "one", 40)
    assert list(map(str, record.game.turns)) == ["b9-c8", "f4-e5xf6@a1", "a1-b2"]
    assert (record.result, record.game.outcome.reason) == ("0-1", "resignation")


def test_a_record_from_format_2_still_opens_whole():
    text = read_file(RELEASED / "format-2.krgle")
    record = read_record(text)
    game = record.game
    assert (game.rules, str(record.clock)) == (Rules("cross", limit=11, ties="lead"), "5+3")
    assert (game.finish_call, game.outcome.reason) == ((2, Rules("cross")), "time")
    assert (record.notes[1][:3], str(record.history.undone[0])) == (
        ("!", "a bold start", 303),
        "a7-b6",
    )
    assert write_record(record) == text


@pytest.mark.parametrize(
    "name", ["tags-finish-called", "tags-head-start-half-made", "tags-time-left"]
)
def test_the_tags_of_version_1_1_are_understood_and_written_back(name):
    record = released(name)
    assert (record.other_tags, len(record.game_id)) == ((), 12)
    assert write_record(record) == in_newest_format(read_file(RELEASED / f"{name}.krgle"))


def test_a_half_made_head_start_goes_on_and_its_new_steps_can_be_undone():
    position = resume("tags-head-start-half-made").game.position
    assert play(resumed(), "a7-b6").game.position.to_move is Side.WHITE
    session = resumed()
    session.undo()
    assert (session.game.position, session.record.history.free_steps_left) == (position, 1)


def test_time_used_in_a_turn_is_still_used():
    assert [card.seconds for card in control(resume("tags-time-left")).view().cards] == [299, 256]


def test_a_call_that_was_undone_is_redone_in_its_place():
    session = resume("tags-undone-call")
    undone = [it if it is FINISH else str(it) for it in session.record.history.undone]
    assert undone == ["f4-e5", "a7-b6", FINISH, "h2-g3", "b6-c5"]
    for _ in range(3):
        session.redo()
    record = resumed().record
    assert (record.game.rules.limit, record.notes[5].comment) == (12, "up\nand {in}")


def test_an_unrated_copy_is_practice():
    record = released("tags-unrated")
    assert record.is_practice
    assert record.other_tags == (("UndoneEarlier", "1. g3-f4 {mine}"),)


def test_a_name_at_the_head_of_a_review_is_no_mark():
    note = released("unknown-names-reviewed").notes[0]
    assert (note.shown_mark, note.review[:14]) == ("", "? (White) wins")


def test_the_file_that_such_a_name_spoilt_opens():
    assert released("unknown-names-commented").notes[1].comment == "hm"


def test_what_version_1_2_added_is_understood_and_written_back():
    record = released("tags-1.2")
    history = record.history
    assert (record.other_tags, record.match.first_players_side, record.coach) == (
        (),
        "black",
        "white",
    )
    assert (history.free_steps, history.cursor, len(history.actions)) == (2, 3, 6)
    assert write_record(record) == in_newest_format(read_file(RELEASED / "tags-1.2.krgle"))


@pytest.mark.parametrize("path", sorted(RELEASED.glob("evening-1.2/*")), ids=lambda it: it.stem)
def test_an_evening_of_version_1_2_is_understood_and_written_back(path):
    record = read_record(read_file(path))
    assert (record.other_tags, write_record(record)) == ((), in_newest_format(read_file(path)))


def test_an_evening_of_version_1_3_goes_on_from_its_waiting_rematch(home):
    shutil.copytree(RELEASED / "evening-1.3", home)
    session = resumed()
    record = session.record
    terms = record.white, record.game.rules.pattern, record.clock, record.head_start, record.coach
    assert list(map(str, terms)) == ["Żaneta", "angle", "5+3", "black:2", "black"]
    assert tally(session) == "Wins: Żaneta 1, Olek 1"
    assert [player.free_steps for player in Settings.load().friends] == [0, 2]
    play(session, "c7-d6 a7-b6 g3-f4")
    assert (resumed().game.turn_count, tally(resumed())) == (1, "Wins: Żaneta 1, Olek 1")


def test_an_evening_of_version_1_4_goes_on_from_its_waiting_rematch(home):
    shutil.copytree(RELEASED / "evening-1.4", home)
    session = resumed()
    record = session.record
    terms = record.white, record.game.rules.pattern, record.clock, record.head_start, record.coach
    assert list(map(str, terms)) == ["Żaneta", "cross", "5+3", "black:2", "black"]
    assert tally(session) == "Wins: Żaneta 1, Olek 1"
    assert Settings.load().last_puzzle == "516f8e41"
    play(session, "c7-d6 a7-b6 g3-f4 d6-e5 h3-g4 b6-c5")
    assert (tally(session), resumed().record.white) == ("Wins: Żaneta 1, Olek 2", "Jan")


@pytest.mark.parametrize(
    "path",
    sorted([*RELEASED.rglob("*.krgle"), *RELEASED.parent.glob("samples/accepted/*")]),
    ids=lambda path: path.stem,
)
@pytest.mark.parametrize("above", ["", "A title\n"])
def test_the_head_of_a_file_says_what_its_record_says(path, above):
    text = above + read_file(path)
    head, record = read_head(text)._asdict(), read_record(text)
    assert head.pop("states_result") <= bool(record.game.outcome)
    assert head == {name: getattr(record, name) for name in head}
