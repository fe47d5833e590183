"""One player's whole turn, and its notation."""

import re
from typing import NamedTuple

from krgle.rules.errors import IllegalTurnError, UnreadableTurnError
from krgle.rules.squares import Square, SquareSet, contains, name_of, names_in, parse_square
from krgle.rules.text import as_notation, excerpt

# Wider than the board, so that "j4" is refused as a square and not as gibberish.
SQUARE_SYNTAX = r"[a-wyz][0-9]{1,2}"
_LIST = rf"{SQUARE_SYNTAX}(?:[\s,]*{SQUARE_SYNTAX})*"
_TURN = re.compile(
    rf"({SQUARE_SYNTAX})\s*(?:-+\s*)?({SQUARE_SYNTAX})(?:\s*x\s*({_LIST}))?(?:\s*@\s*({_LIST}))?"
)


class Turn(NamedTuple):
    """A step, the stones it captures and the squares they are placed on."""

    origin: Square
    target: Square
    captives: SquareSet = 0
    placements: SquareSet = 0

    @property
    def step(self) -> "Turn":
        """The origin and target alone."""
        return Turn(self.origin, self.target)

    def __str__(self) -> str:
        if self == PASS:
            return "pass"
        text = f"{name_of(self.origin)}-{name_of(self.target)}"
        if self.captives:
            text += "x" + ",".join(names_in(self.captives))
        if self.placements:
            text += "@" + ",".join(names_in(self.placements))
        return text

    def __repr__(self) -> str:
        return f"<Turn {self}>"

    @classmethod
    def read(cls, text: str) -> "Turn":
        """Reads the turn just as written. `Game.parse_turn` also completes and checks it.

        >>> Turn.read("G3F4 x e5,d6 @ i9,a1")
        <Turn g3-f4xd6,e5@a1,i9>
        """
        notation = as_notation(text)
        if notation == "pass":
            return PASS
        match = _TURN.fullmatch(notation)
        if not match:
            raise UnreadableTurnError(
                '"{word}" is not a turn: write g3-f4, or g3-f4xe5@a1 for a capture',
                word=excerpt(text.strip()),
            )
        origin, target, captives, placements = match.groups("")
        return cls(
            parse_square(origin), parse_square(target), read_list(captives), read_list(placements)
        )


PASS = Turn(-1, -1)


def is_square_list(text: str) -> bool:
    return re.fullmatch(_LIST, as_notation(text)) is not None


def read_list(text: str) -> SquareSet:
    """Returns the squares named in `text`, refusing any that is named twice."""
    members = 0
    for name in re.findall(SQUARE_SYNTAX, as_notation(text)):
        square = parse_square(name)
        if contains(members, square):
            raise IllegalTurnError(
                "{square} is listed twice: a square holds one stone", square=name
            )
        members |= 1 << square
    return members
