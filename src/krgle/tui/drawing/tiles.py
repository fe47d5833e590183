"""Draws one square of the board, at any size."""

from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment

from krgle.play.language import current_language
from krgle.play.wording.terms import side_initial
from krgle.rules import Side
from krgle.tui.drawing.canvas import Canvas, Cell
from krgle.tui.drawing.look import Colours, Look
from krgle.tui.drawing.scene import Mark

_TALL_ENOUGH_FOR_A_RING = 6
_MARK_GLYPHS = {
    Mark.SELECTED: "<",
    Mark.CHOICE: "+",
    Mark.CAPTURING_CHOICE: "x",
    Mark.AT_STAKE: "x",
    Mark.TAKEN_FROM: "x",
    Mark.PLACED: "@",
    Mark.BLOCKER: "!",
    Mark.HINT: "?",
    Mark.WINNING: "*",
}


class Tile(NamedTuple):
    dark: bool
    stone: Side | None = None
    ghost: Side | None = None
    mark: Mark | None = None
    heading: int = 0
    """For a trail: quarter turns clockwise from north-east."""
    cursor: bool = False
    label: str = ""
    """The square's name, where a player may want to type it."""


def tile_width(height: int) -> int:
    """Cells are about twice as tall as wide, and an odd width gives a tile a middle."""
    return 2 * height + 1


def ground(dark: bool, look: Look) -> tuple[str, str | None]:
    """The glyph and colour of a bare square."""
    fill = look.glyphs.texture if dark and look.colours is Colours.NONE else " "
    return fill, look.palette.dark if dark else look.palette.light


def draw_tile(tile: Tile, height: int, look: Look) -> tuple[tuple[Segment, ...], ...]:
    return _draw(tile, height, look, current_language())


@lru_cache(maxsize=512)
def _draw(tile: Tile, height: int, look: Look, _language: str) -> tuple[tuple[Segment, ...], ...]:
    """The language is in the cache's key because lettered stones carry an initial."""
    fill, paper = ground(tile.dark, look)
    canvas = Canvas(tile_width(height), height, fill, _tint(tile.mark, look) or paper)
    if tile.stone:
        _draw_stone(canvas, tile.stone, look)
    elif tile.ghost:
        _draw_ghost(canvas, tile.ghost, look)
    if tile.cursor:
        _draw_cursor(canvas, look, on_bare_light=not (tile.dark or tile.mark))
    if tile.mark:
        _draw_mark(canvas, tile, tile.mark, look)
    return canvas.rows()


def _tint(mark: Mark | None, look: Look) -> str | None:
    match mark:
        case Mark.SELECTED | Mark.CHOICE | Mark.WINNING:
            return look.palette.choice
        case Mark.CAPTURING_CHOICE | Mark.AT_STAKE | Mark.BLOCKER:
            return look.palette.danger
        case Mark.TRAIL | Mark.TAKEN_FROM | Mark.PLACED:
            return look.palette.trail
        case Mark.HINT:
            return look.palette.hint
    return None


def _colour(side: Side, look: Look) -> str | None:
    return look.palette.white if side is Side.WHITE else look.palette.black


def _inset(canvas: Canvas) -> tuple[int, int]:
    rows = canvas.height // 5
    return 1 + 2 * rows, rows


def _radius(canvas: Canvas) -> float:
    return 0.8 * canvas.height - 0.15


def _draw_stone(canvas: Canvas, side: Side, look: Look) -> None:
    body, rim = _colour(side, look), _colour(side.opponent, look)
    middle = canvas.width // 2, (canvas.height - 1) // 2
    # Without colour, White is the solid stone and Black the hollow one.
    solid = look.colours is Colours.NONE and side is Side.WHITE
    if canvas.height == 1:
        canvas.put(*middle, Cell(side_initial(side), rim, body, inverse=solid))
    elif look.round_stones:
        canvas.disc(_radius(canvas), body)
    else:
        if solid:
            glyphs = "#######" if look.ascii_only else "███████"
        else:
            glyphs = "/\\/\\-| " if look.ascii_only else "╔╗╝╚═║ "
        canvas.box(_inset(canvas), glyphs, rim, body)
        canvas.put(*middle, Cell(side_initial(side), rim, body, solid and not look.ascii_only))


def _draw_ghost(canvas: Canvas, side: Side, look: Look) -> None:
    if canvas.height == 1:
        canvas.write(1, 0, "o", _colour(side, look))
    elif look.round_stones and canvas.height >= _TALL_ENOUGH_FOR_A_RING:
        canvas.disc(_radius(canvas) - 1, _colour(side, look), hollow=_radius(canvas) - 2)
    else:
        canvas.box(_inset(canvas), look.glyphs.thin_box + " ", _colour(side, look), canvas.paper)


def _draw_cursor(canvas: Canvas, look: Look, *, on_bare_light: bool) -> None:
    ink = look.palette.black if on_bare_light else look.palette.cursor
    right, bottom = canvas.width - 1, canvas.height - 1
    if look.ascii_only or canvas.height == 1:
        for y in range(canvas.height):
            canvas.write(0, y, "[", ink)
            canvas.write(right, y, "]", ink)
        return
    top_left, top_right, bottom_right, bottom_left, across, _ = tuple(look.glyphs.heavy_box)
    arm = across * (canvas.height // 3)
    canvas.write(0, 0, top_left + arm, ink)
    canvas.write(right - len(arm), 0, arm + top_right, ink)
    canvas.write(0, bottom, bottom_left + arm, ink)
    canvas.write(right - len(arm), bottom, arm + bottom_right, ink)


def _draw_mark(canvas: Canvas, tile: Tile, mark: Mark, look: Look) -> None:
    glyph = look.glyphs.arrows[tile.heading] if mark is Mark.TRAIL else _MARK_GLYPHS[mark]
    ink, y = look.palette.white, (canvas.height - 1) // 2
    if tile.stone:
        canvas.write(canvas.width - 1, y, glyph, ink)
        if mark is not Mark.TRAIL and not (tile.cursor and canvas.height <= 2):
            canvas.write(0, y, ">" if mark is Mark.SELECTED else glyph, ink)
    elif canvas.height == 1 or (tile.ghost and not tile.label):
        canvas.write(canvas.width // 2, y, glyph, ink)
    else:
        canvas.write(canvas.width // 2 - 1, y, f"{glyph}{tile.label}".center(3), ink)
