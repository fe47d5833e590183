import csv
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from krgle.records.files import LARGEST_FILE, read_file
from krgle.records.reader import read_record
from krgle.records.record import RecordError
from tests.games import TWO_CAPTIVES, won_game

SAMPLES = Path(__file__).parent / "samples"
CLEAN = (SAMPLES / "accepted" / "clean.krgle").read_text(encoding="utf-8")
HEAD = '[Pattern "cross"]\n'
CAUSES = {
    "illegal-step.krgle": "a step is diagonal",
    "off-the-board.krgle": "j4 is not a square",
    "no-placement.krgle": "the captive is not placed",
    "after-the-end.krgle": "already over",
    "wrong-result.krgle": "the board says 1-0",
    "no-pattern.krgle": "no Pattern tag",
    "unknown-pattern.krgle": "unknown pattern .* diagonal, corners, angle, cross, ring, block",
    "two-patterns.krgle": "Pattern is given twice",
    "open-comment.krgle": "the comment is never closed",
    "two-games.krgle": "one game a file",
    "newer-format.krgle": "written by a newer version",
    "empty.krgle": "no game in the file",
    "windows-1250.krgle": "not UTF-8.*Save As",
}


def refused_samples():
    with (SAMPLES / "refused" / "expected.tsv").open(encoding="utf-8") as table:
        return [(row["file"], row["line"]) for row in csv.DictReader(table, delimiter="\t")]


def assert_is_the_clean_game(record):
    expected = won_game()
    assert (record.game.rules, record.game.turns) == (expected.rules, expected.turns)
    assert record.game.outcome == expected.outcome


@pytest.mark.parametrize(
    "path", sorted((SAMPLES / "accepted").iterdir()), ids=lambda path: path.stem
)
def test_every_accepted_sample_is_the_same_game(path):
    record = read_record(read_file(path))
    assert_is_the_clean_game(record)
    assert (record.white, record.black) == (("", "") if path.stem == "bare" else ("Żółw", "Jeż"))


@pytest.mark.parametrize(("name", "line"), refused_samples())
def test_every_refused_sample_names_its_line_and_cause(name, line):
    with pytest.raises(RecordError, match=CAUSES[name]) as caught:
        read_record(read_file(SAMPLES / "refused" / name))
    assert line in ("-", str(caught.value.line))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r"),
        ("\n", " "),
        ("\n", "\n> "),
        (" ", "\u00a0"),
        (" ", "\u202f"),
        ("[Format", "[Ala's game] on Friday [white wins]\n[Format"),
        ("[Date", '[Time-Control "5"] [Played at "home"] [Date'),
        ("f4-e5", "f4-e5 ; b8-a9"),
        (" ", "\t"),
        ("-", " - "),
        ("-", "\u2011"),
        ("-", "\u200b—"),
        (". ", ") "),
        (". ", " "),
        ("xe5@", " × e5 @ "),
        ("@a1 b8", "@a1, b8"),
        ("@a1 b8-c7", "@a1 b8c7"),
        ("h3-i4 ", "h3-i4!? 1... "),
        ("h3-i4 ", "h3-i4 !!! "),
        ("1. h3-i4 c8-d7", "| # | Żółw | Jeż |\n|:-:|---|--:|\n| 1 | h3-i4 | c8-d7 |"),
        ("1. h3-i4 c8-d7", "1 | h3-i4 | c8-d7\n--- | --- | ---"),
        ("diagonal", "Przekątna"),
        ("diagonal", "przekatna"),
        ("h3-i4 ", "h3-i4\n1… "),
        ("f4-e5\n1-0", "f4-e5.\n1:0\n```"),
        ('"', "'"),
        ('"', ""),
        ('"lenient"', "„lenient”"),
        ('Blanks "', 'Blanks: "'),
        ("[Format", 'Game [final] {of [Limit 3]}\n; [Limit "2"]\n[Format'),
        ('[Result "1-0"]', '[Result "*"]'),
    ],
)
def test_a_retyped_record_is_the_same_game(old, new):
    assert_is_the_clean_game(read_record(CLEAN.replace(old, new)))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (HEAD + "1. g3-f4 then c7-d6", 2, '"then" is not a turn'),
        (HEAD + "1. g3-f4 (g3-h4) c7-d6", 2, "is not a turn"),
        (HEAD + "1. g3-f4 c7-d6\n3. h3-g4", 3, "move 2 is numbered 3"),
        (HEAD + "1. g3-f4 {a\n2. c7-d6 {b}", 2, "never closed"),
        (HEAD + "1. g3-f4 1-0\nc7-d6", 3, "goes on after its result"),
        (HEAD + '[Result "1-0"]\n1. g3-f4 0-1', 3, "0-1 here, but the tags make it 1-0"),
        (HEAD + '[Result "1-0"]\n[Termination "pattern"]\n1. g3-f4', 3, "do not end that way"),
        (HEAD + '[Termination "resignation"]\n1. g3-f4', 2, "do not end that way"),
        (HEAD + '[Termination "points"]\n1. g3-f4 1-0', 3, "board says 1/2-1/2"),
        (HEAD + '[Result "win"]', 2, "is not a result"),
        (HEAD + '[Limit "1000"]', 2, "1 to 999"),
        (HEAD + '[Blanks "loose"]', 2, "use empty, lenient"),
        (HEAD + '[Position "9/9 w"]', 2, "nine ranks"),
        (HEAD + '[White "Ala] [Limit "4"]', 2, "tag cannot be read"),
        ('[Format "3"]\n[Pattern <new>\n', 1, "newer version"),
        ("1. g3-f4 c7-d6\n" + HEAD, None, "moves stand above the tags"),
        ("> 1) g3–f4 c7–d6\n" + HEAD, None, "moves stand above the tags"),
        (HEAD + "1. g3-f4 c7-d6; 2. h3-g4 b7-c6; 1-0", 2, "hides the moves"),
        (HEAD + "[1. g3-f4 c7-d6]", 2, "tag cannot be read"),
        ('Limit "40"]\n' + HEAD, 1, '"limit" is not a turn'),
        (HEAD + "1;g3-f4;c7-d6\n2;f4-e5;a7-b6", 2, "a ; hides the moves"),
        (HEAD + "g3-f4 ; c7-d6\nf4-e5", 2, "a ; hides the moves"),
        (HEAD + "| 1 | g3-f44 | c7-d6 |\n|---|---|---|", 2, "f44 is not a square"),
        (HEAD + "!! 1. g3-f4", 2, "is not a turn"),
        (HEAD + '[Result "1-0"]\n1. g3-f4 *', 3, "the tags make it 1-0"),
        (HEAD + '[Result "*"] [Termination "agreement"] g3-f4', 2, "the tags make it 1/2-1/2"),
        ("1. g3-f4 c7-d6\n", None, "no Pattern tag"),
    ],
)
def test_what_is_not_understood_is_refused_not_skipped(text, line, cause):
    with pytest.raises(RecordError, match=cause) as caught:
        read_record(text)
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("text", "result", "reason"),
    [
        ("g3-f4 0-1", "0-1", "resignation"),
        ("g3-f4 ½–½", "1/2-1/2", "agreement"),
        ('[Termination "points"] g3-f4 c7-d6 f4-e5', "1-0", "points"),
    ],
)
def test_a_result_on_an_open_board_is_a_declared_ending(text, result, reason):
    outcome = read_record(HEAD + text).game.outcome
    assert (outcome.result, outcome.reason) == (result, reason)


def test_a_spaced_list_ends_where_the_next_step_begins():
    text = f'{HEAD}[Position "{TWO_CAPTIVES}"] 1. g3-f4 x d6, e5 @ a1, i9, a1-b2'
    assert list(map(str, read_record(text).game.turns)) == ["g3-f4xd6,e5@a1,i9", "a1-b2"]


def test_control_characters_reach_neither_names_nor_messages():
    assert read_record(HEAD + '[White "A\x1b[2J\x9b\u202ela"]').white == "A[2Jla"
    with pytest.raises(RecordError) as caught:
        read_record(HEAD + "\x1b]0;x\x07")
    assert str(caught.value).isprintable()


def test_files_that_cannot_be_games(tmp_path):
    (tmp_path / "big").write_bytes(b" " * (LARGEST_FILE + 1))
    for name, cause in [("big", "over 1 MB"), ("missing", "no such file"), (".", "a folder")]:
        with pytest.raises(RecordError, match=cause):
            read_file(tmp_path / name)


fragments = st.sampled_from([*CLEAN.split(), *'[]{}";\\\n @x,', "pass", "[Limit", "[Position"])


@settings(max_examples=300)
@given(st.integers(0, len(CLEAN)), st.integers(0, 40), st.lists(fragments | st.text(max_size=5)))
def test_any_text_gives_a_game_or_a_record_error(start, length, inserted):
    for text in ("".join(inserted), CLEAN[:start] + "".join(inserted) + CLEAN[start + length :]):
        with suppress(RecordError):
            assert read_record(text).result in ("1-0", "0-1", "1/2-1/2", "*")
