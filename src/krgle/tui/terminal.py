"""Where Textual meets the terminal: colours, glyphs, the bytes of keys, and signals."""

import asyncio
import codecs
import os
import re
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from typing import Any, cast

from rich.console import Console
from rich.segment import Segment
from textual.app import App
from textual.color import Color
from textual.constants import COLOR_SYSTEM
from textual.events import Key
from textual.filter import LineFilter
from textual.message import Message

from krgle.tui.drawing.look import Colours

if sys.platform == "win32":
    from textual.drivers import win32 as driver
else:
    import termios

    from textual.drivers import linux_driver as driver

SIGNAL_EXIT_BASE = 128
_STDOUT, _STDERR = 1, 2
_ESCAPE = "\x1b"
_LONE_ESCAPE = re.compile(r"\x1b(?![\[O].)")
_SEQUENCE_SECONDS = 0.05
_IN_ASCII = str.maketrans(
    dict.fromkeys("─━╸╺╴╶▔", "-")
    | dict.fromkeys("│┃▏▕▎▊", "|")
    | dict.fromkeys("╭╮╰╯┌┐└┘", "+")
    | dict.fromkeys("▁▂▃▄▅▆▇█", " ")
    | dict(zip("▲┏┗┓┛░×●•○►←→↑↓…·✓", "^[[]]:xO*o><>^v~.v", strict=True))
)


def terminal_colours() -> Colours:
    # Textual drops colour even when the variable is empty, so the board must be ready for that.
    if "NO_COLOR" in os.environ:
        return Colours.NONE
    with ExitStack() as stack:
        if sys.platform == "win32" and os.isatty(_STDOUT):
            # The classic console owns up to its colours only in virtual-terminal mode.
            stack.callback(driver.enable_application_mode())
        system = Console(force_terminal=True, color_system=cast(Any, COLOR_SYSTEM)).color_system
    return {"truecolor": Colours.TRUE, "256": Colours.PALETTE}.get(system or "", Colours.SIXTEEN)


def has_glyphs(encoding: str) -> bool:
    """The Linux console speaks UTF-8, but its fonts have room for few of the glyphs."""
    is_unicode = codecs.lookup(encoding).name.startswith("utf")
    return is_unicode and not os.environ.get("TERM", "").startswith("linux")


class AsciiOnly(LineFilter):
    """Covers the glyphs of stock widgets too. Letters are left alone: they may be a name's."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(_IN_ASCII), style) for text, style, _ in segments]


def mend_key_reading(encoding: str) -> None:
    """Textual's drivers take no options, so the two names that they look up are replaced."""
    names = vars(driver)
    stock_parser: Any = names["XTermParser"]
    # As it is, the decoder is strict UTF-8, and one stray byte ends the app.
    decoder = partial(codecs.getincrementaldecoder(encoding), errors="replace")
    names["getincrementaldecoder"] = lambda _utf_8: decoder

    class Parser(stock_parser):  # type: ignore[misc]
        """As it is, Esc and a key soon after are read as Alt with that key, which we never use."""

        held_since: float | None = None

        def feed(self, data: str) -> Iterator[Message]:
            if not data:
                yield from super().feed(data)
            if self.held_since is not None:
                data = _ESCAPE + data
            # One at the very end may begin a sequence whose rest is still on its way.
            self.held_since = time.monotonic() if data.endswith(_ESCAPE) else None
            for index, part in enumerate(_LONE_ESCAPE.split(data.removesuffix(_ESCAPE))):
                if index:
                    yield Key("escape", _ESCAPE)
                if part:
                    yield from super().feed(part)

        def tick(self) -> Iterator[Message]:
            if self.held_since and time.monotonic() - self.held_since > _SEQUENCE_SECONDS:
                self.held_since = None
                yield Key("escape", _ESCAPE)
            yield from super().tick()

    names["XTermParser"] = Parser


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
