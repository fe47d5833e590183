"""The choices for a game. Both menus, the rematch and the command line fill in the same ones."""

import uuid
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Self

from krgle.opponent.levels import Computer
from krgle.play.settings import Settings
from krgle.records.history import History
from krgle.records.record import Coached, Match, Record
from krgle.rules import START, Position, Rules
from krgle.rules.clock import TimeControl
from krgle.rules.head_start import HeadStart
from krgle.rules.text import printable

_REMEMBERED = ("rules", "white", "black", "clock", "head_start")


@dataclass(frozen=True)
class NewGame:
    rules: Rules
    white: str = ""
    black: str = ""
    computer: Computer | None = None
    clock: TimeControl | None = None
    """Only two people play with it."""
    head_start: HeadStart | None = None
    """It is made only from the usual start."""
    position: Position = START
    coach: Coached | None = None
    match: Match | None = None

    @classmethod
    def remembered(cls, settings: Settings) -> Self:
        """Returns the choices last made on a menu, for two people."""
        return cls(**{name: getattr(settings, name) for name in _REMEMBERED})

    def remember(self, settings: Settings) -> None:
        for name in _REMEMBERED:
            setattr(settings, name, getattr(self, name))
        settings.save()

    def with_rules(self, **changes: Any) -> Self:
        """Returns the choices with another pattern, or other house rules."""
        return replace(self, rules=replace(self.rules, **changes))

    def record(self) -> Record:
        """Returns the game before its first action. Raises `InputError` if it is already won."""
        head_start = self.head_start if self.position == START else None
        history = History(self.rules, self.position)
        if head_start:
            history = History(self.rules, START._replace(to_move=head_start.side), head_start.steps)
        return Record(
            history,
            white=printable(self.white).strip(),
            black=printable(self.black).strip(),
            date=today(),
            computer=self.computer,
            clock=None if self.computer else self.clock,
            head_start=head_start,
            game_id=new_game_id(),
            match=self.match,
            coach=self.coach,
        )


def today() -> str:
    return f"{date.today():%Y.%m.%d}"


def new_game_id() -> str:
    return uuid.uuid4().hex[:12]
