"""What krgle remembers between runs. A damaged file costs a preference, never a start."""

import json
import operator
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from krgle.play.coach import Coached
from krgle.records.files import data_folder, replace_file
from krgle.rules import Pattern, Rules
from krgle.rules.clock import TimeControl
from krgle.rules.ruleset import HOUSE_RULES, WORD_RULES, parse_limit
from krgle.rules.text import printable
from krgle.text.language import LANGUAGES

FORMAT = 1
FIRST_GAME_PATTERN = Pattern.parse("diagonal")
_FIRST_GAME_RULES = Rules(FIRST_GAME_PATTERN)


@dataclass
class Settings:
    rules: Rules = _FIRST_GAME_RULES
    own_pattern: Pattern | None = None
    clock: TimeControl | None = None
    coach: Coached = Coached.BOTH
    white: str = ""
    black: str = ""
    language: str | None = None
    theme: str = ""
    ascii: bool = False
    flipped: bool = False
    has_played: bool = False
    lessons_done: list[str] = field(default_factory=list)
    puzzles_solved: list[str] = field(default_factory=list)
    puzzle_reach: int = 0
    """How far along the puzzles, from easy to hard, the next one is looked for."""

    @classmethod
    def load(cls) -> "Settings":
        settings, stored = cls(), {}
        with suppress(OSError, ValueError):
            stored = _stored()
        for name, value in stored.items():
            if name in _READERS:
                with suppress(ValueError, TypeError, AttributeError):
                    settings._set(name, _READERS[name](value))
        return settings

    def remember(self, **values: Any) -> None:
        """Store only what has changed, so that other copies and versions keep their own values.

        The pattern and each house rule are stored, and may be given, under their own names.
        """
        if rules := values.pop("rules", None):
            values |= {name: getattr(rules, name) for name in _PARTS_OF_RULES}
        changes = {name: value for name, value in values.items() if value != self._get(name)}
        for name, value in changes.items():
            self._set(name, value)
        # A disk that refuses this refuses games too, and that is where the player is warned.
        with suppress(OSError):
            if changes:
                _store(changes)

    def add_to(self, name: str, item: str) -> None:
        """Extend one of the lists, keeping whatever another running copy has added to it."""
        items = [*getattr(Settings.load(), name), *getattr(self, name), item]
        self.remember(**{name: list(dict.fromkeys(items))})

    def _get(self, name: str) -> object:
        return getattr(self.rules if name in _PARTS_OF_RULES else self, name)

    def _set(self, name: str, value: Any) -> None:
        if name in _PARTS_OF_RULES:
            name, value = "rules", replace(self.rules, **{name: value})
        setattr(self, name, value)


_PARTS_OF_RULES = ("pattern", *HOUSE_RULES)
_READERS: dict[str, Callable[[Any], object]] = {
    "pattern": Pattern.parse,
    "own_pattern": Pattern.parse,
    "limit": lambda value: parse_limit(str(value)),
    **WORD_RULES,
    "clock": TimeControl.parse,
    "coach": Coached,
    "white": printable,
    "black": printable,
    "language": lambda value: value if value in LANGUAGES else None,
    "theme": printable,
    "ascii": lambda value: value is True,
    "flipped": lambda value: value is True,
    "has_played": lambda value: value is True,
    "lessons_done": lambda value: [printable(name) for name in value],
    "puzzles_solved": lambda value: [printable(name) for name in value],
    "puzzle_reach": operator.index,
}


def _path() -> Path:
    return data_folder() / "settings.json"


def _stored() -> dict[str, object]:
    """Raises `OSError` if the file cannot be read, and `ValueError` if it is damaged."""
    try:
        stored = json.loads(_path().read_bytes())
    except FileNotFoundError:
        return {}
    except RecursionError as error:
        raise ValueError from error
    if not isinstance(stored, dict):
        raise ValueError
    return stored


def _store(changes: dict[str, object]) -> None:
    try:
        stored = _stored()
    except ValueError:
        # One slip in an editor should not cost everything else in the file.
        _path().replace(_path().with_suffix(".damaged"))
        stored = {}
    _path().parent.mkdir(parents=True, exist_ok=True)
    text = json.dumps({"format": FORMAT} | stored | changes, indent=2, default=str)
    replace_file(_path(), text + "\n")
