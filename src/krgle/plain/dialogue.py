"""Asking and telling, a line at a time."""

import sys
from unicodedata import combining, normalize

from krgle.play.language import _
from krgle.play.wording.prompts import yes_and_no_keys
from krgle.rules.text import printable


def say(*lines: str) -> None:
    for line in filter(None, lines):
        print(line, flush=True)


def ask(question: str) -> str:
    """Raises `EOFError` at the end of input."""
    say(question)
    line = input("> " if sys.stdin.isatty() and sys.stdout.isatty() else "")
    return printable(line.removeprefix("\ufeff")).strip()


def confirmed(question: str) -> bool:
    yes, no = yes_and_no_keys()
    return ask(f"{question} ({yes}/{no})").lower() in (yes, _("Yes").lower(), "y", "yes")


def is_word(typed: str, english: str) -> bool:
    """English always works, so that a script does not depend on the language."""
    return _unaccented(typed.strip().lower()) in (english, _unaccented(_(english)))


def _unaccented(word: str) -> str:
    return "".join(
        letter for letter in normalize("NFD", word.replace("ł", "l")) if not combining(letter)
    )
