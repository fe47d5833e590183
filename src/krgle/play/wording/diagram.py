"""The board as plain text."""

from krgle.play.wording.terms import side_initial
from krgle.rules import Position
from krgle.rules.squares import CENTRE, FILES, RANKS, SIZE, Square, contains, square_at


def diagram(position: Position) -> str:
    def cell(square: Square) -> str:
        if side := position.side_at(square):
            return side_initial(side).lower()
        return "+" if contains(CENTRE, square) else "."

    rows = [
        f"{RANKS[rank]}  {' '.join(cell(square_at(file, rank)) for file in range(SIZE))}"
        for rank in reversed(range(SIZE))
    ]
    return "\n".join([*rows, f"   {' '.join(FILES)}"])
