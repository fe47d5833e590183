"""Where the stones stand and who is to move."""

import re
from enum import StrEnum
from typing import NamedTuple

from krgle.rules.errors import InputError
from krgle.rules.squares import BOARD, DARK, LIGHT, SIZE, Square, SquareSet, contains, square_at
from krgle.rules.text import as_notation
from krgle.rules.turn import PASS, Turn

DARK_STONES = 5
LIGHT_STONES = 4


class Side(StrEnum):
    WHITE = "white"
    BLACK = "black"

    @property
    def opponent(self) -> "Side":
        return BLACK if self is WHITE else WHITE


# Looking a member up on its enum is slow enough to show in perft.
WHITE, BLACK = Side.WHITE, Side.BLACK


class Position(NamedTuple):
    """An immutable, hashable position. Make one with `parse`, which validates it."""

    white: SquareSet
    black: SquareSet
    to_move: Side

    @classmethod
    def parse(cls, text: str) -> "Position":
        """
        >>> Position.parse("bbb6/bbb6/bbb6/9/9/9/6www/6www/6www w") == START
        True
        """
        match = re.fullmatch(r"([wb1-9]+(?:/[wb1-9]+){8})\s+([wb])", as_notation(text))
        if not match:
            raise InputError(
                'a position is nine ranks and the side to move, like "{example}"',
                example=START,
            )
        stones = {"w": 0, "b": 0}
        for rank, row in enumerate(reversed(match[1].split("/"))):
            cells = re.sub(r"\d", lambda run: "." * int(run[0]), row)
            if len(cells) != SIZE:
                raise InputError("rank {rank} does not have nine squares", rank=rank + 1)
            for file, cell in enumerate(cells):
                if cell in stones:
                    stones[cell] |= 1 << square_at(file, rank)
        for own in stones.values():
            if ((own & DARK).bit_count(), (own & LIGHT).bit_count()) != (DARK_STONES, LIGHT_STONES):
                raise InputError("each side needs five stones on dark and four on light squares")
        return cls(stones["w"], stones["b"], WHITE if match[2] == "w" else BLACK)

    def __str__(self) -> str:
        letters = {WHITE: "w", BLACK: "b", None: "."}
        rows = (
            "".join(letters[self.side_at(square_at(file, rank))] for file in range(SIZE))
            for rank in reversed(range(SIZE))
        )
        ranks = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rows))
        return f"{ranks} {letters[self.to_move]}"

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"

    @property
    def vacant(self) -> SquareSet:
        return BOARD ^ self.white ^ self.black

    def stones(self, side: Side) -> SquareSet:
        return self.white if side is WHITE else self.black

    def own_and_enemy(self) -> tuple[SquareSet, SquareSet]:
        """Returns the stones of the side to move, then its opponent's."""
        return (self.white, self.black) if self.to_move is WHITE else (self.black, self.white)

    def side_at(self, square: Square) -> Side | None:
        if contains(self.white, square):
            return WHITE
        return BLACK if contains(self.black, square) else None

    def after(self, turn: Turn) -> "Position":
        """Returns the position after `turn`, unchecked. `Game.play` is the checked way."""
        white, black, to_move = self
        origin, target, captives, placements = turn
        step, carried = 0 if turn == PASS else 1 << origin | 1 << target, captives | placements
        if to_move is WHITE:
            return Position(white ^ step, black ^ carried, BLACK)
        return Position(white ^ carried, black ^ step, WHITE)


START = Position.parse("bbb6/bbb6/bbb6/9/9/9/6www/6www/6www w")
