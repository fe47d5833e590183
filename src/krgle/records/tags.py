"""The tags of one record, and the game that they set up."""

import re
from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import TypeVar

from krgle.records.record import FORMAT, RecordError, at_line
from krgle.rules import START, Blanks, Captures, Game, InputError, Pattern, Position, Rules
from krgle.rules.errors import N_
from krgle.rules.ruleset import parse_limit
from krgle.rules.text import as_notation, excerpt

KNOWN_TAGS = (
    *("Format", "Date", "White", "Black", "Computer"),
    *("Pattern", "Blanks", "Captures", "Limit", "Position"),
    *("Result", "Termination"),
)
UNDONE = "Undone"
"""Holds one line of the moves that were taken back, so it may stand many times."""

Value = TypeVar("Value")
Member = TypeVar("Member", bound=StrEnum)


class Tags:
    def __init__(self) -> None:
        self._given: dict[str, tuple[str, int]] = {}
        self.others: list[tuple[str, str, int]] = []
        """Name, value and line of each tag that sets nothing, in the order written."""

    def __bool__(self) -> bool:
        return bool(self._given or self.others)

    def add(self, written_name: str, value: str, line: int) -> None:
        name = written_name.capitalize()
        if name not in KNOWN_TAGS:
            self.others.append((written_name, value, line))
        elif name in self._given:
            raise RecordError(N_("{tag} is given twice"), line, tag=name)
        else:
            self._given[name] = value, line
        if name == "Format":
            # At once, since nothing further in a newer file need make sense to this reader.
            self.parsed(name, _check_format)

    def text(self, name: str) -> str:
        return self._given[name][0] if name in self._given else ""

    def line(self, name: str) -> int:
        return self._given[name][1]

    def parsed(self, name: str, parse: Callable[[str], Value]) -> Value | None:
        """The tag's value, or None if the tag is missing or left empty."""
        if not self.text(name).strip():
            return None
        with at_line(self.line(name)):
            return parse(self.text(name))

    def member(self, name: str, choices: type[Member]) -> Member | None:
        return self.parsed(name, partial(_parse_member, name, choices))

    def new_game(self) -> Game:
        pattern = self.parsed("Pattern", Pattern.parse)
        if not pattern:
            raise RecordError(N_('no Pattern tag: put one like [Pattern "cross"] above the moves'))
        rules = Rules(
            pattern,
            blanks=self.member("Blanks", Blanks) or Blanks.EMPTY,
            captures=self.member("Captures", Captures) or Captures.ALL,
            limit=self.parsed("Limit", parse_limit),
        )
        game = self.parsed("Position", lambda text: Game(rules, Position.parse(text)))
        return game or Game(rules, START)


def rule_tags(game: Game) -> dict[str, object]:
    """The values of the tags that set a game up."""
    rules = game.rules
    return {
        "Pattern": rules.pattern,
        "Blanks": rules.blanks,
        "Captures": rules.captures,
        "Limit": rules.limit,
        "Position": game.start,
    }


def _parse_member(tag: str, choices: type[Member], text: str) -> Member:
    try:
        return choices(as_notation(text))
    except ValueError:
        raise InputError(
            N_('{tag} cannot be "{word}": use {choices}'),
            tag=tag,
            word=excerpt(text),
            choices=", ".join(choices),
        ) from None


def _check_format(text: str) -> None:
    if not re.fullmatch(r"[0-9]+(\.[0-9]+)?", text.strip()) or float(text) < FORMAT:
        raise InputError(N_('Format cannot be "{word}": use 1'), word=excerpt(text))
    if float(text) > FORMAT:
        raise InputError(N_("this file was written by a newer version of krgle: update to open it"))
