"""Who plays. All that goes with a player from game to game is in one value, with no colour."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from krgle.opponent.levels import Computer, Level
from krgle.records.record import Coached, Record
from krgle.rules import Side
from krgle.rules.head_start import HeadStart
from krgle.rules.text import caseless

Identity: TypeAlias = tuple[str, Level | None]


class Player(NamedTuple):
    seat: Side
    """The side held in the match's first game. It tells apart friends who have no names."""
    name: str = ""
    level: Level | None = None
    """None for a person."""
    free_steps: int = 0
    is_warned: bool = False
    """The coach warns this player, and not the other."""

    @property
    def identity(self) -> Identity:
        """Who a score belongs to: a person, however their name is typed, or a level."""
        return caseless(self.name.strip()), self.level

    def helped_as_among(self, earlier: Iterable["Player"]) -> "Player":
        """Returns this player with the help that they had among those, which may be none.

        A person who had no name is whoever has their seat now, and so is the computer.
        """
        earlier = sorted(earlier, key=lambda it: it.seat is not self.seat)
        same = [it for it in earlier if it.name and it.identity == self.identity]
        same += [it for it in earlier[:1] if not it.name and bool(it.level) == bool(self.level)]
        before = same[0] if same else Player(self.seat)
        return self._replace(free_steps=before.free_steps, is_warned=before.is_warned)


Players: TypeAlias = tuple[Player, ...]
"""The one who has White, and the one who has Black."""


def seated(
    white: str = "",
    black: str = "",
    computer: Computer | None = None,
    head_start: HeadStart | None = None,
    coach: Coached | None = None,
    first: Side = Side.WHITE,
) -> Players:
    """Returns the players that tags, flags or settings give by colour.

    `first` is the side of whoever had White in the match's first game.
    """

    def player(side: Side, name: str) -> Player:
        level = computer.level if computer and computer.side is side else None
        return Player(
            Side.WHITE if side is first else Side.BLACK,
            "" if level else name,
            level,
            head_start.steps if head_start and head_start.side is side else 0,
            coach is not None and coach.sides == [side],
        )

    return player(Side.WHITE, white), player(Side.BLACK, black)


def players_in(record: Record) -> Players:
    first = record.match.first_player if record.match else Side.WHITE
    return seated(
        record.white, record.black, record.computer, record.head_start, record.coach, first
    )


def by_side(players: Players) -> dict[Side, Player]:
    return dict(zip(Side, players, strict=True))


def by_seat(players: Players) -> dict[Side, Player]:
    """Returns the players by their sides, in an order that outlasts a change of sides."""
    return dict(sorted(by_side(players).items(), key=lambda it: it[1].seat is Side.BLACK))


def computer_among(players: Players) -> Computer | None:
    return next(
        (Computer(side, it.level) for side, it in by_side(players).items() if it.level), None
    )


def head_start_among(players: Players) -> HeadStart | None:
    helped = [HeadStart(side, it.free_steps) for side, it in by_side(players).items()]
    return next((it for it in helped if it.steps), None)


def warned_among(players: Players) -> Coached | None:
    return next((Coached(side) for side, it in by_side(players).items() if it.is_warned), None)
