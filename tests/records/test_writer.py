from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from krgle.play.new_game import NewGame
from krgle.play.player import seated
from krgle.records.files import read_file
from krgle.records.history import FINISH
from krgle.records.notes import Note
from krgle.records.reader import read_record
from krgle.records.record import Coached, Match, Record
from krgle.records.writer import write_record
from krgle.rules import IllegalTurnError, Outcome, Reason, Side
from krgle.rules.head_start import HeadStart
from krgle.rules.text import printable
from tests import strategies
from tests.games import WHITE_STUCK, game_of, random_turn, won_game
from tests.saves import in_newest_format, record_of

HERE = Path(__file__).parent
names = st.text(st.sampled_from("\"\\[]{};“”' \u00a0") | st.characters()).map(printable)
endings = st.sampled_from(
    [
        lambda game: None,
        lambda game: game.resign("black"),
        lambda game: game.declare(Outcome(Side.BLACK, Reason.TIME)),
        lambda game: game.rules.limit or game.call_finish(),
        lambda game: game.agree_draw(),
        lambda game: game.count_points(),
    ]
)


def test_the_written_form_is_the_clean_one():
    text = write_record(record_of(won_game(), "Żółw", "Jeż", "2026.12.25"))
    assert text == in_newest_format(read_file(HERE / "samples" / "accepted" / "clean.krgle"))


@given(strategies.games, names, names, endings)
def test_write_then_read_gives_the_same_game(game, white, black, end):
    if not game.outcome:
        end(game)
    record = read_record(write_record(record_of(game, white, black)))
    assert (record.white, record.black, record.notes) == (white, black, {})
    assert (record.game.rules, record.game.positions) == (game.rules, game.positions)
    assert (record.game.outcome, record.game.finish_call) == (game.outcome, game.finish_call)


def test_unusual_spaces_and_quotes_in_a_name_survive():
    name = ' 山田\u3000太郎\u00a0“x”] [Limit "3"] \\'
    assert read_record(write_record(record_of(game_of(), name))).white == name


def test_black_moving_first_and_a_pass():
    game = game_of("a9-b8 pass", start=WHITE_STUCK.replace(" w", " b"))
    text = write_record(record_of(game))
    assert text.endswith("\n\n1... a9-b8\n2. pass\n*\n")
    assert read_record(text).game.turns == game.turns


def test_the_newest_format_and_every_rule_are_written_whatever_the_game():
    text = write_record(record_of(game_of("g3-f4")))
    assert (text.startswith('[Format "2"]'), '[Ties "draw"]' in text) == (True, True)


pieces = st.sampled_from(
    [*'?!(){}[];%"\\<> ', "? ", "(?) ", "() ", "]]", "[%review ", "[%clk 0:00:01]", "g3-f4", "Żółw"]
)
words = st.lists(pieces, max_size=6).map("".join).map(str.strip)
grades = st.sampled_from(["", "?", "??", "?!"])
marks = grades | st.sampled_from(["!", "!?"])


def random_history(chance, rules, head_start):
    history = NewGame(rules, seated(head_start=head_start)).record().history
    for _ in range(chance.randrange(12)):
        turn = random_turn(history.game, chance)
        ending = chance.choice([Outcome(Side.WHITE, Reason.TIME), Outcome(None, Reason.AGREEMENT)])
        with suppress(IllegalTurnError):
            history.do(chance.choice([*[turn] * 8, FINISH, FINISH, ending]))
    return history


@settings(max_examples=150)
@given(strategies.rules, names | words, names | words, st.randoms(use_true_random=False), st.data())
def test_any_record_reads_back_as_it_was_written(rules, white, black, chance, data):
    head_start = chance.choice([None, HeadStart(chance.choice(list(Side)), chance.randint(1, 3))])
    history = random_history(chance, rules, head_start)
    record = Record(history, white, black, head_start=head_start, game_id="a1")
    record.match, record.coach = Match("b2", Side.BLACK), chance.choice([None, *Coached])
    for count in range(history.game.turn_count + 1):
        # There is no turn before the first to put a mark on.
        mark, grade = (data.draw(marks), data.draw(grades)) if count else ("", "")
        review, seconds = data.draw(words), chance.choice([None, 7])
        note = Note(mark, data.draw(words), seconds, grade if review else "", review)
        record.notes |= {count: note} if note != Note() else {}
    history.go_to(chance.randint(0, len(history.actions)))
    again = read_record(write_record(record))
    assert (again.history.actions, again.history.cursor) == (history.actions, history.cursor)
    assert (again.game.positions, again.game.rules) == (history.game.positions, history.game.rules)
    assert replace(again, history=history) == record
