"""Asking and telling, a line at a time."""

import sys
from collections.abc import Iterable
from typing import TypeVar

from krgle.rules import InputError
from krgle.rules.text import excerpt, printable, unaccented
from krgle.text.language import N_, _
from krgle.text.prompts import yes_and_no_keys

Word = TypeVar("Word", bound=str)

LONGEST_NAME = 40
_LONGEST_LINE = 10_000
# Words for whom the coach warns, which no screen shows under these names.
WORDS = (N_("teach"), N_("both"), N_("off"))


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
    return is_yes(ask(f"{question} ({yes}/{no})"))


def is_yes(line: str) -> bool:
    return line.lower() in (yes_and_no_keys()[0], _("Yes").lower(), "y", "yes")


def is_word(typed: str, english: str) -> bool:
    """Returns whether that word was typed. English always works, so that scripts do."""
    return unaccented(typed) in (english, unaccented(_(english)))


def one_of(words: Iterable[Word], typed: str) -> Word:
    for word in words:
        if is_word(typed, word):
            return word
    raise InputError(
        '"{word}" is not one of {choices}',
        word=excerpt(typed),
        choices=", ".join(map(_, words)),
    )
