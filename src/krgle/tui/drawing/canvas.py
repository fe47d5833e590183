"""A few character cells to paint on: shapes out of block glyphs, and text."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby, product
from math import hypot
from typing import NamedTuple

from rich.color import Color, blend_rgb
from rich.segment import Segment
from rich.style import Style

Row = tuple[Segment, ...]

Shape = Callable[[float, float], bool]
"""Whether a point is inside, by how far right and down it is from the middle, in cell widths."""

_CELL_ASPECT = 2.2
_POINTS = [(x, y) for y in range(8) for x in range(8)]
_WHOLE = (1 << len(_POINTS)) - 1


class Cell(NamedTuple):
    glyph: str = " "
    foreground: str | None = None
    background: str | None = None
    style: str = ""
    is_mostly_foreground: bool = False

    @property
    def colour(self) -> str | None:
        """A cell has only two colours, so what is painted over it keeps just this one."""
        return self.foreground if self.is_mostly_foreground else self.background


class _Piece(NamedTuple):
    """The block glyph that best matches the part of a shape in one cell."""

    glyph: str
    is_inverse: bool
    area: float
    """The share of the cell that it paints."""


def _points(test: Callable[..., bool]) -> int:
    return sum(1 << index for index, point in enumerate(_POINTS) if test(*point))


@cache
def _glyph_shapes() -> list[tuple[int, str, bool]]:
    """Returns each shape, its glyph, and whether it is inverted. Many fonts lack the rest."""
    glyphs = {"▀": _points(lambda _x, y: y < 4), "▐": _points(lambda x, _y: x >= 4)}
    for eighths, (low, left) in enumerate(zip("▁▂▃▄▅▆▇", "▏▎▍▌▋▊▉", strict=True), 1):
        glyphs[low] = _points(lambda _x, y, top=8 - eighths: y >= top)
        glyphs[left] = _points(lambda x, _y, right=eighths: x < right)
    for quarter, glyph in enumerate("▘▝▖▗"):
        glyphs[glyph] = _points(lambda x, y, n=quarter: x // 4 + y // 4 * 2 == n)
    plain = [(points, glyph, False) for glyph, points in glyphs.items()]
    return [(_WHOLE, " ", True), *plain, *((_WHOLE ^ on, glyph, True) for on, glyph, _ in plain)]


@cache
def disc(radius: float) -> Shape:
    return lambda x, y: hypot(x, y) < radius


@cache
def _pieces(width: int, height: int, shape: Shape) -> dict[tuple[int, int], _Piece]:
    """Returns the piece for each cell that the shape touches, from 8x8 samples of it."""
    pieces = {}
    for row in range(height):
        for column in range(width):
            left, top = column - width / 2 + 1 / 16, row - height / 2 + 1 / 16
            inside = sum(
                1 << index
                for index, (x, y) in enumerate(_POINTS)
                if shape(left + x / 8, (top + y / 8) * _CELL_ASPECT)
            )
            if piece := _closest_piece(inside):
                pieces[column, row] = piece
    return pieces


@cache
def _closest_piece(inside: int) -> _Piece | None:
    points, glyph, is_inverse = min(
        _glyph_shapes(), key=lambda shape: (shape[0] ^ inside).bit_count()
    )
    if (points ^ inside).bit_count() >= inside.bit_count():
        return None
    return _Piece(glyph, is_inverse, points.bit_count() / len(_POINTS))


@lru_cache(maxsize=4096)
def blend(under: str, over: str, share: float) -> str:
    first, second = (Color.parse(colour).get_truecolor() for colour in (under, over))
    return blend_rgb(first, second, share).hex


@lru_cache(maxsize=4096)
def _style(foreground: str | None, background: str | None, style: str) -> Style:
    return Style(color=foreground, bgcolor=background) + Style.parse(style)


class Canvas:
    def __init__(self, width: int, height: int, ground: Cell) -> None:
        self.width, self.height = width, height
        self._cells = {(x, y): ground for y in range(height) for x in range(width)}

    def fill(self, columns: Iterable[int], rows: Iterable[int], cell: Cell) -> None:
        self._cells |= dict.fromkeys(product(columns, rows), cell)

    def paint(self, shape: Shape, colour: str, shift: tuple[int, int] = (0, 0)) -> None:
        for (x, y), piece in _pieces(self.width, self.height, shape).items():
            place = x + shift[0], y + shift[1]
            if place in self._cells:
                ground = self._cells[place].colour
                front, back = (ground, colour) if piece.is_inverse else (colour, ground)
                is_mostly_foreground = (piece.area > 0.5) != piece.is_inverse
                self._cells[place] = Cell(piece.glyph, front, back, "", is_mostly_foreground)

    def write(
        self,
        x: int,
        y: int,
        text: str,
        foreground: str | None,
        background: str | None = None,
        style: str = "",
    ) -> None:
        """Writes the text on `background`, or else on whatever was there."""
        for column, glyph in enumerate(text, x):
            if under := self._cells.get((column, y)):
                self._cells[column, y] = Cell(glyph, foreground, background or under.colour, style)

    def underline(self) -> None:
        """Draws a line along the bottom that takes no room from what is drawn there."""
        for x in range(self.width):
            cell = self._cells[x, self.height - 1]
            self._cells[x, self.height - 1] = cell._replace(style=f"{cell.style} underline")

    def rows(self) -> tuple[Row, ...]:
        return tuple(tuple(self._segments(y)) for y in range(self.height))

    def _segments(self, y: int) -> Iterator[Segment]:
        cells = (self._cells[x, y] for x in range(self.width))
        for style, run in groupby(
            cells, lambda cell: _style(cell.foreground, cell.background, cell.style)
        ):
            yield Segment("".join(cell.glyph for cell in run), style)
