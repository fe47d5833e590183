import re
import subprocess
import sys
from unittest.mock import Mock

import pytest

from krgle import Rules
from krgle.play.resume import latest_unfinished
from krgle.rules import Kind
from tests.games import (
    AIMLESS,
    DIAGONAL_IN_ONE,
    NOW_OR_NEVER,
    TWO_CAPTIVES,
    TWO_LINES,
    WHITE_STUCK,
    WHOLE_GAME,
)
from tests.saves import play, saved_turns, store_results

PLAY = ("play", "--plain", "--pattern", "cross")


def test_a_whole_game_through_a_real_pipe_without_textual_or_escape_codes():
    code = "import sys, krgle.cli; krgle.cli.main(); print({'textual', 'rich'} & set(sys.modules))"
    arguments = ["play", "--plain", "--pattern", "diagonal", "--blanks", "lenient"]
    out = subprocess.check_output(
        [sys.executable, "-c", code, *arguments], input="\n".join(WHOLE_GAME.split()), text=True
    )
    assert "White steps g7-f6, captures e5 and places it on a1." in out
    assert "White wins: diagonal completed.\nResult: 1-0" in out
    assert out.endswith("set()\n")
    assert out.replace("\n", "").isprintable()


def test_placements_left_out_are_asked_for(krgle):
    ran = krgle(*PLAY, "--position", TWO_CAPTIVES, lines=["g3f4", "b1", "a1", "i9"])
    assert "White places captive 2 of 2: pick a dark square." in ran.out
    assert "b1 is light" in ran.out
    assert saved_turns() == ["g3-f4xd6,e5@a1,i9"]


def test_the_line_is_asked_for_under_captures_one(krgle):
    krgle(*PLAY, "--position", TWO_LINES, "--captures", "one", lines=["f4e5", "f6", "a1"])
    assert saved_turns() == ["f4-e5xf6@a1"]


def test_a_level_is_refused_for_a_rematch_between_friends(krgle):
    ran = krgle(*PLAY, lines=["g3f4", "draw", "y", "rematch strong"])
    assert "A level is for a game against the computer" in ran.out
    assert latest_unfinished().session is None


def test_the_menu_calls_a_waiting_rematch_a_rematch(krgle):
    krgle(*PLAY, "--white", "Ala", lines=["g3f4", "draw", "y", "rematch"])
    assert "Type continue for the rematch: White - Ala, cross." in krgle("--plain").out


def test_a_bad_line_gets_its_reason_and_another_try(krgle):
    ran = krgle(*PLAY, lines=["g3-g4", "\x1b[2Jwhat", "", "g3-f4"])
    assert "A step is diagonal" in ran.out
    assert '"[2Jwhat" is not a turn' in ran.out
    assert (ran.status, saved_turns()) == (0, ["g3-f4"])


def test_end_of_input_saves_and_resume_goes_on(krgle):
    assert "The game is saved" in krgle(*PLAY, lines=["g3f4"]).out
    assert krgle("resume", "--plain", lines=["c7d6", "quit", "f4e5"]).status == 0
    assert saved_turns() == ["g3-f4 c7-d6"]


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        (["board"], "5  . . . + b + . . ."),
        (["stones"], "White: on dark c7, g1, g3, i1, i3; on light f1, h1, i2, i4."),
        (["steps"], "g3: f2, f4 (captures d6, e5), h2, h4"),
        (["captures"], "g3-f4 captures d6, e5."),
        (["progress"], "Black: 1 of 5; needs d5, e4, e6, f5; must clear d6."),
        (["g3h4", "a6b5", "undo", "last"], "Black to move.\nWhite steps g3-h4."),
        (["hint"], "Hint: "),
        (["resign", "y"], "Black wins: White resigned.\nResult: 0-1"),
        (["resign", "", "draw", "yes"], "Draw: agreed by both players.\nResult: 1/2-1/2"),
        (["count", "y", "rematch"], "White to move.\n"),
        (["HELP"], "quit: leave"),
        (["g3f4", "where?"], "Type one of these squares: a1, a3, a5,"),
        (["g3h4", "u"], "Taken back."),
        (["rules"], "Capture: "),
    ],
)
def test_commands(krgle, lines, answer):
    assert answer in krgle(*PLAY, "--position", TWO_CAPTIVES, lines=lines).out


def test_a_forced_pass_is_announced(krgle):
    assert "White has no step and passes." in krgle(*PLAY, "--position", WHITE_STUCK).out


def test_the_computer_replies(krgle):
    ran = krgle(*PLAY, "--computer", "black", "--level", "beginner", lines=["g3f4"])
    assert "Beginner steps" in ran.out
    assert len(saved_turns()[0].split()) == 2


def test_the_menu_takes_settings_then_a_pattern_and_offers_to_continue(krgle):
    ran = krgle("--plain", lines=["limit 0", "limit 40", "white Ala", "spiral", "4", "g3f4"])
    assert "1 to 999" in ran.out
    assert "Unknown pattern" in ran.out
    assert "Ala - Black: cross" in ran.out
    krgle("--plain", lines=["continue", "c7d6"])
    assert saved_turns() == ["g3-f4 c7-d6"]


def test_the_menu_speaks_polish(krgle):
    ran = krgle(
        "--plain", "--lang", "pl", lines=["pomoc", "komputer ekspert", "bicia pojedyncze", "krzyz"]
    )
    assert "Nieznany" not in ran.out
    assert "bicie tylko jednej linii" in ran.out
    assert "Białe - Ekspert: krzyż" in ran.out


def test_polish_changes_the_words_but_not_the_record(krgle, home):
    ran = krgle("--lang", "pl", *PLAY, lines=["g3f4", "postep", "poddaj", "t"])
    assert "Białe wygrywają: Czarne poddają partię.\nWynik: 1-0" in ran.out
    assert "Czarne: 0 z 5" in ran.out
    (path,) = home.rglob("*.krgle")
    assert '[Pattern "cross"]' in path.read_text()
    assert '[Termination "resignation"]' in path.read_text()


def test_an_unwritable_folder_warns_once_and_quitting_asks(krgle, home):
    home.write_text("a file where the folder should be")
    ran = krgle(*PLAY, lines=["g3f4", "c7d6", "quit", "n", "f4e5"])
    assert ran.out.count("The game is not saved") == 1
    assert "White steps f4-e5." in ran.out
    assert ran.out.endswith("1. g3-f4 c7-d6\n2. f4-e5\n*\n")


@pytest.mark.parametrize(("answer", "games"), [("n", 1), ("y", 2)])
def test_a_rematch_asks_before_leaving_an_unsaved_game_and_prints_it(krgle, home, answer, games):
    home.write_text("a file where the folder should be")
    out = krgle(*PLAY, lines=["g3f4", "resign", "y", "rematch", answer]).out
    assert "Leave it anyway?" in out
    assert (out.count("1. g3-f4\n1-0"), out.count("Type a turn like")) == (1, games)


@pytest.mark.parametrize("fault", [KeyboardInterrupt, ZeroDivisionError])
def test_an_unsaved_game_is_printed_on_ctrl_c_or_a_crash(krgle, home, monkeypatch, capsys, fault):
    home.write_text("a file where the folder should be")
    monkeypatch.setattr("krgle.play.session.Session.undo", Mock(side_effect=fault))
    try:
        out = krgle(*PLAY, lines=["g3f4", "undo"]).out
    except ZeroDivisionError:
        out = capsys.readouterr().out
    assert out.endswith("1. g3-f4\n*\n")


def test_a_written_pass_after_a_forced_one_is_no_mistake(krgle):
    ran = krgle(*PLAY, "--position", WHITE_STUCK, lines=["pass", "a9-b8", "PASS", "b8-a7"])
    assert "may pass" not in ran.out
    assert saved_turns() == ["pass a9-b8 pass b8-a7 pass"]


def test_pipes_are_utf_8_whatever_the_code_page(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    command = [sys.executable, "-m", "krgle", "--plain", "--lang", "pl"]
    out = subprocess.check_output(command, input="białe Żółw\nkrzyż\n".encode())
    assert "Żółw - Czarne: krzyż" in out.decode()


def test_a_reader_that_has_gone_ends_the_game_without_a_word():
    command, pipe = [sys.executable, "-m", "krgle", *PLAY], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        ([], Rules("cross", "lenient", limit=30, ties="lead")),
        (["--limit", "none", "--blanks", "empty"], Rules("cross", ties="lead")),
        (["--ties", "draw"], Rules("cross", "lenient", limit=30)),
    ],
)
def test_quick_sets_three_rules_and_other_flags_override_them(krgle, flags, rules):
    krgle(*PLAY, *flags, "--quick", lines=["g3f4"])
    assert latest_unfinished()[0].record.game.rules == rules


def test_the_finish_the_lead_and_the_countdown_are_told(krgle):
    lines = ["finish", "y", "g3f4", "c7d6", "f4e5", "a7b6", "progress"]
    out = krgle(*PLAY, lines=lines).out
    for words in (
        "counted after move 10",
        "points: White 1, Black 0, so White is ahead",
    ):
        assert words in out
    assert "White to move (2 moves left)." in krgle(*PLAY, "--limit", "2").out


def test_the_coach_speaks_until_it_is_sent_away(krgle):
    start = ("--pattern", "diagonal", "--position", DIAGONAL_IN_ONE)
    assert (
        "you can win this turn" in krgle(*PLAY, *start, "--coach", "both", lines=["coach off"]).out
    )
    assert "this turn" not in krgle(*PLAY, *start).out


@pytest.mark.parametrize(("first", "is_lost"), [("board", True), ("pause", False), ("help", False)])
def test_the_clock_is_judged_when_a_line_arrives(krgle, wall_clock, monkeypatch, first, is_lost):
    lines = iter(["g3f4", first, "c7d6", "quit"])

    def ask(_question):
        line = next(lines)
        wall_clock.now += 61 * (line == "c7d6")
        return line

    monkeypatch.setattr("krgle.plain.game.ask", ask)
    assert ("Black ran out of time.\nResult: 1-0" in krgle(*PLAY, "--clock", "1+0").out) is is_lost


def test_the_list_of_steps_warns_of_those_that_lose_at_once(krgle):
    start = ("--pattern", "diagonal", "--position", NOW_OR_NEVER[:-1] + "b")
    out = krgle(*PLAY, *start, lines=["coach both", "steps"]).out
    assert "e7: Careful: d8, f8 would let White win at once." in out


def test_either_friend_can_resign(krgle):
    assert "White wins: Black resigned" in krgle(*PLAY, lines=["resign black", "y"]).out


def test_review_tells_the_turning_points(krgle):
    start = ("--pattern", "diagonal", "--position", NOW_OR_NEVER)
    out = krgle(*PLAY, *start, lines=["i4h5", "review"]).out
    assert "Move 1, White (??): i4-h5 missed a win in one." in out


def test_the_ladder_follows_a_game_against_the_computer_and_a_rematch_can_climb_it(krgle):
    store_results("black beginner 1-0", "black beginner 1-0")
    assert "Two wins running: try Casual." in krgle("--plain", lines=["ladder"]).out
    lines = ["g3-f4", "resign", "y", "rematch strong"]
    out = krgle(*PLAY, "--level", "beginner", lines=lines).out
    assert "Against Beginner: 2 won, 0 drawn, 1 lost." in out
    assert "Two wins running" not in out
    assert "Strong - Black" in out


def test_continue_reads_the_game_afresh(krgle, monkeypatch):
    krgle(*PLAY, lines=["g3f4"])

    def play_on_elsewhere(_question):
        play(latest_unfinished().session, "c7-d6")
        return "continue"

    monkeypatch.setattr("krgle.plain.menu.ask", play_on_elsewhere)
    krgle("--plain", lines=["f4e5"])
    assert saved_turns() == ["g3-f4 c7-d6 f4-e5"]


def test_undo_typed_after_the_flag_fell_does_not_withdraw_the_loss(krgle, wall_clock, monkeypatch):
    lines = iter(["g3f4", "undo", "quit"])

    def ask(_question):
        wall_clock.now += 61
        return next(lines)

    monkeypatch.setattr("krgle.plain.game.ask", ask)
    krgle(*PLAY, "--clock", "1+0")
    assert (saved_turns(), latest_unfinished()[0]) == (["g3-f4"], None)


def test_a_head_start_by_flag_or_on_the_menu_and_a_rematch_on_another_pattern(krgle):
    lines = ["c7d6", "g3f4", "resign", "y", "rematch ring"]
    out = krgle(*PLAY, "--head-start", "black:1", "--black", "Ola", lines=lines).out
    assert (out.count("Ola has 1 free step left"), "Ola - Black: ring" in out) == (2, True)
    assert (
        "Fory: Białe mają jeszcze 3"
        in krgle("--plain", "--lang", "pl", lines=["fory białe 3", ""]).out
    )


def test_the_menu_gives_the_computer_the_side_that_is_named(krgle):
    out = krgle("--plain", lines=["computer beginner white", "", "quit"]).out
    assert ("Beginner - Black" in out, "Beginner steps" in out) == (True, True)


def test_nameless_friends_hear_their_wins_by_the_sides_that_they_have(krgle):
    out = krgle("play", "--plain", lines=["resign", "y", "rematch", "resign", "y"]).out
    assert re.findall("Wins.*", out) == ["Wins: White 1, Black 1."]


def test_on_the_menu_the_computer_has_only_a_head_start_that_it_is_given(krgle):
    lines = ["black Ola", "head-start black 2", "computer casual", "head-start black 3"]
    asked = re.findall("Enter for: diagonal, Classic(.*)", krgle("--plain", lines=lines).out)
    assert asked[2:] == [
        ", head start: Ola, 2 steps.",
        ", computer, Casual.",
        ", head start: Casual, 3 steps, computer, Casual.",
    ]
    assert "head start: Ola, 2 steps" in krgle("--plain").out


@pytest.mark.parametrize(("line", "is_called"), [("y", True), ("g7-f6", False)])
def test_the_finish_is_offered_and_a_piped_turn_declines_it(krgle, line, is_called):
    out = krgle("play", "--plain", lines=[*AIMLESS.split(), line]).out
    assert out.count("Type y to agree") == 1
    assert ("finish is called" in out, "steps g7-f6" in out) == (is_called, not is_called)


def test_after_the_offer_y_still_calls_the_finish_but_asks_first(krgle):
    out = krgle("play", "--plain", lines=[*AIMLESS.split(), "g7-f6", "y", "n", "y", "y"]).out
    assert (out.count("Play ten more moves, then"), out.count("finish is called")) == (2, 1)
    assert out.endswith("krgle resume\n")


@pytest.mark.parametrize("again", [["rematch", "rematch ring"], ["rematch ring", "rematch"]])
def test_the_sides_are_swapped_once_however_often_a_rematch_is_asked_for(krgle, again):
    krgle(*PLAY, "--white", "Ala", lines=["resign", "y", *again, "rematch quick", "g3f4"])
    record = latest_unfinished().session.record
    assert (record.black, record.game.rules) == ("Ala", Kind.QUICK.rules("ring"))
