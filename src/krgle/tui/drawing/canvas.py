"""A small grid of character cells to draw a tile on."""

from functools import cache
from itertools import groupby
from math import hypot
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style


class Cell(NamedTuple):
    glyph: str
    ink: str | None
    paper: str | None
    inverse: bool = False


@cache
def style_of(ink: str | None, paper: str | None, inverse: bool = False) -> Style:
    return Style(color=ink, bgcolor=paper, reverse=inverse or None)


class Canvas:
    def __init__(self, width: int, height: int, ground: Cell) -> None:
        self.width, self.height, self.paper = width, height, ground.paper
        self._cells = [[ground] * width for _ in range(height)]

    def put(self, x: int, y: int, cell: Cell) -> None:
        self._cells[y][x] = cell

    def write(self, x: int, y: int, text: str, ink: str | None, inverse: bool = False) -> None:
        for offset, glyph in enumerate(text):
            self.put(x + offset, y, Cell(glyph, ink, self.paper, inverse))

    def box(self, inset: tuple[int, int], glyphs: str, ink: str | None, paper: str | None) -> None:
        """A filled box, `inset` columns and rows in from the edges."""
        top_left, top_right, bottom_right, bottom_left, across, down, inside = tuple(glyphs)
        left, top = inset
        span, depth = self.width - 2 * left - 2, self.height - 2 * top - 2
        rows = [
            top_left + across * span + top_right,
            *[down + inside * span + down] * depth,
            bottom_left + across * span + bottom_right,
        ]
        for y, row in enumerate(rows, top):
            for x, glyph in enumerate(row, left):
                self.put(x, y, Cell(glyph, ink, paper))

    def disc(self, radius: int, colour: str | None, *, hollow: bool = False) -> None:
        """A centred disc or ring. Half a cell is about square, so that is the pixel."""

        def inside(x: float, y: float, radius: int) -> bool:
            # Just under 1 trims the pixels that would give a small disc shoulders.
            return hypot(x / (radius + 0.5), y / radius) <= 0.98

        def lit(x: float, y: float) -> bool:
            return inside(x, y, radius) and not (hollow and inside(x, y, radius - 1))

        for y in range(self.height):
            for x in range(self.width):
                upper, lower = (
                    lit(x - self.width // 2, 2 * y + half - self.height) for half in (0.5, 1.5)
                )
                if upper and lower:
                    # Colour behind the block too, for fonts whose blocks do not fill the cell.
                    self.put(x, y, Cell("█", colour, colour))
                elif upper or lower:
                    self.write(x, y, "▀" if upper else "▄", colour)

    def rows(self) -> tuple[tuple[Segment, ...], ...]:
        return tuple(
            tuple(
                Segment("".join(cell.glyph for cell in run), style_of(*colours))
                for colours, run in groupby(row, key=lambda cell: cell[1:])
            )
            for row in self._cells
        )
