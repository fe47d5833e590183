"""Times a program on a real pseudo-terminal, from outside."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

import pexpect

KRGLE = [sys.executable, "-m", "krgle"]
ONE_LABEL = [sys.executable, str(Path(__file__).with_name("one_label.py"))]
_QUIET_SECONDS = 0.08


class Program:
    def __init__(self, command: list[str], home: Path, first_words: str) -> None:
        env = os.environ | {
            "KRGLE_HOME": str(home),
            "LANGUAGE": "en",
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
        }
        started = perf_counter()
        self.process = pexpect.spawn(command[0], command[1:], env=env, dimensions=(24, 80))
        self.process.delaybeforesend = self.process.delayafterread = None
        self.process.expect_exact(first_words)
        self.launch_seconds = perf_counter() - started

    def settle(self) -> None:
        while self._read(0.4):
            pass

    def repaint_seconds(self, key: str) -> float:
        """From the key to the last byte drawn in answer."""
        started = perf_counter()
        self.process.send(key)
        if not self._read(10):
            raise TimeoutError(f"{key!r} drew nothing")
        drawn = perf_counter()
        while self._read(_QUIET_SECONDS):
            drawn = perf_counter()
        return drawn - started

    def seconds_until(self, key: str, words: str) -> float:
        started = perf_counter()
        self.process.send(key)
        self.process.expect_exact(words.encode())
        return perf_counter() - started

    def seconds_to_exit(self, key: str) -> float:
        started = perf_counter()
        self.process.send(key)
        self.process.expect(pexpect.EOF)
        return perf_counter() - started

    def _read(self, seconds: float) -> bool:
        try:
            return bool(self.process.read_nonblocking(1 << 16, seconds))
        except pexpect.TIMEOUT:
            return False


@contextmanager
def launched(command: list[str], home: Path, first_words: str) -> Iterator[Program]:
    program = Program(command, home, first_words)
    try:
        yield program
    finally:
        program.process.close(force=True)
