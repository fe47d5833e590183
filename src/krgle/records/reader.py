"""Reads a record by playing its moves through the engine."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import chain

from krgle.opponent.levels import Computer
from krgle.records import misspelt
from krgle.records.ending import declared_outcome, parse_result, settle
from krgle.records.history import FINISH, Action, History
from krgle.records.notes import Note
from krgle.records.record import Coached, Match, Record, RecordError, at_line
from krgle.records.scanner import Token, TokenKind, has_moves, scan, scan_from
from krgle.records.tags import (
    UNDONE,
    Tags,
    parse_last_played,
    parse_save_order,
    parse_yes_or_no,
    rule_tags,
)
from krgle.rules import Game, Reason, Side, Ties, Turn
from krgle.rules.clock import TimeControl
from krgle.rules.head_start import MOST_STEPS, HeadStart
from krgle.rules.legality import relocated
from krgle.rules.ruleset import parse_word
from krgle.rules.text import printable_lines

# A line that holds only the quote marks or the code fence of a chat.
_QUOTING = re.compile(r"^(?:>|[^\S\n])*+(?:```\w*\s*?)?$", re.M)


def read_record(text: str) -> Record:
    """Returns the game in `text`. Anything else raises `RecordError`."""
    text = printable_lines(text)
    tags, title, tokens = _split(text)
    if not tags and not has_moves(title):
        raise RecordError("there is no game in the file")
    has_format = bool(tags.text("Format"))
    try:
        moves = _Moves(tags.new_history())
        clock = tags.parsed("Clock", TimeControl.parse)
    except RecordError:
        misspelt.check_rules(title, tags.others, {}, has_format)
        raise
    # Before the moves are read, since a rule that was missed may be what makes one illegal.
    in_force = rule_tags(moves.game) | {"Clock": clock, "Termination": tags.text("Termination")}
    misspelt.check_rules(title, tags.others, in_force, has_format)
    moves.read(tokens)
    if not moves.game.outcome:
        # With no turn after them to expose the gap, moves passed over would be lost in silence.
        moves.check_none_hidden()
        if not (moves.game.turn_count or has_format) and has_moves(title):
            raise RecordError("the moves stand above the tags: put the tags first")
    head_start = tags.take("HeadStart", HeadStart.parse)
    history = (
        tags.take("FinishCalled", partial(_with_finish_called, moves.history)) or moves.history
    )
    if head_start:
        history = _with_head_start(history, head_start.side, tags)
    notes = _read_undone(history, tags) | moves.notes
    _read_ending(history, tags, moves.result)
    return Record(
        history,
        white=tags.text("White"),
        black=tags.text("Black"),
        date=tags.text("Date"),
        computer=tags.parsed("Computer", Computer.parse),
        clock=clock,
        head_start=head_start,
        game_id=tags.take("GameId", str) or "",
        match=tags.take("MatchId", Match.parse),
        is_practice=bool(tags.take("Unrated", parse_yes_or_no)),
        practice_id=tags.take("PracticeId", str) or "",
        is_set_aside=bool(tags.take("SetAside", parse_yes_or_no)),
        split_from=tags.take("SplitFrom", str) or "",
        coach=tags.take("CoachWarns", Coached),
        last_played=tags.take("LastPlayed", parse_last_played),
        save_order=tags.take("SaveOrder", parse_save_order) or 0,
        seconds_left=tags.take("TimeLeft", partial(_seconds_left, history.game)),
        title="\n".join(map(str.rstrip, _QUOTING.sub("", title).split("\n"))).strip("\n"),
        other_tags=tuple((name, value) for name, value, _line in tags.others),
        notes=notes,
    )


def _split(text: str) -> tuple[Tags, str, Iterable[Token]]:
    """Returns the tags and the title, then every other token, most of them still unread."""
    tags, title, comments, tokens = Tags(), "", [], scan(text)
    while token := next(tokens, None):
        if token.kind is TokenKind.TAG:
            tags.add(token.name, token.text, token.line)
        elif token.kind is TokenKind.TITLE:
            title = token.text
        elif token.kind is TokenKind.COMMENT:
            comments.append(token)
        else:
            return tags, title, chain(comments, [token], tokens)
    return tags, title, comments


def _with_finish_called(history: History, tag: str) -> History:
    """Returns the same game with the tag's call of the finish, or raises `ValueError`."""
    turn_count, ties = tag.split()
    called = History(replace(history.rules, limit=None, ties=Ties(ties)), history.start)
    actions = history.done
    actions.insert(int(turn_count), FINISH)
    if _replayed(called, actions).game.rules != history.rules:
        raise ValueError("the call does not lead to the record's rules")
    return called


def _with_head_start(history: History, side: Side, tags: Tags) -> History:
    """Returns the same game with the free steps, made and still to come, that the tags give."""
    left = tags.take("FreeStepsLeft", int) or 0
    if not 0 < left <= MOST_STEPS or history.actions or history.game.must_pass:
        left = 0
    whole = tags.take("FreeSteps", partial(_with_free_steps, history, side, left))
    return whole or _with_free_steps(history, side, left, made="")


def _with_free_steps(history: History, side: Side, left: int, made: str) -> History:
    """Returns the same game, begun before the steps that were `made`, or raises `ValueError`."""
    steps, start = list(map(Turn.read, made.split())), history.start
    for step in reversed(steps):
        start = relocated(start, step.target, step.origin)._replace(to_move=side)
    whole = _replayed(History(history.rules, start, len(steps) + left), steps)
    if whole.game.start != history.start:
        raise ValueError("the steps do not lead to the record's position")
    return _replayed(whole, history.actions)


def _replayed(history: History, actions: Iterable[Action]) -> History:
    for action in actions:
        history.do(action)
    return history


def _read_undone(history: History, tags: Tags) -> dict[int, Note]:
    """Adds what was taken back to the history, and returns its notes.

    After an edit it may no longer follow the game. Redo gets what does, and the text is kept.
    """
    lines = [tag for tag in tags.others if tag[0] == UNDONE]
    tags.others = [tag for tag in tags.others if tag[0] != UNDONE]
    cursor, moves = history.cursor, _Moves(history, is_undone=True)
    try:
        moves.read(scan_from("\n".join(value for _name, value, _line in lines)))
        is_whole = history.cursor > cursor
    except RecordError:
        is_whole = False
    if not is_whole:
        tags.others += [(f"{UNDONE}Earlier", value, line) for _name, value, line in lines]
    history.go_to(cursor)

    def insert_call(turn_count: str) -> None:
        undone, place = history.undone, int(turn_count) - history.game.turn_count
        if not 0 <= place <= len(undone):
            raise ValueError
        undone.insert(place, FINISH)
        history.actions = _replayed(history.copy(), undone).actions

    # Version 1.1.0 kept a call that was taken back apart from the turns.
    tags.take("UndoneFinishCall", insert_call)
    return moves.notes


def _read_ending(history: History, tags: Tags, closing: Token | None) -> None:
    """Adds the ending that the record declares, if any, and keeps what was undone after it."""
    game = history.game.copy()
    settle(game, tags, closing)
    if game.outcome and game.ended_by_players:
        history.free_steps -= history.free_steps_left
        history.actions.insert(history.cursor, game.outcome)
        history.redo()


def _seconds_left(game: Game, text: str) -> int | None:
    turn_count, seconds = map(int, text.split())
    return seconds if turn_count == game.turn_count and seconds >= 0 else None


class _Moves:
    """Plays the turns among some tokens, and gathers what is written beside them."""

    def __init__(self, history: History, is_undone: bool = False) -> None:
        self.history, self._is_undone = history, is_undone
        self.notes: dict[int, Note] = {}
        self._mark = ""
        self.result: Token | None = None
        self._comments: list[Token] = []
        """Those since the last turn."""

    @property
    def game(self) -> Game:
        return self.history.game

    def read(self, tokens: Iterable[Token]) -> None:
        for token in tokens:
            if token.kind is TokenKind.COMMENT:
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
        if token.kind is TokenKind.TAG:
            raise RecordError("a tag after the moves: keep to one game a file", token.line)
        if self.result:
            raise RecordError("the game goes on after its result", token.line)
        if token.kind is TokenKind.RESULT:
            self.result = token
        elif token.kind is TokenKind.MARK and (self.game.turn_count or token.text[0] == "?"):
            # Version 1.1.0 could put a review's ? before the first turn.
            self._mark += token.text.replace(" ", "")
        elif token.kind is TokenKind.NUMBER:
            self._check_number(token)
        else:
            self._file_note()
            with at_line(token.line):
                self.history.do(self._action(token))
            self._mark, self._comments = "", []

    def _action(self, token: Token) -> Action:
        if not (self._is_undone and token.kind is TokenKind.DECLARED):
            return self.game.parse_turn(token.text)
        if token.text == "finish":
            return FINISH
        result, _space, reason = token.text.partition(" ")
        why = parse_word("Termination", Reason, reason) if reason else None
        outcome = declared_outcome(self.game, parse_result(result), why)
        if not outcome:
            raise RecordError('"{word}" is not a turn, a move number or a result', word=token.text)
        return outcome

    def _check_number(self, token: Token) -> None:
        """Raises for a number out of sequence, which may be the only sign of a skipped move."""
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
