"""The terms of a game. The menus, a rematch and the command line all fill in the same ones."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Self

from krgle.opponent.levels import Level
from krgle.play.player import (
    Player,
    Players,
    by_side,
    computer_among,
    counterpart,
    head_start_among,
    pair_of,
    players_in,
    seated,
    warned_among,
)
from krgle.play.settings import Settings
from krgle.records.history import History
from krgle.records.record import Coached, Match, Record, new_id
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
    """That of the match which a rematch continues. Any other game finds its own as it begins."""

    @classmethod
    def of(cls, record: Record) -> Self:
        """Returns the terms that a game began with, in no match."""
        return cls(
            record.history.rules,
            players_in(record),
            record.clock,
            record.game.start if record.is_set_up else START,
            record.coach.for_both if record.coach else None,
        )

    @classmethod
    def remembered(cls, settings: Settings) -> Self:
        """Returns the choices last made on a menu, for two people."""
        return cls(settings.rules, settings.friends, settings.clock)

    @property
    def is_against_computer(self) -> bool:
        return computer_among(self.players) is not None

    def remember(self, settings: Settings) -> None:
        """Stores a menu's choices, but never the computer: then only a new name joins the two."""
        settings.rules, settings.clock, friends = self.rules, self.clock, settings.friends
        person = next(player for player in self.players if not player.is_computer)
        if not self.is_against_computer:
            settings.friends = self.players
        elif person.identity not in pair_of(friends):
            newcomer = person.with_help_from(friends)
            settings.friends = tuple(
                newcomer if friend.seat is newcomer.seat else friend for friend in friends
            )
        settings.save()

    def remember_for_own_pair(self, settings: Settings) -> None:
        """Stores terms set away from the menu, if they are for a game that counts for its two."""
        if self.position != START or pair_of(self.players) != pair_of(settings.friends):
            return
        settings.rules, settings.clock = self.rules, self.clock
        settings.friends = tuple(
            friend._replace(free_steps=counterpart(friend, self.players).free_steps)
            for friend in settings.friends
        )
        settings.save()

    def with_rules(self, **changes: Any) -> Self:
        """Returns the choices with another pattern, or other house rules."""
        return replace(self, rules=replace(self.rules, **changes))

    def with_players(self, *players: Player) -> Self:
        """Returns the choices for these players, each with the help that they were given here."""
        helped = tuple(player.with_help_from(self.players) for player in players)
        return replace(self, players=helped)

    def with_level(self, level: Level) -> Self:
        """Returns the choices with the computer at this level. Another one begins a new match."""
        players = tuple(
            player._replace(level=level) if player.is_computer else player
            for player in self.players
        )
        if players == self.players:
            return self
        return replace(self, players=players, match_id=new_id() if self.match_id else "")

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
            match=Match(self.match_id, white.seat) if self.match_id else None,
            coach=self.coach or warned_among(self.players),
        )


def today() -> str:
    return f"{date.today():%Y.%m.%d}"
