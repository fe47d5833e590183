import os
import shlex
import signal
import subprocess
import sys
import time

import pytest

from krgle.records.saved import load_saved
from tests.games import WHOLE_GAME
from tests.saves import saved_names, saved_turns
from tests.terminal import KRGLE, Terminal

DOWN, RIGHT = "\x1b[B", "\x1b[C"


def test_a_whole_game_from_the_menu():
    with Terminal(KRGLE) as terminal:
        terminal.wait_for("diagonal")
        terminal.send("o" + DOWN + RIGHT)
        terminal.wait_for("(•) do not block")
        terminal.send("\r\r" + WHOLE_GAME.replace("\n", "").replace(" ", ""))
        terminal.wait_for("White wins: diagonal completed")
        terminal.send("q")
        assert (terminal.wait_for_exit(), terminal.is_sane) == (0, True)
    assert saved_turns() == [" ".join(WHOLE_GAME.split())]


@pytest.mark.parametrize(
    ("stop", "status"),
    [
        (lambda terminal: terminal.send("\x03"), 130),
        (lambda terminal: terminal.process.kill(signal.SIGTERM), 143),
    ],
    ids=["Ctrl+C", "SIGTERM"],
)
def test_stopping_in_mid_search_leaves_the_terminal_sane(stop, status):
    with Terminal([*KRGLE, "play", "--computer", "white", "--level", "expert"]) as terminal:
        terminal.wait_for("Diagonal")
        stop(terminal)
        assert (terminal.wait_for_exit(), terminal.is_sane) == (status, True)


def test_closing_the_terminal_ends_the_program():
    with Terminal(KRGLE) as terminal:
        terminal.wait_for("diagonal")
        terminal.hang_up()
        assert terminal.process.wait() == 129


def test_a_killed_game_resumes():
    with Terminal([*KRGLE, "play"]) as terminal:
        terminal.wait_for("White to move")
        terminal.send("g3f4c7d6f4")
        terminal.wait_for("White steps from f4")
        terminal.process.kill(signal.SIGKILL)
    with Terminal([*KRGLE, "resume"]) as terminal:
        terminal.wait_for("Black steps c7-d6.")
        terminal.send("u")
        terminal.wait_for("White steps g3-f4.")
    assert saved_turns() == ["g3-f4"]


def test_ctrl_z_returns_to_the_shell_even_under_a_wrapper_and_fg_redraws():
    wrapped = shlex.join(["sh", "-c", shlex.join([*KRGLE, "play"]) + "; true"])
    with Terminal(["bash", "--norc", "-i"], env=os.environ | {"PS1": "ready$ "}) as terminal:
        terminal.send(wrapped + "\r")
        terminal.wait_for("White to move")
        terminal.send("\x1a")
        terminal.wait_for("Stopped")
        assert terminal.raw.count(b"\x1b[?1049l") == 1
        terminal.screen.reset()
        terminal.send("fg\r")
        terminal.wait_for("White to move")
        terminal.send("g3f4")
        terminal.wait_for("Black to move")
        terminal.send("q")
        terminal.wait_for("The game is saved")


def test_a_burst_of_ctrl_z_suspends_once_and_bg_waits_for_fg():
    with Terminal(["bash", "--norc", "-i"], env=os.environ | {"PS1": "ready$ "}) as terminal:
        terminal.send(shlex.join([*KRGLE, "play"]) + "\r")
        terminal.wait_for("White to move")
        for _ in range(20):
            terminal.send("\x1a")
            terminal.read(0.005)
        terminal.wait_for("Stopped")
        terminal.send("bg\rwait; echo $((6 * 7))th\r")
        terminal.wait_for("42th")
        terminal.screen.reset()
        terminal.send("fg\r")
        terminal.wait_for("White to move")
        terminal.send("g3f4")
        terminal.wait_for("Black to move")


def test_a_byte_that_is_not_utf_8_costs_no_other_key():
    with Terminal([*KRGLE, "play"]) as terminal:
        terminal.wait_for("White to move")
        terminal.send(b"g3\xb3\xeaf4")
        terminal.wait_for("Black to move")
        assert b"\x1b[>0u" in terminal.raw, "under its own protocol, kitty loses Ł and Ctrl+C"


@pytest.mark.parametrize("setting", [{"TERM": "linux"}, {"PYTHONIOENCODING": "iso8859-2"}])
def test_a_terminal_without_the_glyphs_gets_ascii(setting):
    with Terminal([*KRGLE, "play"], env=os.environ | setting) as terminal:
        terminal.wait_for("White to move")
        assert terminal.raw.isascii()
        assert terminal.text.count("?") < 3


CRASHES = {
    "in a key's action": "import krgle.play.session as s; s.Session.undo = None",
    "in the input thread": (
        "import textual.driver as d; pass_on = d.Driver.process_message;"
        "d.Driver.process_message = lambda *a: 1 / 0 if getattr(a[1], 'key', 0) == 'u' "
        "else pass_on(*a)"
    ),
}


@pytest.mark.parametrize(
    ("fault", "keys", "status"),
    [("pass", "\x03\x03", 130), *((fault, "u", 1) for fault in CRASHES.values())],
    ids=["Ctrl+C", *CRASHES],
)
def test_an_unsaved_game_is_printed_however_the_program_ends(home, fault, keys, status):
    home.write_text("a file where the folder should be")
    code = f"{fault}; import krgle.cli; raise SystemExit(krgle.cli.main(['play']))"
    with Terminal([sys.executable, "-c", code]) as terminal:
        terminal.wait_for("White to move")
        terminal.send("g3f4")
        terminal.wait_for("not saved")
        terminal.send(keys)
        assert terminal.wait_for_exit() == status
        assert terminal.raw.endswith(b"1. g3-f4\r\n*\r\n")


@pytest.mark.parametrize(
    ("redirection", "cause"),
    [(">&-", "output failed"), (">/dev/full", "disk is full"), ("</dev/zero", "too long")],
)
def test_a_stream_that_cannot_be_used_gets_one_line(redirection, cause):
    command = f"{shlex.join(KRGLE)} play --plain </dev/null >/dev/null {redirection}"
    with Terminal(["sh", "-c", command]) as terminal:
        assert terminal.wait_for_exit() == 1
        (line,) = terminal.raw.decode().splitlines()
        assert cause in line


def test_export_onto_a_loop_of_links_is_explained(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    with Terminal([*KRGLE, "play"]) as terminal:
        terminal.wait_for("White to move")
        terminal.send("s1")
        terminal.wait_for("which file")
        terminal.send("~/loop\r")
        terminal.wait_for("circle")


@pytest.mark.parametrize("pause", [0, 0.02])
def test_a_key_straight_after_esc_is_not_lost(pause):
    with Terminal([*KRGLE, "play"]) as terminal:
        terminal.wait_for("White to move")
        terminal.send("g3f4a7")
        terminal.wait_for("Black steps from a7")
        terminal.send("\x1b")
        time.sleep(pause)
        terminal.send("b7c6")
        terminal.wait_for("Black steps b7-c6")
        terminal.send("f4\x1b")
        terminal.wait_for("White to move")


def test_help_does_not_touch_the_terminal():
    with Terminal([*KRGLE, "--plain", "--help"]) as terminal:
        assert terminal.wait_for_exit() == 0
        assert b"\x1b" not in terminal.raw


def test_alt_edits_words_and_is_no_command_and_a_closed_terminal_keeps_the_comment():
    with Terminal([*KRGLE, "play"]) as terminal:
        terminal.wait_for("White to move")
        terminal.send("g3f4\x1bq\x1bu\x1b[2;5~c7d6[;one two\x1b\x7fthree\x1bbX\x1bf\x1b[?1c\x1bqY.")
        terminal.wait_for("one XthreeY.")
        terminal.hang_up()
        terminal.process.wait()
    record = load_saved(saved_names()[0]).record
    assert (record.game.turn_count, record.notes[1].comment) == (2, "one XthreeY.")


def test_an_empty_no_color_means_colour():
    with Terminal(KRGLE, env=os.environ | {"NO_COLOR": ""}) as terminal:
        terminal.wait_for("diagonal")
        assert b"48;2;" in terminal.raw


def test_it_runs_on_the_driver_of_textual_serve_and_ignores_ctrl_z_there():
    env = os.environ | {"TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver"}
    keys = b"\x1ag3f4q"
    packet = b"D" + len(keys).to_bytes(4) + keys
    subprocess.run(
        [*KRGLE, "play"], input=packet, env=env, capture_output=True, timeout=30, check=True
    )
    assert saved_turns() == ["g3-f4"]


def test_the_window_outranks_an_exported_size():
    with Terminal([*KRGLE, "play"], env=os.environ | {"COLUMNS": "200", "LINES": "60"}) as terminal:
        for words in ("q quit", "White to move"):
            terminal.wait_for(words)
        assert terminal.text.splitlines()[0].startswith("9")


def test_ctrl_c_ends_a_paste_that_never_does():
    with Terminal([*KRGLE, "play"]) as terminal:
        terminal.wait_for("to move")
        terminal.send("\x1b[200~g3-f4\x03")
        assert (terminal.wait_for_exit(), terminal.is_sane) == (130, True)
