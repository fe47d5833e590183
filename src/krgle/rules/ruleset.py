"""What two players agree on before a game, and what it means for a position."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from krgle.rules.errors import InputError, check_type
from krgle.rules.outcome import Outcome, Reason
from krgle.rules.pattern import Pattern
from krgle.rules.position import BLACK, WHITE, Position, Side
from krgle.rules.squares import CENTRE, SquareSet
from krgle.rules.text import as_notation, excerpt

Word = TypeVar("Word", bound=StrEnum)

LONGEST_LIMIT = 999


class Blanks(StrEnum):
    """Whether enemy stones may stand on the centre squares that the pattern leaves out."""

    EMPTY = "empty"
    LENIENT = "lenient"


class Captures(StrEnum):
    """Whether a step that closes several lines takes them all."""

    ALL = "all"
    ONE = "one"


class Ties(StrEnum):
    """Whether a level count is a draw, or goes to the side that led last."""

    DRAW = "draw"
    LEAD = "lead"


class Kind(StrEnum):
    """The sets of house rules that have a name."""

    CLASSIC = "classic"
    QUICK = "quick"

    def rules(self, pattern: Pattern) -> "Rules":
        if self is Kind.CLASSIC:
            return Rules(pattern)
        return Rules(pattern, blanks=Blanks.LENIENT, limit=30, ties=Ties.LEAD)


WORD_RULES: dict[str, type[StrEnum]] = {"blanks": Blanks, "captures": Captures, "ties": Ties}
"""The house rules whose value is one of a few words, of which the first is the traditional one."""
HOUSE_RULES = ("blanks", "captures", "limit", "ties")
"""Each is a field of `Rules`. Tags, flags, settings and menus take their names from here."""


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
    """The pattern and the house rules."""

    pattern: Pattern
    blanks: Blanks = Blanks.EMPTY
    captures: Captures = Captures.ALL
    limit: int | None = None
    ties: Ties = Ties.DRAW

    def __post_init__(self) -> None:
        if isinstance(self.pattern, str):
            object.__setattr__(self, "pattern", Pattern.parse(self.pattern))
        check_type("pattern", self.pattern, Pattern)
        # The engine compares members by identity, which a caller's plain "one" would fail.
        for name, words in WORD_RULES.items():
            object.__setattr__(self, name, words(getattr(self, name)))
        if self.limit is not None and (
            type(self.limit) is not int or not 1 <= self.limit <= LONGEST_LIMIT
        ):
            raise _bad_limit()

    @property
    def house_rules(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in HOUSE_RULES}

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
        """Returns the side whose pattern is complete. The side that just moved is judged first."""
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

    def points(self, position: Position, side: Side) -> int:
        return (position.stones(side) & self.needed[side]).bit_count()

    def ahead(self, position: Position) -> Side | None:
        """Returns the side with more points, or None if they are level."""
        margin = self.points(position, WHITE) - self.points(position, BLACK)
        return None if not margin else WHITE if margin > 0 else BLACK

    def winner_on_points(self, position: Position, lead: Side | None) -> Side | None:
        return self.ahead(position) or (lead if self.ties is Ties.LEAD else None)

    def outcome(
        self, position: Position, turns_left: int | None, lead: Side | None
    ) -> Outcome | None:
        """Returns the outcome if reaching `position` ends the game. Repetition is not checked."""
        if winner := self.winner(position):
            return Outcome(winner, Reason.PATTERN)
        if turns_left == 0:
            return Outcome(self.winner_on_points(position, lead), Reason.POINTS)
        return None


def _bad_limit() -> InputError:
    return InputError("the limit is a whole number of moves from 1 to 999")


def parse_house_rule(name: str, text: str) -> Any:
    """
    >>> parse_house_rule("ties", "Lead"), parse_house_rule("limit", "40")
    (<Ties.LEAD: 'lead'>, 40)
    """
    if name not in WORD_RULES:
        return parse_limit(text)
    return parse_word(name.capitalize(), WORD_RULES[name], text)


def parse_word(name: str, words: type[Word], text: str) -> Word:
    try:
        return words(as_notation(text))
    except ValueError:
        raise InputError(
            '{tag} cannot be "{word}": use {choices}',
            tag=name,
            word=excerpt(text),
            choices=", ".join(words),
        ) from None


def parse_limit(text: str) -> int | None:
    """
    >>> parse_limit("40"), parse_limit("none")
    (40, None)
    """
    word = text.strip().lower()
    if word == "none":
        return None
    if not (word.isdecimal() and len(word) <= len(str(LONGEST_LIMIT)) and int(word)):
        raise _bad_limit()
    return int(word)
