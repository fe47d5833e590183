"""Makes a Textual app answer signals as other terminal programs do."""

import asyncio
import codecs
import os
import signal
import sys
from contextlib import ExitStack
from functools import partial
from typing import Any, cast

from rich.console import Console
from textual.app import App
from textual.constants import COLOR_SYSTEM

from krgle.tui.drawing.look import Colours

if sys.platform == "win32":
    from textual.drivers import win32
else:
    import termios

    from textual.drivers import linux_driver

SIGNAL_EXIT_BASE = 128
_STDOUT, _STDERR = 1, 2


def read_keys_as(encoding: str) -> None:
    """Textual decodes strict UTF-8, so that one stray byte would end the game."""
    if sys.platform != "win32":
        decoder = partial(codecs.getincrementaldecoder(encoding), errors="replace")
        vars(linux_driver)["getincrementaldecoder"] = lambda _utf_8: decoder


def terminal_colours() -> Colours:
    # Textual drops colour even when the variable is empty, so the board must be ready for that.
    if "NO_COLOR" in os.environ:
        return Colours.NONE
    with ExitStack() as stack:
        if sys.platform == "win32" and os.isatty(_STDOUT):
            # The classic console owns up to its colours only in virtual-terminal mode.
            stack.callback(win32.enable_application_mode())
        system = Console(force_terminal=True, color_system=cast(Any, COLOR_SYSTEM)).color_system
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
    # Once the terminal is handed back, a further Ctrl+Z is a real signal. Textual's handler would
    # answer it by suspending again from the middle of this, and wait for itself.
    on_stop = signal.signal(signal.SIGTSTP, signal.SIG_IGN)
    on_continue = signal.signal(signal.SIGCONT, signal.SIG_DFL)
    with app.suspend():
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        # After `bg` this stops the job until `fg`: Textual cannot resume in the background.
        termios.tcdrain(_STDERR)
        signal.signal(signal.SIGTSTP, signal.SIG_IGN)
    signal.signal(signal.SIGCONT, on_continue)
    signal.signal(signal.SIGTSTP, on_stop)
