"""What krgle remembers between runs. A damaged file costs a preference, never a start."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from krgle.play.language import LANGUAGES
from krgle.records.files import data_folder, replace_file
from krgle.rules import Blanks, Captures, Pattern, Rules
from krgle.rules.ruleset import parse_limit
from krgle.rules.text import printable

FORMAT = 1
FIRST_GAME_PATTERN = Pattern.parse("diagonal")
OFFERED_LIMIT = 40


@dataclass
class Settings:
    pattern: Pattern = FIRST_GAME_PATTERN
    own_pattern: Pattern | None = None
    limit: int | None = None
    blanks: Blanks = Blanks.EMPTY
    captures: Captures = Captures.ALL
    white: str = ""
    black: str = ""
    language: str | None = None
    theme: str = ""
    flipped: bool = False
    has_played: bool = False
    lessons_done: list[str] = field(default_factory=list)

    @classmethod
    def load(cls) -> "Settings":
        settings, stored = cls(), {}
        with suppress(OSError, ValueError):
            stored = _stored()
        for name, value in stored.items():
            if name in _READERS:
                with suppress(ValueError, TypeError, AttributeError):
                    setattr(settings, name, _READERS[name](value))
        return settings

    @property
    def rules(self) -> Rules:
        return Rules(self.pattern, self.blanks, self.captures, self.limit)

    def remember(self, **values: object) -> None:
        """Store only what has changed, so that other copies and versions keep their own values."""
        changes = {name: value for name, value in values.items() if value != getattr(self, name)}
        vars(self).update(changes)
        # A disk that refuses this refuses games too, and that is where the player is warned.
        with suppress(OSError):
            if changes:
                _store(changes)

    def finish_lesson(self, lesson_id: str) -> None:
        done = [*Settings.load().lessons_done, *self.lessons_done, lesson_id]
        self.remember(lessons_done=list(dict.fromkeys(done)))


_READERS: dict[str, Callable[[Any], object]] = {
    "pattern": Pattern.parse,
    "own_pattern": Pattern.parse,
    "limit": lambda value: parse_limit(str(value)),
    "blanks": Blanks,
    "captures": Captures,
    "white": printable,
    "black": printable,
    "language": lambda value: value if value in LANGUAGES else None,
    "theme": printable,
    "flipped": lambda value: value is True,
    "has_played": lambda value: value is True,
    "lessons_done": lambda value: [printable(name) for name in value],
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
