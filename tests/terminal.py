"""A real program on a real pseudo-terminal, read through a terminal emulator."""

import os
import re
import sys
import termios
import time
from pathlib import Path

import pexpect
import pyte

KRGLE = [sys.executable, "-m", "krgle"]
_PATIENCE_SECONDS = 30
# Keyboard-protocol requests, which pyte would print as text.
_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>=][0-9;]*u")


class Terminal:
    def __init__(self, command, columns=80, rows=24, env=None):
        self.process = pexpect.spawn(command[0], command[1:], dimensions=(rows, columns), env=env)
        self.process.delaybeforesend = None
        self.screen = pyte.Screen(columns, rows)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)

    def __enter__(self):
        return self

    def __exit__(self, *_exception):
        self.process.close(force=True)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def is_sane(self):
        """Line editing and echo are on, and the alternate screen is left."""
        flags = termios.tcgetattr(self.process.child_fd)[3]
        cooked = flags & termios.ICANON and flags & termios.ECHO
        return bool(cooked) and self.raw.rfind(b"\x1b[?1049l") > self.raw.rfind(b"\x1b[?1049h")

    def send(self, keys):
        self.process.send(keys)

    def hang_up(self):
        """Close the terminal's own end, as closing its window does."""
        with Path(os.devnull).open() as nothing:
            os.dup2(nothing.fileno(), self.process.child_fd)

    def read(self, seconds=0.05):
        """Whether there was any output."""
        try:
            data = self.process.read_nonblocking(1 << 16, seconds)
        except pexpect.TIMEOUT:
            return False
        self.raw += data
        self._stream.feed(_UNKNOWN_TO_PYTE.sub(b"", data))
        return True

    def wait_for(self, text):
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while text not in self.text:
            assert time.monotonic() < deadline, f"{text!r} never appeared on:\n{self.text}"
            self.read()

    def wait_for_exit(self):
        self.process.expect(pexpect.EOF, timeout=_PATIENCE_SECONDS)
        self.raw += self.process.before
        self.process.wait()
        return self.process.exitstatus
