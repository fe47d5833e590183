"""The board as plain text, lettered as a position is in any language."""

from krgle.rules import Position
from krgle.rules.squares import CENTRE, FILES, RANKS, SIZE, Square, contains, square_at


def diagram(position: Position) -> str:
    def cell(square: Square) -> str:
        if side := position.side_at(square):
            return side[0]
        return "+" if contains(CENTRE, square) else "."

    rows = [
        f"{RANKS[rank]}  {' '.join(cell(square_at(file, rank)) for file in range(SIZE))}"
        for rank in reversed(range(SIZE))
    ]
    return "\n".join([*rows, f"   {' '.join(FILES)}"])
