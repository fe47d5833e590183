"""Draws one square of the board, at any size."""

from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment

from krgle.rules import Side
from krgle.tui.drawing.canvas import Canvas, Cell
from krgle.tui.drawing.look import Colours, Look
from krgle.tui.drawing.scene import Mark

_TALL_ENOUGH_FOR_A_RING = 5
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
    ghost: bool = False
    mark: Mark | None = None
    heading: int = 0
    """For a trail: quarter turns clockwise from north-east."""
    cursor: bool = False
    label: str = ""
    """The square's name, where a player may want to type it."""


def tile_width(height: int) -> int:
    """Cells are about twice as tall as wide, and an odd width gives a tile a middle."""
    return 2 * height + 1


def ground(dark: bool, look: Look, tint: str | None = None) -> Cell:
    """A cell of a bare square. Where colours cannot be trusted, dark squares have a texture."""
    textured = dark and not tint and (look.ascii_only or look.colours is not Colours.MANY)
    paper = tint or (look.palette.dark if dark else look.palette.light)
    return Cell(look.glyphs.texture if textured else " ", look.palette.black, paper)


@lru_cache(maxsize=512)
def draw_tile(tile: Tile, height: int, look: Look) -> tuple[tuple[Segment, ...], ...]:
    canvas = Canvas(tile_width(height), height, ground(tile.dark, look, _tint(tile.mark, look)))
    if tile.stone:
        _draw_stone(canvas, tile.stone, look)
    elif tile.ghost:
        _draw_ghost(canvas, look)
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


def _radius(canvas: Canvas) -> int:
    return (3 * canvas.height) // 4


def _draw_stone(canvas: Canvas, side: Side, look: Look) -> None:
    body, rim = _colour(side, look), _colour(side.opponent, look)
    if look.round_stones and canvas.height > 1:
        canvas.disc(_radius(canvas), body)
        return
    # Lettered stones differ in shape as well: White is solid and Black is hollow.
    solid = side is Side.WHITE
    if canvas.height > 1:
        if look.ascii_only:
            canvas.box(_inset(canvas), "#######" if solid else "/\\/\\-| ", rim, body)
        elif solid:
            canvas.box(_inset(canvas), "███████", body, canvas.paper)
            left, top = _inset(canvas)
            canvas.write(left, canvas.height - 1 - top, "▀" * (canvas.width - 2 * left), body)
        else:
            canvas.box(_inset(canvas), "╔╗╝╚═║ ", rim, body)
    inverse = solid and look.colours is Colours.NONE
    canvas.put(
        canvas.width // 2,
        (canvas.height - 1) // 2,
        Cell(look.initials[side is Side.BLACK], rim, body, inverse),
    )


def _draw_ghost(canvas: Canvas, look: Look) -> None:
    # White for either side: a thin black outline is lost on the dark squares.
    ink = look.palette.white
    if canvas.height == 1:
        canvas.write(1, 0, "o", ink)
    elif look.round_stones and canvas.height >= _TALL_ENOUGH_FOR_A_RING:
        canvas.disc(_radius(canvas), ink, hollow=True)
    else:
        canvas.box(_inset(canvas), look.glyphs.thin_box + " ", ink, canvas.paper)


def _draw_cursor(canvas: Canvas, look: Look, *, on_bare_light: bool) -> None:
    ink = look.palette.black if on_bare_light else look.palette.cursor
    right, bottom = canvas.width - 1, canvas.height - 1
    if look.ascii_only or canvas.height == 1:
        strokes = [
            (x, y, text) for y in range(canvas.height) for x, text in ((0, "["), (right, "]"))
        ]
    else:
        top_left, top_right, bottom_right, bottom_left, across, _ = tuple(look.glyphs.heavy_box)
        arm = across * (canvas.height // 3)
        strokes = [
            (0, 0, top_left + arm),
            (right - len(arm), 0, arm + top_right),
            (0, bottom, bottom_left + arm),
            (right - len(arm), bottom, arm + bottom_right),
        ]
    for x, y, text in strokes:
        canvas.write(x, y, text, ink, inverse=look.colours is Colours.NONE)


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
