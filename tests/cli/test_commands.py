from importlib.metadata import version
from pathlib import Path

import pytest

from krgle.records.reader import read_record
from tests.games import MISSED_WIN, won_game
from tests.saves import store

SAMPLES = Path(__file__).parent.parent / "records" / "samples"
CLEAN = SAMPLES / "accepted" / "clean.krgle"


def test_help_and_version(krgle):
    assert krgle("--version") == (0, f"krgle {version('krgle')}\n", "")
    assert "--pattern P" in krgle("play", "--help").out
    assert krgle("--help", "--lang", "pl").out.startswith("użycie: krgle")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "--pattern", "spiral"], "unknown pattern"),
        (["play", "--pattern", "---/---/---"], "at least one stone"),
        (["play", "--limit", "0"], "1 to 999"),
        (["play", "--blanks", "loose"], "invalid choice"),
        (["play", "--position", "9/9"], "nine ranks"),
        (
            [
                "play",
                "--blanks",
                "lenient",
                "--pattern",
                "diagonal",
                "--position",
                won_game().position,
            ],
            "already won",
        ),
        (["play", "--clock", "0+3"], "is not a clock"),
        (["play", "--clock", "5+3", "--level", "casual"], "for two people"),
        (["--lang", "xx"], "invalid choice"),
        (["\x1b[2J\n"], "invalid choice"),
        (["check"], "FILE"),
        (["puzzles", "0"], "numbered from 1 to"),
        (["puzzles", "x", "--plain"], "numbered from 1 to"),
        (["resume"], "no unfinished game"),
        ([], "--plain"),
    ],
)
def test_a_mistake_gets_one_clear_line(krgle, arguments, cause):
    status, out, err = krgle(*arguments)
    assert (status != 0, out) == (True, "")
    assert cause in err
    assert err.removesuffix("\n").isprintable()


def test_rows_that_begin_with_a_dash_are_a_pattern(krgle):
    assert "Black: cross" in krgle("--plain", "play", "--pattern", "-o-/ooo/-o-").out


def test_check_prints_the_board_position_turns_and_result(krgle):
    ran = krgle("check", CLEAN)
    assert (ran.status, ran.err) == (0, "")
    assert ran.out.splitlines()[4] == "5  . . b + w + . . ."
    assert ran.out.splitlines()[-3:] == [
        f"Position: {won_game().position}",
        "Turns: 27",
        "Result: 1-0 (White wins: diagonal completed)",
    ]
    assert krgle("check", "-", lines=CLEAN.read_text(encoding="utf-8").splitlines()) == ran


@pytest.mark.parametrize("command", ["check", "open", "review"])
@pytest.mark.parametrize(
    ("name", "rest"),
    [("illegal-step.krgle", ":11: a step is diagonal"), ("none", ": there is no such file")],
)
def test_a_bad_file_is_named_with_its_line(krgle, command, name, rest):
    path = SAMPLES / "refused" / name
    status, out, err = krgle(command, path)
    assert (status, out, err.startswith(f"{path}{rest}")) == (1, "", True)


def test_resume_reports_a_damaged_file(krgle):
    store("broken", "[Pattern")
    assert "broken.krgle" in krgle("resume", "--plain").err


def test_resume_says_when_the_folder_cannot_be_read(krgle, home):
    home.mkdir()
    (home / "games").write_text("not a folder")
    status, _out, err = krgle("resume", "--plain")
    assert (status, err.count("\n"), "saved games cannot be read" in err) == (1, 1, True)
    assert "saved games cannot be read" in krgle("--plain").out


@pytest.mark.parametrize(("name", "cause"), [(".", "to jest folder"), ("x" * 300, "pliku")])
def test_a_folder_or_an_impossible_name_is_explained_in_polish(krgle, name, cause):
    assert cause in krgle("check", name, "--lang", "pl").err


def test_old_drafts_are_cleared_and_a_fresh_one_and_other_programs_files_are_left(krgle, home):
    own, others = [f".{32 * digit}.tmp" for digit in "ab"], [".syncthing.a.krgle.tmp", ".a.tmp"]
    drafts = [home / own[0], *(home / "games" / name for name in [own[0], *others, own[1]])]
    for draft in drafts:
        store("old", "").replace(draft)
    drafts[-1].touch()
    krgle("play", "--plain")
    assert set(home.rglob("*.tmp")) == set(drafts[2:])


def test_review_prints_a_record_that_keeps_its_notes_and_is_not_changed_by_another(krgle):
    noted = "My game\n" + MISSED_WIN.replace("i4-h5", "i4-h5! {subtle}")
    status, out, err = krgle("review", "-", lines=[noted])
    record = read_record(out)
    assert (status, err, record.title) == (0, "", "My game")
    assert record.notes[1][:2] == ("!", "subtle")
    assert record.notes[1][3:] == ("??", "i4-h5 missed a win in one. Better was g7-f6.")
    assert krgle("review", "-", lines=[out]).out == out


@pytest.mark.parametrize(
    "name",
    [
        "samples/faults/own-comment",
        "released/format-2-reviewed-en",
        "released/format-2-reviewed-pl",
    ],
)
def test_a_review_keeps_every_comment_and_mark_even_if_it_reads_like_a_review(krgle, shallow, name):
    path = SAMPLES.parent / f"{name}.krgle"
    before = read_record(path.read_text(encoding="utf-8")).notes
    after = read_record(krgle("review", path).out).notes
    assert {count: after[count][:2] for count in before} == {n: it[:2] for n, it in before.items()}
    assert all(note.comment for note in before.values())


def test_a_review_takes_an_earlier_ones_mark_off_a_turn_that_it_finds_sound(krgle):
    stale = '[Pattern "cross"] g3-f4?? {mine [%review ?? Źle.]} c7-d6? {[%review (?) Źle.]}'
    assert "1. g3-f4 {mine} c7-d6?\n" in krgle("review", "-", lines=[stale]).out


def test_review_prints_nothing_that_check_would_refuse(krgle):
    record = '[Pattern "cross"] g3-f4 {' + "x" * 999_950 + "}"
    assert krgle("check", "-", lines=[record]).status == 0
    status, out, err = krgle("review", "-", lines=[record])
    assert (status, out, "over 1 MB" in err) == (1, "", True)
