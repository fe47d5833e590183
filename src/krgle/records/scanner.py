"""Cuts a record's text into tags, move numbers, turns and results, each with its line."""

import re
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from krgle.records.record import RecordError
from krgle.records.tags import KNOWN_TAGS
from krgle.rules.text import as_notation, excerpt, printable_lines
from krgle.rules.turn import SQUARE_SYNTAX as _SQUARE


class TokenKind(Enum):
    TAG = auto()
    NUMBER = auto()
    TURN = auto()
    RESULT = auto()
    MARK = auto()
    COMMENT = auto()
    TITLE = auto()
    DECLARED = auto()
    """A call of the finish or an ending, as written among what was undone."""


class Token(NamedTuple):
    kind: TokenKind
    line: int
    text: str
    name: str = ""
    """A tag's name, or the sign that opens a comment: a table's heading counts as one."""


_QUOTE = "[\"“”„‟«»″'‘’]"
_KNOWN = "|".join(KNOWN_TAGS)
# An apostrophe straight after a word, as in a title like [Ala's game], opens no value.
_TAG_NAME = r"[^\W\d][\w-]*(?: \w+)*(?:[\s:=]+|(?=\"))"
_TAG_START = rf"\[\s*{_TAG_NAME}{_QUOTE}"
_FIRST_TAG = re.compile(
    # A stray brace in a title does not reach over the tags that this program writes first.
    rf'\{{(?:(?!\n\[Format ")[^{{}}])*\}}|^[ \t]*;.*'
    rf"|(?P<tag>{_TAG_START}"
    # A known tag that lacks its quotes or its bracket is not a title: its rule would be lost.
    rf"|^[> \t]*(?:\[\s*(?:{_KNOWN})[\s:=]|(?:{_KNOWN})[ :=]+{_QUOTE}.*\]))",
    re.I | re.M,
)
# The exact form is the one written here. The others are for retyped and re-quoted tags.
_QUOTED_TAG = re.compile(
    rf"\[\s*(?P<name>{_TAG_NAME})(?:"
    r'"(?P<exact>(?:[^"\\\n]|\\.)*)"'
    rf"|{_QUOTE}(?P<requoted>(?:(?!{_TAG_START}).)*?){_QUOTE}"
    r")\s*\]"
)
_BARE_TAG = re.compile(rf'\[\s*(?P<name>{_KNOWN})\b(?P<bare>[^"“”„\[\]\n]*)\]', re.I)
# A head just as it is written here, with nothing in it to mend or unescape.
_PLAIN_TAG = re.compile(r'\[((?:[A-Z][a-z]+)++) "([^"\\\n]*)"\]\n')
_PLAIN_HEAD = re.compile(rf"(?:{_PLAIN_TAG.pattern})++(?=\n[1*])")
_COMMENT = re.compile(r"\{[^{}]*\}|;.*")
_TABLE_RULE = r"[> ]*+(?=[^|\n]*\|)[|:\-][|:\- ]*$"
# A heading has no square in it, so a mistyped first move is never taken for one.
_TABLE_HEADING = re.compile(
    rf"^(?:{_TABLE_RULE}|(?!.*\b[a-i][1-9])(?P<heading>[^\[{{;|\n]*\|.*)(?=\n{_TABLE_RULE}))",
    re.I | re.M,
)
_MOVE_TEXT = re.compile(r"[^\[{;\n]+")

_DASH = r" *-+ *"
# In "@a1, b8-c7" the comma ends the turn: b8 begins a step, so it is not a placement.
_LIST = rf"{_SQUARE}(?:{_SQUARE}|[ ,]+{_SQUARE}(?!{_DASH}[a-z]|{_SQUARE}|\d))*"
_WORD = re.compile(
    rf"(?P<RESULT>1{_DASH}0|0{_DASH}1|1:0|0:1|1/2(?:{_DASH}|:)1/2|\*)(?![\w/-])"
    rf"|(?P<TURN>{_SQUARE}(?:{_DASH})?{_SQUARE}(?: *x *{_LIST})?(?: *@ *{_LIST})?|pass)"
    r"(?![^ ,.|!?])"
    r"|(?P<MARK>[!?][!? ]*[!?]|[!?])(?![^ ,.|])"
    r"|<(?P<DECLARED>finish|[012/-]+(?: [a-z]+)?)>"
    r"|(?P<NUMBER>\d{1,7})(?: *[.):]|(?![^ ,|]))"
    # Separators, table rules, and the quoting and code fences of chats.
    r"|[ ,.|]+|^>[> ]*|^```\w*$|```$"
    r"|(?P<unknown>[^ ]+)"
)


def scan(text: str) -> Iterator[Token]:
    """Yields the tokens of a text that has been through `printable_lines`."""
    offset = _first_tag(text)
    if text[:offset].strip():
        yield Token(TokenKind.TITLE, 1, text[:offset])
    yield from scan_from(text, offset)


def scan_from(text: str, offset: int = 0) -> Iterator[Token]:
    """Yields the tokens from that offset on. No title is looked for there."""
    line = 1 + text.count("\n", 0, offset)
    while offset < len(text):
        if text[offset] == "\n":
            line, offset = line + 1, offset + 1
            continue
        tokens, end = _piece_at(text, offset, line)
        yield from tokens
        line, offset = line + text.count("\n", offset, end), end


def _piece_at(text: str, offset: int, line: int) -> tuple[list[Token], int]:
    """Returns the tokens of the heading, run of moves, tag or comment there, and where it ends."""
    if match := _TABLE_HEADING.match(text, offset):
        heading = (match["heading"] or "").strip("> |")
        tokens = [Token(TokenKind.COMMENT, line, heading, "|")] if heading else []
    elif match := _MOVE_TEXT.match(text, offset):
        tokens = list(_words(match[0], line))
    elif match := _QUOTED_TAG.match(text, offset):
        tokens = [_quoted_tag(match, line)]
    elif match := _BARE_TAG.match(text, offset):
        tokens = [Token(TokenKind.TAG, line, match["bare"].strip().lstrip(":= "), match["name"])]
    elif match := _COMMENT.match(text, offset):
        tokens = [_comment(match[0], line)]
    elif text[offset] == "{":
        raise RecordError("the comment is never closed: a }} is missing", line)
    else:
        raise RecordError('this tag cannot be read: write it like [White "Ala"]', line)
    return tokens, match.end()


def _quoted_tag(match: re.Match[str], line: int) -> Token:
    """Returns the tag with its value unescaped, and its name without a colon or stray spaces."""
    value = re.sub(r'\\(["\\])', r"\1", match["exact"] or match["requoted"] or "")
    name = re.sub(r"[\s:=]+", " ", match["name"]).strip()
    return Token(TokenKind.TAG, line, value, name)


def _comment(written: str, line: int) -> Token:
    """Returns the comment without its braces or its semicolon."""
    sign = written[0]
    words = written[1:-1] if sign == "{" else written[1:]
    return Token(TokenKind.COMMENT, line, words.strip(), sign)


def scan_tags(text: str) -> dict[str, str]:
    """Returns the first value of each tag above the moves, as far as they can be scanned."""
    head = _PLAIN_HEAD.match(text)
    if head and head[0].replace("\n", "").isprintable():
        # Thousands of these may be listed, and this is ten times as quick as making tokens.
        return dict(reversed(_PLAIN_TAG.findall(head[0])))
    tags: dict[str, str] = {}
    with suppress(RecordError):
        for token in scan(printable_lines(text[: text.rfind("]") + 1])):
            if token.kind is TokenKind.TAG:
                is_known = token.name.capitalize() in KNOWN_TAGS
                tags.setdefault(token.name.capitalize() if is_known else token.name, token.text)
            elif token.kind not in (TokenKind.TITLE, TokenKind.COMMENT):
                break
    return tags


def written_turns(text: str) -> list[str]:
    """Returns the turns in a run of moves that has no tags or comments."""
    return [token.text for token in _words(text, 1) if token.kind is TokenKind.TURN]


def has_moves(text: str) -> bool:
    """Returns whether a line of `text`, or a part between semicolons, is nothing but moves."""
    for part in re.split(r"[\n;]", text):
        with suppress(RecordError):
            if written_turns(part):
                return True
    return False


def _first_tag(text: str) -> int:
    """Returns where the record begins; anything above it is a title."""
    tags = (match.start() for match in _FIRST_TAG.finditer(text) if match["tag"])
    return next(tags, len(text))


def _words(text: str, line: int) -> Iterator[Token]:
    for match in _WORD.finditer(" ".join(as_notation(text).split())):
        if match["unknown"]:
            raise RecordError(
                '"{word}" is not a turn, a move number or a result',
                line,
                word=excerpt(match[0]),
            )
        if match.lastgroup:
            yield Token(TokenKind[match.lastgroup], line, match[match.lastgroup])
