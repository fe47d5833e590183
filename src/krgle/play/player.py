"""Who plays. All that goes with a player from game to game is in one value, with no colour."""

from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from krgle.opponent.levels import Computer, Level
from krgle.records.record import Coached, Record
from krgle.rules import Side
from krgle.rules.head_start import HeadStart
from krgle.rules.text import caseless

if TYPE_CHECKING:
    from krgle.records.head import Head

Identity: TypeAlias = tuple[str, Level | None]
Pair: TypeAlias = frozenset[Identity]
"""Two players, whichever sides they have."""


class Player(NamedTuple):
    seat: Side
    """The side held in the match's first game, not in this one. It tells apart nameless friends."""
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

    @property
    def is_computer(self) -> bool:
        return self.level is not None

    def with_help_from(self, earlier: "Players") -> "Player":
        """Returns this player with the free steps and warnings that they had among `earlier`."""
        before = self._find_among(earlier) or Player(self.seat)
        return self._replace(free_steps=before.free_steps, is_warned=before.is_warned)

    def _find_among(self, earlier: "Players") -> "Player | None":
        """Returns who this player was: the same name, or else whoever sat there without one."""
        own_seat, other_seat = sorted(earlier, key=lambda player: player.seat is not self.seat)
        for player in (own_seat, other_seat):
            if player.name and player.identity == self.identity:
                return player
        if not own_seat.name and own_seat.is_computer == self.is_computer:
            return own_seat
        return None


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
    first = record.match.first_players_side if record.match else Side.WHITE
    return seated(
        record.white, record.black, record.computer, record.head_start, record.coach, first
    )


def sides_of_people(record: Record) -> list[Side]:
    """Returns the sides that people play, first that of the one at the keyboard."""
    if record.computer:
        return [record.computer.side.opponent]
    to_move = record.game.position.to_move
    return [to_move, to_move.opponent]


def is_persons_turn(record: Record) -> bool:
    return not (record.game.outcome or record.is_computer(record.game.position.to_move))


def pair_of(players: Players) -> Pair:
    return frozenset(player.identity for player in players)


def pair_in(game: "Record | Head") -> Pair:
    return pair_of(seated(game.white, game.black, game.computer))


def counterpart(player: Player, same_pair: Players) -> Player:
    """Returns the same player in another seating of the pair: by name, or if alike by seat."""
    namesakes = [other for other in same_pair if other.identity == player.identity]
    if len(namesakes) == 1:
        return namesakes[0]
    return next(other for other in same_pair if other.seat is player.seat)


def by_side(players: Players) -> dict[Side, Player]:
    return dict(zip(Side, players, strict=True))


def in_seat_order(players: Players) -> dict[Side, Player]:
    """Returns each side with its player, beginning with whoever began the match as White."""
    white, black = players
    if white.seat is Side.WHITE:
        return {Side.WHITE: white, Side.BLACK: black}
    return {Side.BLACK: black, Side.WHITE: white}


def computer_among(players: Players) -> Computer | None:
    for side, player in by_side(players).items():
        if player.level:
            return Computer(side, player.level)
    return None


def head_start_among(players: Players) -> HeadStart | None:
    for side, player in by_side(players).items():
        if player.free_steps:
            return HeadStart(side, player.free_steps)
    return None


def warned_among(players: Players) -> Coached | None:
    for side, player in by_side(players).items():
        if player.is_warned:
            return Coached(side)
    return None
