"""The choices for a game. Both menus, the rematch and the command line fill in the same ones."""

import uuid
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Self

from krgle.play.player import (
    Player,
    Players,
    by_side,
    computer_among,
    head_start_among,
    seated,
    warned_among,
)
from krgle.play.settings import Settings
from krgle.records.history import History
from krgle.records.record import Coached, Match, Record
from krgle.rules import START, Position, Rules, Side
from krgle.rules.clock import TimeControl
from krgle.rules.text import printable

_NAMELESS_FRIENDS = seated()


@dataclass(frozen=True)
class NewGame:
    rules: Rules
    players: Players = _NAMELESS_FRIENDS
    clock: TimeControl | None = None
    """Only two people play with it."""
    position: Position = START
    """A head start is made only from the usual one."""
    coach: Coached | None = None
    """A choice for both players, which outranks the settings."""
    match_id: str = ""

    @classmethod
    def remembered(cls, settings: Settings) -> Self:
        """Returns the choices last made on a menu, for two people."""
        return cls(settings.rules, settings.friends, settings.clock)

    @property
    def is_against_computer(self) -> bool:
        return computer_among(self.players) is not None

    def remember(self, settings: Settings) -> None:
        """Stores the choices. Of a game against the computer, only a new name is kept."""
        settings.rules, settings.clock, friends = self.rules, self.clock, settings.friends
        people = [it for it in self.players if not it.level]
        if not self.is_against_computer:
            settings.friends = self.players
        elif people[0].identity not in [it.identity for it in friends]:
            newcomer = people[0].helped_as_among(friends)
            settings.friends = tuple(newcomer if it.seat is newcomer.seat else it for it in friends)
        settings.save()

    def remember_terms(self, settings: Settings) -> None:
        """Stores a rematch's choices, if its players are the two on the menu."""
        if {it.identity for it in self.players} == {it.identity for it in settings.friends}:
            self.remember(settings)

    def with_rules(self, **changes: Any) -> Self:
        """Returns the choices with another pattern, or other house rules."""
        return replace(self, rules=replace(self.rules, **changes))

    def with_players(self, *players: Player) -> Self:
        """Returns the choices for these players, each with the help that they were given here."""
        return replace(self, players=tuple(it.helped_as_among(self.players) for it in players))

    def with_head_start(self, side: Side | None, steps: int) -> Self:
        """Returns the choices with free steps for whoever has that side, and for nobody else."""
        players = [
            player._replace(free_steps=steps if own is side else 0)
            for own, player in by_side(self.players).items()
        ]
        return replace(self, players=tuple(players))

    def record(self) -> Record:
        """Returns the game before its first action. Raises `InputError` if it is already won."""
        white, black = self.players
        head_start = head_start_among(self.players) if self.position == START else None
        history = History(self.rules, self.position)
        if head_start:
            history = History(self.rules, START._replace(to_move=head_start.side), head_start.steps)
        return Record(
            history,
            white=printable(white.name).strip(),
            black=printable(black.name).strip(),
            date=today(),
            computer=computer_among(self.players),
            clock=None if self.is_against_computer else self.clock,
            head_start=head_start,
            game_id=new_game_id(),
            match=Match(self.match_id, white.seat) if self.match_id else None,
            coach=self.coach or warned_among(self.players),
        )


def today() -> str:
    return f"{date.today():%Y.%m.%d}"


def new_game_id() -> str:
    return uuid.uuid4().hex[:12]
