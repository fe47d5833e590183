"""What two players agree on before a game, and what it means for a position."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from krgle.rules.errors import N_, InputError, check_type
from krgle.rules.pattern import Pattern
from krgle.rules.position import Position, Side
from krgle.rules.squares import CENTRE, SquareSet

LONGEST_LIMIT = 999
_BAD_LIMIT = N_("the limit is a whole number of moves from 1 to 999")


class Blanks(StrEnum):
    """Whether enemy stones may stand on the centre squares that the pattern leaves out."""

    EMPTY = "empty"
    LENIENT = "lenient"


class Captures(StrEnum):
    """Whether a step that closes several lines takes them all."""

    ALL = "all"
    ONE = "one"


class Kind(StrEnum):
    """The sets of house rules that have a name."""

    CLASSIC = "classic"
    QUICK = "quick"

    def rules(self, pattern: Pattern) -> "Rules":
        return Rules(pattern) if self is Kind.CLASSIC else Rules(pattern, limit=40)


class Progress(NamedTuple):
    """How near one side is to its pattern."""

    needed: SquareSet
    held: SquareSet
    enemy_blockers: SquareSet
    own_blockers: SquareSet

    @property
    def points(self) -> int:
        return self.held.bit_count()

    @property
    def missing(self) -> SquareSet:
        return self.needed & ~self.held

    @property
    def blockers(self) -> SquareSet:
        """Every stone that has to leave before this side can win."""
        return self.enemy_blockers | self.own_blockers

    @property
    def holds_all(self) -> bool:
        return self.held == self.needed


@dataclass(frozen=True)
class Rules:
    """The pattern and the three house rules."""

    pattern: Pattern
    blanks: Blanks = Blanks.EMPTY
    captures: Captures = Captures.ALL
    limit: int | None = None

    def __post_init__(self) -> None:
        if isinstance(self.pattern, str):
            object.__setattr__(self, "pattern", Pattern.parse(self.pattern))
        check_type("pattern", self.pattern, Pattern)
        # The engine compares members by identity, which a caller's plain "one" would fail.
        object.__setattr__(self, "blanks", Blanks(self.blanks))
        object.__setattr__(self, "captures", Captures(self.captures))
        if self.limit is not None and (
            type(self.limit) is not int or not 1 <= self.limit <= LONGEST_LIMIT
        ):
            raise InputError(_BAD_LIMIT)

    @property
    def kind(self) -> Kind | None:
        return next((kind for kind in Kind if kind.rules(self.pattern) == self), None)

    @cached_property
    def needed(self) -> dict[Side, SquareSet]:
        """The squares that each side must hold."""
        return {side: self.pattern.squares_for(side) for side in Side}

    @cached_property
    def barred(self) -> dict[Side, SquareSet]:
        """For each side, the squares where an enemy stone stops it from winning."""
        return dict.fromkeys(Side, CENTRE) if self.blanks is Blanks.EMPTY else self.needed

    @cached_property
    def _shapes(self) -> frozenset[SquareSet]:
        return frozenset(self.needed.values())

    def is_complete(self, position: Position, side: Side) -> bool:
        return (
            position.stones(side) & CENTRE == self.needed[side]
            and not position.stones(side.opponent) & self.barred[side]
        )

    def winner(self, position: Position) -> Side | None:
        """Whose pattern stands. The side that has just moved is judged first."""
        if self._shapes.isdisjoint((position.white & CENTRE, position.black & CENTRE)):
            return None
        for side in (position.to_move.opponent, position.to_move):
            if self.is_complete(position, side):
                return side
        return None

    def progress(self, position: Position, side: Side) -> Progress:
        own, needed = position.stones(side), self.needed[side]
        return Progress(
            needed=needed,
            held=own & needed,
            enemy_blockers=position.stones(side.opponent) & self.barred[side],
            own_blockers=own & CENTRE & ~needed,
        )

    def leader(self, position: Position) -> Side | None:
        """Who would win on points."""
        white, black = (self.progress(position, side).points for side in Side)
        if white == black:
            return None
        return Side.WHITE if white > black else Side.BLACK


def parse_limit(text: str) -> int | None:
    """
    >>> parse_limit("40"), parse_limit("none")
    (40, None)
    """
    word = text.strip().lower()
    if word == "none":
        return None
    if not (word.isdecimal() and len(word) <= len(str(LONGEST_LIMIT)) and int(word)):
        raise InputError(_BAD_LIMIT)
    return int(word)
