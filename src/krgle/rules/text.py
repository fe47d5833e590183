"""Text as people type it, made safe to show and simple to compare."""

import re
from collections.abc import Iterable
from itertools import takewhile
from operator import eq
from unicodedata import combining, normalize

from krgle.rules.errors import check_type

# Control characters, lone surrogates, and the overrides that reverse the rest of a line.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_BREAKS = re.compile(r"[\t\n\r\u2028\u2029]")
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f", " ")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")
    | {"×": "x", "…": "...", "½": "1/2"}
)
_LONGEST_EXCERPT = 40


def printable(text: str) -> str:
    """Returns `text` as one line, without anything that a terminal would obey."""
    return _UNPRINTABLE.sub("", _BREAKS.sub(" ", text))


def printable_lines(text: str) -> str:
    """Returns the text as `printable` would, but with each line ending kept, as a newline."""
    lines = re.split(r"\r\r?\n|[\n\r\v\f\x85\u2028\u2029]", text)
    return "\n".join(map(printable, lines))


def excerpt(text: str) -> str:
    """Returns as much of someone's input as an error message should quote."""
    shown = _UNPRINTABLE.sub("?", _BREAKS.sub(" ", text[:_LONGEST_EXCERPT]))
    return shown + "..." if len(text) > _LONGEST_EXCERPT else shown


def as_notation(text: str) -> str:
    """Returns the text in lower case, with plain dashes, dots and spaces."""
    check_type("text", text, str)
    return text.translate(_LOOK_ALIKES).lower().strip()


def unaccented(text: str) -> str:
    """Returns `text` as notation without accents, as typed without a Polish keyboard.

    >>> unaccented("Żółw")
    'zolw'
    """
    letters = normalize("NFD", as_notation(text).replace("ł", "l"))
    return "".join(letter for letter in letters if not combining(letter))


def caseless(text: str) -> str:
    """Returns a form that is the same for any case, and any way of composing the accents."""
    return normalize("NFC", normalize("NFD", text).casefold())


def shared_length(first: Iterable[object], second: Iterable[object]) -> int:
    """Returns for how many letters, or other items, the two begin alike."""
    return sum(takewhile(bool, map(eq, first, second)))
