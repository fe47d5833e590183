"""Where Textual meets the terminal: colours, glyphs and signals."""

import asyncio
import codecs
import os
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, cast

from rich.console import Console
from rich.segment import Segment
from textual.app import App
from textual.color import Color
from textual.constants import COLOR_SYSTEM
from textual.filter import LineFilter

from krgle.tui.drawing.look import Colours

if sys.platform == "win32":
    from textual.drivers import win32 as driver
else:
    import termios

SIGNAL_EXIT_BASE = 128
_STDOUT, _STDERR = 1, 2
_IN_ASCII = str.maketrans(
    dict.fromkeys("─━╸╺╴╶▔", "-")
    | dict.fromkeys("│┃▏▕▎▊", "|")
    | dict.fromkeys("╭╮╰╯┌┐└┘", "+")
    | dict.fromkeys("▁▂▃▄▅▆▇█", " ")
    | dict(zip("▓▒↗↙↖↘◄", "#=//\\\\<", strict=True))
    | dict(zip("▲┏┗┓┛░×●•○►←→↑↓…·✓★", "^[[]]:xO*o><>^v~.v*", strict=True))
)


def terminal_colours() -> Colours:
    if "NO_COLOR" in os.environ:
        return Colours.NONE
    with ExitStack() as stack:
        if sys.platform == "win32" and os.isatty(_STDOUT):
            # The classic console owns up to its colours only in virtual-terminal mode.
            stack.callback(driver.enable_application_mode())
        system = Console(force_terminal=True, color_system=cast(Any, COLOR_SYSTEM)).color_system
    return {"truecolor": Colours.TRUE, "256": Colours.PALETTE}.get(system or "", Colours.SIXTEEN)


def has_glyphs(encoding: str) -> bool:
    """Returns whether block glyphs will show. The Linux console's fonts have few of them."""
    is_unicode = codecs.lookup(encoding).name.startswith("utf")
    return is_unicode and not os.environ.get("TERM", "").startswith("linux")


class AsciiOnly(LineFilter):
    """Covers the glyphs of stock widgets too. Letters are left alone: they may be a name's."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(_IN_ASCII), style) for text, style, _ in segments]


def exit_on_signals(app: App[None], save: Callable[[], None]) -> None:
    """Makes signals close the app, where they would leave the terminal raw."""
    if sys.platform == "win32" or app.is_headless or app.is_web:
        return
    loop = asyncio.get_running_loop()

    def leave(number: int) -> None:
        app.exit(return_code=SIGNAL_EXIT_BASE + number)

    def hang_up(number: int, _frame: object) -> None:
        # With the terminal gone, Textual would wait for ever to write to it.
        if not os.isatty(_STDERR):
            save()
            os._exit(SIGNAL_EXIT_BASE + number)
        loop.call_soon_threadsafe(leave, number)

    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, leave, number)
    signal.signal(signal.SIGHUP, hang_up)


def suspend_job(app: App[None]) -> None:
    """Stops the whole process group, as the terminal itself would on Ctrl+Z.

    Textual stops only this process, which leaves the shell waiting for a parent such as `uv run`.
    """
    if sys.platform == "win32":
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
