from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from krgle import Pattern, Rules
from krgle.records.files import read_file
from krgle.records.reader import read_record
from krgle.records.record import Record
from krgle.records.writer import RecordWriter, write_record
from krgle.rules.clock import TimeControl
from krgle.rules.text import printable
from tests import strategies
from tests.games import WHITE_STUCK, game_of, won_game

HERE = Path(__file__).parent
names = st.text(st.sampled_from("\"\\[]{};“”' \u00a0") | st.characters()).map(printable)
endings = st.sampled_from(
    [
        lambda game: None,
        lambda game: game.resign("black"),
        lambda game: game.lose_on_time("white"),
        lambda game: game.rules.limit or game.call_finish(),
        lambda game: game.agree_draw(),
        lambda game: game.count_points(),
    ]
)


def test_the_written_form_is_the_clean_one():
    text = write_record(Record(won_game(), "Żółw", "Jeż", "2026.12.25"))
    assert text == read_file(HERE / "samples" / "accepted" / "clean.krgle")


@given(strategies.games, names, names, endings)
def test_write_then_read_gives_the_same_game(game, white, black, end):
    if not game.outcome:
        end(game)
    record = read_record(write_record(Record(game, white, black)))
    assert (record.white, record.black, record.notes) == (white, black, {})
    assert (record.game.rules, record.game.positions) == (game.rules, game.positions)
    assert (record.game.outcome, record.game.finish_call) == (game.outcome, game.finish_call)


def test_unusual_spaces_and_quotes_in_a_name_survive():
    name = ' 山田\u3000太郎\u00a0“x”] [Limit "3"] \\'
    assert read_record(write_record(Record(game_of(), name))).white == name


def test_black_moving_first_and_a_pass():
    game = game_of("a9-b8 pass", start=WHITE_STUCK.replace(" w", " b"))
    text = write_record(Record(game))
    assert text.endswith("\n\n1... a9-b8\n2. pass\n*\n")
    assert read_record(text).game.turns == game.turns


def test_a_reused_writer_follows_a_changed_line_of_play():
    writer = RecordWriter()
    for turns in ("g3-f4 c7-d6 f4-e5", "g3-f4", "g3-h4 c7-d6", ""):
        record = Record(game_of(turns))
        assert writer.write(record) == write_record(record)


def test_a_record_from_format_1_still_opens_whole():
    record = read_record(read_file(HERE / "released" / "format-1.krgle"))
    assert (record.white, record.black) == ('Żółw "the [1st]" \\', "Jeż")
    assert (record.date, record.computer) == ("2026.12.25", "black strong")
    assert record.game.rules == Rules(Pattern.parse("-o-/oo-/---"), "lenient", "one", 40)
    assert list(map(str, record.game.turns)) == ["b9-c8", "f4-e5xf6@a1", "a1-b2"]
    assert (record.result, record.game.outcome.reason) == ("0-1", "resignation")


def test_a_record_from_format_2_still_opens_whole():
    text = read_file(HERE / "released" / "format-2.krgle")
    record = read_record(text)
    game = record.game
    assert (game.rules, str(record.clock)) == (Rules("cross", limit=11, ties="lead"), "5+3")
    assert (game.finish_call, game.outcome.reason) == ((2, Rules("cross")), "time")
    assert (record.notes[1][:3], str(record.undone[0])) == (("!", "a bold start", 303), "a7-b6")
    assert write_record(record) == text


def test_the_lowest_format_that_serves_is_written():
    timed = Record(game_of("g3-f4", limit=40), clock=TimeControl(5, 3))
    assert [record.format for record in (timed, Record(game_of(ties="lead")))] == [1, 2]
    timed.game.lose_on_time("black")
    assert write_record(timed).startswith('[Format "2"]')
