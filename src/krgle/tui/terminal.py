"""Makes a Textual app answer signals as other terminal programs do."""

import asyncio
import os
import signal
import sys

from rich.console import Console
from textual.app import App

from krgle.tui.drawing.look import Colours

SIGNAL_EXIT_BASE = 128
_STDERR = 2


def terminal_colours() -> Colours:
    # Textual drops colour even when the variable is empty, so the board must be ready for that.
    if "NO_COLOR" in os.environ:
        return Colours.NONE
    system = Console(force_terminal=True).color_system
    return Colours.MANY if system in ("256", "truecolor") else Colours.SIXTEEN


def exit_on_signals(app: App[None]) -> None:
    """Left to themselves, these would end the process with the terminal still raw."""
    if sys.platform == "win32" or app.is_headless:
        return
    loop = asyncio.get_running_loop()

    def leave(number: int) -> None:
        app.exit(return_code=SIGNAL_EXIT_BASE + number)

    def hang_up(number: int, _frame: object) -> None:
        # With the terminal gone, Textual would wait for ever to write to it. The game is saved.
        if not os.isatty(_STDERR):
            os._exit(SIGNAL_EXIT_BASE + number)
        loop.call_soon_threadsafe(leave, number)

    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, leave, number)
    signal.signal(signal.SIGHUP, hang_up)


def suspend_job(app: App[None]) -> None:
    """Stop the whole process group, as the terminal itself would on Ctrl+Z.

    Textual stops only this process, which leaves the shell waiting for a parent such as `uv run`.
    """
    if sys.platform == "win32" or app.is_headless:
        return
    with app.suspend():
        textual_handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, textual_handler)
