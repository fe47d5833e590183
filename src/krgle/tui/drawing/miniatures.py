"""Three-by-three pictures of the centre."""

from collections.abc import Callable

from rich.segment import Segment

from krgle.rules import Progress
from krgle.rules.squares import CENTRE_ROWS, DARK, Square, SquareSet, contains, turned
from krgle.tui.drawing.canvas import style_of
from krgle.tui.drawing.look import Look
from krgle.tui.drawing.rows import Row
from krgle.tui.drawing.tiles import Tile, draw_tile

MINIATURE_WIDTH = 9


def pattern_picture(squares: SquareSet, look: Look) -> list[Row]:
    def cell(square: Square) -> Segment:
        if not look.round_stones:
            glyph = look.glyphs.stone if contains(squares, square) else look.glyphs.dot
            return Segment(f" {glyph} ", look.inks.strong)
        paper = look.palette.dark if contains(DARK, square) else look.palette.light
        stone = f" {look.glyphs.stone} " if contains(squares, square) else "   "
        return Segment(stone, style_of(look.palette.white, paper))

    return _centre(cell, flipped=False)


def progress_picture(progress: Progress, flipped: bool, look: Look) -> list[Row]:
    """Brackets are the pattern's squares; an x is a stone in the way."""

    def cell(square: Square) -> Segment:
        needed = contains(progress.needed, square)
        if contains(progress.blockers, square):
            return Segment("[x]" if needed else " x ", look.inks.problem)
        if contains(progress.held, square):
            return Segment(f"[{look.glyphs.stone}]", look.inks.accent)
        return Segment("[ ]") if needed else Segment(f" {look.glyphs.dot} ", look.inks.quiet)

    return _centre(cell, flipped)


def tile_picture(tiles: list[list[Tile]], height: int, look: Look) -> list[Row]:
    """A patch of real tiles."""
    return [
        [segment for tile in row for segment in draw_tile(tile, height, look)[y]]
        for row in tiles
        for y in range(height)
    ]


def _centre(cell: Callable[[Square], Segment], flipped: bool) -> list[Row]:
    return [[cell(turned(square) if flipped else square) for square in row] for row in CENTRE_ROWS]
