"""Reads a record by playing its moves through the engine."""

from collections.abc import Iterable
from itertools import chain

from krgle.records.ending import settle
from krgle.records.record import Record, RecordError, at_line
from krgle.records.scanner import Kind, Token, has_moves, scan
from krgle.records.tags import Tags
from krgle.rules import Game
from krgle.rules.errors import N_


def read_record(text: str) -> Record:
    """The game in `text`. Anything else raises `RecordError`."""
    tags, asides, moves = _read_head(text)
    if not tags and not any(has_moves(aside.text) for aside in asides):
        raise RecordError(N_("there is no game in the file"))
    game = tags.new_game()
    closing, after_last_turn = None, 0
    for token in moves:
        if token.kind is Kind.COMMENT:
            asides.append(token)
        elif token.kind is Kind.TAG:
            raise RecordError(N_("a tag after the moves: keep to one game a file"), token.line)
        elif closing:
            raise RecordError(N_("the game goes on after its result"), token.line)
        elif token.kind is Kind.RESULT:
            closing = token
        else:
            _play(game, token)
            after_last_turn = len(asides)
    if not game.outcome:
        _check_no_moves_in(asides[after_last_turn:])
    settle(game, tags, closing)
    return Record(
        game,
        white=tags.text("White"),
        black=tags.text("Black"),
        date=tags.text("Date"),
        computer=tags.text("Computer"),
        annotated=tags.has_unknown or bool(asides),
    )


def _read_head(text: str) -> tuple[Tags, list[Token], Iterable[Token]]:
    """The tags, the title and comments among them, and the tokens that follow, still unread."""
    tags, asides, tokens = Tags(), [], scan(text)
    for token in tokens:
        if token.kind is Kind.TAG:
            tags.add(token.name, token.text, token.line)
        elif token.kind in (Kind.TITLE, Kind.COMMENT):
            asides.append(token)
        else:
            return tags, asides, chain([token], tokens)
    return tags, asides, ()


def _check_no_moves_in(asides: list[Token]) -> None:
    """With no turn after them to expose the gap, moves passed over would be lost in silence."""
    for aside in asides:
        if aside.kind is Kind.TITLE and has_moves(aside.text):
            raise RecordError(N_("the moves stand above the tags: put the tags first"))
        if aside.text.startswith(";") and has_moves(aside.text):
            raise RecordError(
                N_("a ; hides the moves after it: remove it, or put a comment in {{braces}}"),
                aside.line,
            )


def _play(game: Game, token: Token) -> None:
    if token.kind is Kind.TURN:
        with at_line(token.line):
            game.play(game.parse_turn(token.text))
    # A skipped move can leave every later turn legal; only the numbers give it away.
    elif int(token.text) != (expected := game.move_number(len(game.turns))) and not game.outcome:
        raise RecordError(
            N_("move {expected} is numbered {found}: is a turn missing or repeated?"),
            token.line,
            expected=expected,
            found=int(token.text),
        )
