"""What krgle remembers between runs. A damaged file costs a preference, never a start."""

import json
import operator
import shutil
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from krgle.play.player import Players, head_start_among, in_seat_order, seated, warned_among
from krgle.records.files import data_folder, replace_file
from krgle.records.record import Coached
from krgle.rules import Pattern, Rules
from krgle.rules.clock import TimeControl
from krgle.rules.head_start import HeadStart
from krgle.rules.pattern import FIRST_GAME_PATTERN
from krgle.rules.ruleset import HOUSE_RULES, WORD_RULES, parse_limit
from krgle.rules.text import printable
from krgle.text.language import LANGUAGES

FORMAT = 1
_FIRST_GAME_RULES = Rules(FIRST_GAME_PATTERN)


@dataclass
class Settings:
    """Change the fields, then call `save`."""

    rules: Rules = _FIRST_GAME_RULES
    own_pattern: Pattern | None = None
    clock: TimeControl | None = None
    head_start: HeadStart | None = None
    coach: Coached = Coached.TEACH
    computer_coach: Coached | None = None
    """Against the computer. Until this is chosen, the coach warns there unless it is off."""
    white: str = ""
    black: str = ""
    language: str | None = None
    theme: str = ""
    ascii: bool = False
    flipped: bool = False
    has_played: bool = False
    lessons_done: list[str] = field(default_factory=list)
    puzzles_solved: list[str] = field(default_factory=list)
    puzzles_tried: list[str] = field(default_factory=list)
    """Those that have moved the reach already, by a miss, a hint or a solution."""
    puzzle_reach: int = 0
    """How far along the puzzles, from easy to hard, the next one is looked for."""
    last_puzzle: str = ""
    """The id of the last unsolved one on the board. It comes back until it is solved."""

    def __post_init__(self) -> None:
        self.explained: dict[str, object] = {}
        """What this run has explained, each with the occasion. It is never stored."""
        self._saved = self._values()

    @property
    def friends(self) -> Players:
        """The two people of the menu, each with any help that they were given."""
        return seated(self.white, self.black, None, self.head_start, self.coach)

    @friends.setter
    def friends(self, players: Players) -> None:
        first, second = players = tuple(in_seat_order(players).values())
        self.white, self.black, self.head_start = first.name, second.name, head_start_among(players)
        self.coach = warned_among(players) or self.coach.for_both or Coached.TEACH

    @classmethod
    def load(cls) -> "Settings":
        settings, stored = cls(), {}
        with suppress(OSError, ValueError):
            stored = _stored()
        for name in stored.keys() & _READERS.keys():
            with suppress(ValueError, TypeError, AttributeError):
                value: Any = _READERS[name](stored[name])
                if name in _PARTS_OF_RULES:
                    name, value = "rules", replace(settings.rules, **{name: value})
                setattr(settings, name, value)
        settings._saved = settings._values()
        return settings

    def save(self) -> None:
        """Stores only what has changed, so that other copies and versions keep their own values."""
        values = self._values()
        changes = {name: value for name, value in values.items() if value != self._saved[name]}
        # A disk that refuses this refuses games too, and that is where the player is warned.
        with suppress(OSError):
            if changes:
                _store(changes)
            self._saved = values

    def _values(self) -> dict[str, object]:
        """Returns each value under its stored name. The parts of the rules have their own."""
        return {
            name: copy(getattr(self.rules if name in _PARTS_OF_RULES else self, name))
            for name in _READERS
        }


def _read_clock(value: Any) -> TimeControl | None:
    # Version 1.0.0 stored it as two numbers.
    return TimeControl.parse("+".join(map(str, value)) if isinstance(value, list) else value)


_PARTS_OF_RULES = ("pattern", *HOUSE_RULES)
_READERS: dict[str, Callable[[Any], object]] = {
    "pattern": Pattern.parse,
    "own_pattern": Pattern.parse,
    "limit": lambda value: parse_limit(str(value)),
    **WORD_RULES,
    "clock": _read_clock,
    "head_start": HeadStart.parse,
    "coach": Coached,
    "computer_coach": Coached,
    "white": printable,
    "black": printable,
    "language": lambda value: value if value in LANGUAGES else None,
    "theme": printable,
    "ascii": lambda value: value is True,
    "flipped": lambda value: value is True,
    "has_played": lambda value: value is True,
    "lessons_done": lambda value: [printable(name) for name in value],
    "puzzles_solved": lambda value: [printable(name) for name in value],
    "puzzles_tried": lambda value: [printable(name) for name in value],
    "puzzle_reach": operator.index,
    "last_puzzle": printable,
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
        shutil.copyfile(_path(), _path().with_suffix(".damaged"))
        stored = {}
    for name, items in changes.items():
        # Another running copy may have added to the same list.
        if isinstance(items, list) and isinstance(earlier := stored.get(name), list):
            changes[name] = earlier + [item for item in items if item not in earlier]
    _path().parent.mkdir(parents=True, exist_ok=True)
    # Left to itself, json would write a named tuple as a list.
    changes |= {name: str(value) for name, value in changes.items() if isinstance(value, tuple)}
    text = json.dumps({"format": FORMAT} | stored | changes, indent=2, default=str)
    replace_file(_path(), text + "\n")
