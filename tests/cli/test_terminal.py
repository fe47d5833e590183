import os
import shlex
import signal

import pytest

from tests.games import WHOLE_GAME
from tests.saves import saved_turns
from tests.terminal import KRGLE, Terminal

DOWN, RIGHT = "\x1b[B", "\x1b[C"


def test_a_whole_game_from_the_menu():
    with Terminal(KRGLE) as terminal:
        terminal.wait_for("diagonal")
        terminal.send(DOWN * 3 + RIGHT)
        terminal.wait_for("(*) lenient")
        terminal.send("\r" + WHOLE_GAME.replace("\n", "").replace(" ", ""))
        terminal.wait_for("White wins: diagonal completed, 1-0")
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


def test_help_does_not_touch_the_terminal():
    with Terminal([*KRGLE, "--help"], env=os.environ | {"NO_COLOR": "1"}) as terminal:
        assert terminal.wait_for_exit() == 0
        assert b"\x1b" not in terminal.raw
