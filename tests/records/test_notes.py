"""What people write in a record is kept, and what they meant as a rule is never passed over."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from krgle.records.files import read_file
from krgle.records.history import FINISH
from krgle.records.notes import Note
from krgle.records.reader import read_record
from krgle.records.record import RecordError
from krgle.records.writer import write_record
from krgle.rules import PUBLISHED, START, Outcome, Pattern, Reason, Side
from krgle.rules.text import printable_lines
from krgle.text.events import describe_outcome
from krgle.text.language import _, use_language
from tests import strategies
from tests.games import TWO_LINES
from tests.saves import FAULTS, record_of

HEAD = '[Pattern "cross"]\n'


def written_by_people(record):
    return (
        record.title,
        record.other_tags,
        record.notes,
        record.history.actions,
        record.game.turn_count,
    )


def test_title_tags_comments_and_marks_are_read():
    record = read_record(read_file(FAULTS / "annotated.krgle"))
    assert (record.title, record.other_tags) == (
        "Christmas Eve, second game",
        (("Event", "Family cup"),),
    )
    assert record.notes == {
        1: Note("!!", "straight for the middle"),
        2: Note("??"),
        3: Note(comment="too early?"),
    }


@pytest.mark.parametrize("result", ["1-0", "1/2-1/2"])
def test_a_bare_result_is_told_as_stated_and_gains_no_reason_when_written(result):
    record = read_record(f"Wygrana na punkty\n{HEAD}g3-f4 c7-d6 f4-e5 {result}")
    assert describe_outcome(record.game, record.game.outcome).endswith("the record says")
    assert "Termination" not in write_record(record)


def test_marks_alone_are_written_back():
    text = write_record(read_record(read_file(FAULTS / "marks-only.krgle")))
    assert "\n1. g3-f4!! c7-d6??\n" in text


pieces = st.sampled_from([*'{};[]"\\|!> \n\t\x1b', "g3-f4", "1.", "żółw", "\r\n", "1-0", "---"])
words = st.lists(pieces | st.text(max_size=3), max_size=8).map("".join)
comments = st.one_of(
    st.just(""),
    words.map(lambda text: "{" + text.replace("{", "").replace("}", "") + "}"),
    words.map(lambda text: "; see " + " ".join(text.split()).replace(";", "") + "\n"),
)
marks = st.sampled_from(["", "", "!", "??", "?!"])


@settings(max_examples=120)
@given(strategies.games, words, words, st.data())
def test_read_write_read_gives_the_same_notes_with_any_turns_undone(game, title, value, data):
    game = game.copy(12)
    rules = write_record(record_of(game.copy(0))).removesuffix("*\n")
    moves = (f"{turn}{data.draw(marks)} {data.draw(comments)} " for turn in game.turns)
    event = " ".join(value.split()).replace("\\", "\\\\").replace('"', '\\"')
    title = title.replace("[", "(").replace("g3-f4", "g3")
    text = f'{title}\n[Played at "at {event}"]\n{rules}{data.draw(comments)}\n{"".join(moves)}'
    record = read_record(text)
    for _undo in range(data.draw(st.integers(0, game.turn_count))):
        record.history.undo()
    assert written_by_people(read_record(write_record(record))) == written_by_people(record)


def test_a_brace_in_the_title_does_not_pair_with_one_in_an_undone_comment():
    record = read_record("Ala lost :{\n" + HEAD + "1. g3-f4 {hm} c7-d6 ; nice :}")
    record.history.undo()
    assert written_by_people(read_record(write_record(record))) == written_by_people(record)


def test_redo_keeps_the_undone_turns_before_a_damaged_one():
    record = read_record(HEAD + '[Undone "1. g3-f4 c7-d6"] [Undone "2. xf4-e5"]')
    assert list(map(str, record.history.undone)) == ["g3-f4", "c7-d6"]


def test_undone_turns_that_no_longer_follow_are_kept_as_text():
    record = read_record(HEAD + '[Undone "1. g3-f4 {mine}"]\n1. g3-h4')
    assert (record.history.undone, record.notes) == ([], {})
    assert '[UndoneEarlier "1. g3-f4 {mine}"]' in write_record(record)


@pytest.mark.parametrize(
    ("name", "line", "spelling"),
    [
        ("move-limit", 2, '[Limit "2"]'),
        ("blank-typo", 2, '[Blanks "lenient"]'),
        ("rule-in-title", 1, '[Limit "2"]'),
        ("semicolon-table", 2, "a ; hides"),
    ],
)
def test_the_samples_are_refused_with_what_to_write(name, line, spelling):
    with pytest.raises(RecordError) as caught:
        read_record(read_file(FAULTS / f"{name}.krgle"))
    assert (caught.value.line, spelling in str(caught.value)) == (line, True)


@pytest.mark.parametrize(
    ("name", "turns"), [("polish-pattern", 2), ("prose-title", 2), ("markdown-table", 4)]
)
def test_the_samples_are_read(name, turns):
    game = read_record(read_file(FAULTS / f"{name}.krgle")).game
    assert (str(game.rules.pattern), game.turn_count) == ("cross", turns)


def test_every_pattern_is_read_by_the_name_that_the_polish_screen_shows():
    use_language("pl")
    assert [Pattern.parse(_(str(pattern))) for pattern in PUBLISHED] == list(PUBLISHED)


@pytest.mark.parametrize(
    ("attempt", "spelling"),
    [
        *(
            (attempt, '[Limit "2"]')
            for attempt in (
                *('[Limt "2"]', '[Limti "2"]', '[MoveLimit "2"]', '[Move_limit "2"]'),
                *('[Max moves "2"]', '[Limit ruchów "2"]', "LIMIT = 2", "# Move limit: 2"),
                *("Limit ruchów: 2", "Limit: 2 moves, then points", "**Limit:** 2", "[Limt 2]"),
            )
        ),
        ('[Limits "some"]', '[Limit "40"]'),
        ('[Blanks "empty"] [Blank "lenient"]', '[Blanks "lenient"]'),
        ('[Reszta pól "łagodna"]', '[Blanks "lenient"]'),
        ("Blanks = lenent", '[Blanks "lenient"]'),
        ('[Tie "lead"]', '[Ties "lead"]'),
        ("Remisy: prowadzenie", '[Ties "lead"]'),
        ('[Zegar "5+3"]', '[Clock "5+3"]'),
        ('[Capture "one"]', '[Captures "one"]'),
        ("Bicie: jedna linia", '[Captures "one"]'),
        ('[Wzór "pierścień"]', '[Pattern "ring"]'),
        ('[Patern "ring"]', '[Pattern "ring"]'),
        (f'[FEN "{TWO_LINES}"]', f'[Position "{TWO_LINES}"]'),
        ('[Pozycja "ta sama"]', f'[Position "{START}"]'),
        ('[Terminaton "points"]', '[Termination "points"]'),
    ],
)
def test_an_attempt_at_a_rule_is_refused_with_its_line_and_spelling(attempt, spelling):
    with pytest.raises(RecordError) as caught:
        read_record(f"Title\n{attempt}\n{HEAD}1. g3-f4 1-0")
    assert (caught.value.line, spelling in str(caught.value)) == (2, True)


def test_a_title_line_that_version_1_saved_still_opens():
    title = "Captures: 3\nPattern: nice"
    assert read_record(f'{title}\n[Format "1"]\n{HEAD}').title == title
    with pytest.raises(RecordError, match="looks like a rule"):
        read_record(f"{title}\n{HEAD}")


@pytest.mark.parametrize("line", ["Limit: none", "Ties = draw {sic}", '[Tie "draw"]'])
def test_a_line_that_repeated_a_rule_does_not_spoil_the_record_when_the_rule_changes(line):
    record = read_record(f"{line}\n{HEAD}g3-f4")
    record.do(FINISH)
    again = read_record(write_record(record))
    assert again.game.rules == record.game.rules
    assert ("none" if "none" in line else "draw") in again.title


commands = st.sampled_from(["[%clk 0:00:00]", "[%%clk 0:00:00]", "[%review ?? no]", "[%", "clk "])


@settings(max_examples=200)
@given(st.lists(commands | pieces, max_size=6), marks, st.sampled_from([None, 7]), st.booleans())
def test_a_typed_comment_stays_text(parts, mark, clock, is_undone):
    comment = "\n".join(map(str.strip, printable_lines("".join(parts)).strip().split("\n")))
    record = read_record(f"{HEAD}g3-f4 c7-d6")
    record.notes[2] = Note(mark, comment or "x", clock)
    if is_undone:
        record.history.undo()
    assert read_record(write_record(record)).notes == record.notes


@pytest.mark.parametrize(
    "text",
    [
        "Ola: białe\nPola: 3, Olek: 2\nMax vs Ola, won in 14 moves\nMaks - Ola, 2 ruchy",
        "Ala led for 10 moves, then blundered\nŁagodna partia\nGrandpa was lenient",
        "White captures one stone and wins\nPosition: White is better",
        "Limit: none\nBlanks: empty\nBicie: wszystkie\nBez limitu 25.12.2026",
        "Time limit: 10 minutes\nWithout lenient blanks\nZakończenie roku: turniej",
        '[TimeLimit "10 min"] [Age limit "12"] [Blacks "Olek"] [Captured "2"]',
        f'[Position "{START}"] [FEN "{START}"]',
        "Won on points\nSunday, one capture\nwith a limit of 2\nCross, lenient",
        '[Site "Łódź"] [WhiteElo "1500"] [BlackElo "1400"] [Round "2"] [PlyCount "40"]',
        '[Event "No limit 2"] [TimeControl "300"] [Annotator "Ala"] [Location "home"]',
        '[Opening "cross"] [WhiteCaptures "3"] [Variant "standard"] [Miejsce "Polska"]',
        "The sky is the limit: game 2",
        "One capture decided it, in 14 moves",
        "A lovely cross pattern",
        "Ala - Olek, 25.12.2026\nBlack: to win",
        "Partia 2: Polak potrafi",
        "{Limit: 2}\n; Blanks: lenient",
        'Limit: 40\n[Limit "40"]',
    ],
)
def test_ordinary_tags_and_titles_pass_and_open_again_when_written(text):
    record = read_record(f"{text}\n{HEAD}1. g3-f4")
    record.do(Outcome(Side.BLACK, Reason.RESIGNATION))
    assert written_by_people(read_record(write_record(record))) == written_by_people(record)
    assert record.title or record.other_tags
