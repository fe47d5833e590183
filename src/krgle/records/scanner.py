"""Cuts a record's text into tags, move numbers, turns and results, each with its line."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from krgle.records.record import RecordError
from krgle.records.tags import KNOWN_TAGS
from krgle.rules.errors import N_
from krgle.rules.text import as_notation, excerpt, printable


class Kind(Enum):
    TAG = auto()
    NUMBER = auto()
    TURN = auto()
    RESULT = auto()
    COMMENT = auto()


class Token(NamedTuple):
    kind: Kind
    line: int
    text: str
    name: str = ""


_QUOTE = "[\"“”„‟«»″'‘’]"
_KNOWN = "|".join(KNOWN_TAGS)
_TAG_START = rf"\[ *(?:\w+[ :=]*{_QUOTE}|(?:{_KNOWN})[ :=])"
_FIRST_TAG = re.compile(rf"\{{[^{{}}]*\}}|^ *;.*|(?P<tag>{_TAG_START})", re.I | re.M)
# The first form is the one written here. The others are for retyped and re-quoted tags.
_TAG = re.compile(
    r"\[ *(?P<name>\w+)\b[ :=]*(?![ :=])(?:"
    r'"(?P<exact>(?:[^"\\\n]|\\.)*)" *'
    rf"|{_QUOTE}(?P<requoted>(?:(?!{_TAG_START}).)*?){_QUOTE} *"
    r'|(?P<bare>[^"“”„\[\]\n]*)'
    r")\]"
)
_COMMENT = re.compile(r"\{[^{}]*\}|;.*")
_MOVE_TEXT = re.compile(r"[^\[{;\n]+")

_DASH = r" *-+ *"
_SQUARE = r"[a-wyz]\d{1,2}"
# In "@a1, b8-c7" the comma ends the turn: b8 begins a step, so it is not a placement.
_LIST = rf"{_SQUARE}(?:{_SQUARE}|[ ,]+{_SQUARE}(?!{_DASH}[a-z]|{_SQUARE}|\d))*"
_WORD = re.compile(
    rf"(?P<RESULT>1{_DASH}0|0{_DASH}1|1:0|0:1|1/2(?:{_DASH}|:)1/2|\*)(?![\w/-])"
    rf"|(?P<TURN>{_SQUARE}(?:{_DASH})?{_SQUARE}(?: *x *{_LIST})?(?: *@ *{_LIST})?|pass)"
    r"[!?]{0,2}(?![^ ,.|])"
    r"|(?P<NUMBER>\d{1,7})(?: *[.):]|(?![^ ,|]))"
    # Separators, table rules, and the quoting and code fences of chats.
    r"|[ ,.|]+|^>[> ]*|^```\w*$|```$"
    r"|(?P<unknown>[^ ]+)"
)
_OPENING_MOVE = re.compile(rf"^ *1\. *{_SQUARE}-?{_SQUARE}", re.I | re.M)


def scan(text: str) -> Iterator[Token]:
    text = re.sub(r"[\t\u00a0]", " ", re.sub(r"\r\r?\n|[\r\v\u2028\u2029]", "\n", text))
    offset = _first_tag(text)
    if text[:offset].strip():
        yield Token(Kind.COMMENT, 1, text[:offset])
    line = 1 + text.count("\n", 0, offset)
    while offset < len(text):
        if text[offset] == "\n":
            line, offset = line + 1, offset + 1
            continue
        if match := _MOVE_TEXT.match(text, offset):
            yield from _words(match[0], line)
        elif match := _TAG.match(text, offset):
            value = match["exact"] or match["requoted"] or (match["bare"] or "").strip()
            value = re.sub(r'\\(["\\])', r"\1", value)
            yield Token(Kind.TAG, line, printable(value), match["name"])
        elif match := _COMMENT.match(text, offset):
            yield Token(Kind.COMMENT, line, match[0])
            line += match[0].count("\n")
        elif text[offset] == "{":
            raise RecordError(N_("the comment is never closed: a }} is missing"), line)
        else:
            raise RecordError(N_('this tag cannot be read: write it like [White "Ala"]'), line)
        offset = match.end()


def has_moves(text: str) -> bool:
    return _OPENING_MOVE.search(text) is not None


def _first_tag(text: str) -> int:
    """Where the record begins; anything above it is a title."""
    tags = (match.start() for match in _FIRST_TAG.finditer(text) if match["tag"])
    return next(tags, len(text))


def _words(text: str, line: int) -> Iterator[Token]:
    for match in _WORD.finditer(" ".join(as_notation(text).split())):
        if match["unknown"]:
            raise RecordError(
                N_('"{word}" is not a turn, a move number or a result'),
                line,
                word=excerpt(match[0]),
            )
        if match.lastgroup:
            yield Token(Kind[match.lastgroup], line, match[match.lastgroup])
