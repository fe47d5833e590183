"""Asking and telling, a line at a time."""

import sys

from krgle.play.language import _
from krgle.play.wording.prompts import yes_and_no_keys
from krgle.rules.text import printable, unaccented

_LONGEST_LINE = 10_000


class EndlessLineError(Exception):
    """The input is not lines of text, so there is no use in reading on."""


def say(*lines: str) -> None:
    for line in filter(None, lines):
        print(line, flush=True)


def ask(question: str) -> str:
    """Raises `EOFError` at the end of input."""
    say(question)
    if sys.stdin.isatty() and sys.stdout.isatty():
        print("> ", end="", flush=True)
    line = sys.stdin.readline(_LONGEST_LINE)
    if not line:
        raise EOFError
    if len(line) == _LONGEST_LINE:
        raise EndlessLineError
    return printable(line.removeprefix("\ufeff")).strip()


def confirmed(question: str) -> bool:
    yes, no = yes_and_no_keys()
    return ask(f"{question} ({yes}/{no})").lower() in (yes, _("Yes").lower(), "y", "yes")


def is_word(typed: str, english: str) -> bool:
    """English always works, so that a script does not depend on the language."""
    return unaccented(typed) in (english, unaccented(_(english)))
