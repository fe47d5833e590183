"""The tags of one record, and the game that they set up."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import TypeVar

from krgle.opponent.levels import Computer
from krgle.records.history import History
from krgle.records.record import NEWEST_FORMAT, RecordError, at_line
from krgle.rules import Game, InputError, Pattern, Position, Rules
from krgle.rules.ruleset import HOUSE_RULES, parse_house_rule
from krgle.rules.text import excerpt

KNOWN_TAGS = (
    *("Format", "Date", "White", "Black", "Computer"),
    *("Pattern", *map(str.capitalize, HOUSE_RULES), "Clock", "Position"),
    *("Result", "Termination"),
)
UNDONE = "Undone"
"""Holds one line of what was taken back, so it may stand many times."""

Value = TypeVar("Value")


class Tags:
    def __init__(self) -> None:
        self._given: dict[str, tuple[str, int]] = {}
        self.others: list[tuple[str, str, int]] = []
        """Name, value and line of each tag that sets nothing, in the order written."""

    def __bool__(self) -> bool:
        return bool(self._given or self.others)

    def add(self, written_name: str, value: str, line: int) -> None:
        name = written_name.capitalize()
        if name not in KNOWN_TAGS or (name == "Computer" and not _names_a_level(value)):
            self.others.append((written_name, value, line))
        elif name in self._given:
            raise RecordError("{tag} is given twice", line, tag=name)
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
        """Returns the tag's value, or None if the tag is missing or left empty."""
        if not self.text(name).strip():
            return None
        with at_line(self.line(name)):
            return parse(self.text(name))

    def new_history(self) -> History:
        pattern = self.parsed("Pattern", Pattern.parse)
        if not pattern:
            raise RecordError('no Pattern tag: put one like [Pattern "cross"] above the moves')
        given = {
            name: self.parsed(name.capitalize(), partial(parse_house_rule, name))
            for name in HOUSE_RULES
        }
        rules = Rules(pattern, **{name: value for name, value in given.items() if value})
        history = self.parsed("Position", lambda text: History(rules, Position.parse(text)))
        return history or History(rules)

    def take(self, name: str, parse: Callable[[str], Value]) -> Value | None:
        """Removes and returns one of the other tags that this program writes for itself.

        If `parse` raises `ValueError`, the tag is somebody else's, and stays.
        """
        for tag in self.others:
            if tag[0] == name:
                with suppress(ValueError):
                    value = parse(tag[1])
                    self.others.remove(tag)
                    return value
        return None


def rule_tags(game: Game) -> dict[str, object]:
    """Returns the values of the tags that set a game up."""
    house_rules = {name.capitalize(): value for name, value in game.rules.house_rules.items()}
    return {"Pattern": game.rules.pattern, **house_rules, "Position": game.start}


def parse_last_played(text: str) -> datetime:
    """Reads a date and time with its offset from UTC, or raises `ValueError`."""
    moment = datetime.fromisoformat(text)
    if not moment.tzinfo:
        raise ValueError
    return moment


def parse_yes_or_no(text: str) -> bool:
    """Reads a tag that switches something on. It does, unless it is empty or says no."""
    return text.strip().lower() not in ("", "no", "nie", "false", "0")


def parse_save_order(text: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", text):
        raise ValueError
    return int(text)


def _check_format(text: str) -> None:
    if not re.fullmatch(r"[0-9]+(\.[0-9]+)?", text.strip()) or float(text) < 1:
        raise InputError('Format cannot be "{word}": use 1 or 2', word=excerpt(text))
    if float(text) > NEWEST_FORMAT:
        raise InputError("this file was written by a newer version of krgle: update to open it")


def _names_a_level(text: str) -> bool:
    """Returns whether a Computer tag is this program's. Others use it with their own meaning."""
    with suppress(ValueError):
        return bool(Computer.parse(text))
    return False
