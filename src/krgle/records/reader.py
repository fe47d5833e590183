"""Reads a record by playing its moves through the engine."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from krgle.records import misspelt
from krgle.records.ending import settle
from krgle.records.notes import Note
from krgle.records.record import Record, RecordError, at_line
from krgle.records.scanner import Kind, Token, has_moves, scan, scan_from
from krgle.records.tags import UNDONE, UNDONE_CALL, Tags, rule_tags
from krgle.rules import Game
from krgle.rules.clock import TimeControl
from krgle.rules.text import printable_lines

_CHAT_FURNITURE = re.compile(r"^(?:>|[^\S\n])*+(?:```\w*\s*?)?$", re.M)


def read_record(text: str) -> Record:
    """Returns the game in `text`. Anything else raises `RecordError`."""
    text = printable_lines(text)
    tags, title, tokens = _read_head(text)
    if not tags and not has_moves(title):
        raise RecordError("there is no game in the file")
    has_format = bool(tags.text("Format"))
    try:
        moves = _Moves(tags.new_game())
        clock = tags.parsed("Clock", TimeControl.parse)
    except RecordError:
        misspelt.check_rules(title, tags.others, {}, has_format)
        raise
    # Before the moves are read, since a rule that was missed may be what makes one illegal.
    in_force = rule_tags(moves.game) | {"Clock": clock, "Termination": tags.text("Termination")}
    misspelt.check_rules(title, tags.others, in_force, has_format)
    moves.read(tokens)
    record = Record(
        tags.with_finish_called(moves.game),
        white=tags.text("White"),
        black=tags.text("Black"),
        date=tags.text("Date"),
        computer=tags.text("Computer"),
        clock=clock,
        title="\n".join(map(str.rstrip, _CHAT_FURNITURE.sub("", title).split("\n"))).strip("\n"),
        other_tags=tuple((name, value) for name, value, _line in tags.others if name != UNDONE),
        notes=moves.notes,
    )
    _read_undone(record, [value for name, value, _line in tags.others if name == UNDONE])
    _read_undone_call(record)
    if not record.game.outcome:
        # With no turn after them to expose the gap, moves passed over would be lost in silence.
        moves.check_none_hidden()
        if not (record.line or has_format) and has_moves(title):
            raise RecordError("the moves stand above the tags: put the tags first")
    settle(record.game, tags, moves.result)
    return record


def _read_head(text: str) -> tuple[Tags, str, Iterable[Token]]:
    """Returns the tags and the title, then every other token, most of them still unread."""
    tags, title, comments, tokens = Tags(), "", [], scan(text)
    while token := next(tokens, None):
        if token.kind is Kind.TAG:
            tags.add(token.name, token.text, token.line)
        elif token.kind is Kind.TITLE:
            title = token.text
        elif token.kind is Kind.COMMENT:
            comments.append(token)
        else:
            return tags, title, chain(comments, [token], tokens)
    return tags, title, comments


def _read_undone(record: Record, lines: list[str]) -> None:
    """After an edit they may stop following the game. Redo gets those that do; all are kept."""
    if not lines:
        return
    moves = _Moves(record.game.copy())
    try:
        moves.read(scan_from("\n".join(lines)))
        is_whole = moves.game.turn_count > record.game.turn_count
    except RecordError:
        is_whole = False
    record.undone = moves.game.turns[record.game.turn_count :]
    record.notes = moves.notes | record.notes
    if not is_whole:
        record.other_tags += tuple((f"{UNDONE}Earlier", line) for line in lines)


def _read_undone_call(record: Record) -> None:
    """It is taken up only if redo could make it, and play on to the end of the line."""
    for tag in record.other_tags:
        if tag[0] == UNDONE_CALL and not record.game.rules.limit:
            with suppress(ValueError):
                count, turn_count = int(tag[1]), len(record.line)
                replace(record, undone_call=count).copy(turn_count)
                if record.game.turn_count <= count <= turn_count:
                    record.undone_call = count
                    record.other_tags = tuple(it for it in record.other_tags if it != tag)


class _Moves:
    """Plays the turns among some tokens, and gathers what is written beside them."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.notes: dict[int, Note] = {}
        self._mark = ""
        self.result: Token | None = None
        self._comments: list[Token] = []
        """Those since the last turn."""

    def read(self, tokens: Iterable[Token]) -> None:
        for token in tokens:
            if token.kind is Kind.COMMENT:
                self._comments.append(token)
                continue
            try:
                self._take(token)
            except RecordError:
                self.check_none_hidden()
                raise
        self._file_note()

    def check_none_hidden(self) -> None:
        for comment in self._comments:
            # One that holds a brace has to be written with a ;, and is plainly a comment.
            is_suspect = comment.name == ";" and not re.search("[{}]", comment.text)
            if is_suspect and has_moves(comment.text):
                raise RecordError(
                    "a ; hides the moves after it: remove it, or put a comment in {{braces}}",
                    comment.line,
                )

    def _take(self, token: Token) -> None:
        game = self.game
        if token.kind is Kind.TAG:
            raise RecordError("a tag after the moves: keep to one game a file", token.line)
        if self.result:
            raise RecordError("the game goes on after its result", token.line)
        if token.kind is Kind.RESULT:
            self.result = token
        elif token.kind is Kind.MARK and game.turn_count:
            self._mark += token.text.replace(" ", "")
        elif token.kind is Kind.NUMBER:
            self._check_number(token)
        else:
            self._file_note()
            with at_line(token.line):
                game.play(token.text)
            self._mark, self._comments = "", []

    def _check_number(self, token: Token) -> None:
        """A skipped move can leave every later turn legal; only the numbers give it away."""
        expected = self.game.move_number(self.game.turn_count)
        if int(token.text) != expected and not self.game.outcome:
            raise RecordError(
                "move {expected} is numbered {found}: is a turn missing or repeated?",
                token.line,
                expected=expected,
                found=int(token.text),
            )

    def _file_note(self) -> None:
        if self._mark or self._comments:
            note = Note.parse(self._mark, "\n".join(comment.text for comment in self._comments))
            if note != Note():
                self.notes[self.game.turn_count] = note
