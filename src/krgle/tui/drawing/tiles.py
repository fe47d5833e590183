"""Draws one square of the board, at any size and for any terminal.

In colour, a mark on a stone is a dot in its middle or a tint, so its outline stays whole. Where
stones are letters, a mark is a sign beside them.
"""

from functools import lru_cache
from typing import NamedTuple

from krgle.play.scene import Mark
from krgle.rules import Side
from krgle.tui.drawing.canvas import Canvas, Cell, Row, blend, disc
from krgle.tui.drawing.look import PAPER, Colours, Look, Shades

Shift = tuple[int, int]


class Tile(NamedTuple):
    dark: bool
    centre: bool = False
    needed_by: tuple[Side, ...] = ()
    """Whose pattern has this square, the far side first."""
    has_rival_shapes: bool = False
    """The two patterns differ, so each side's squares have a colour of their own."""
    stone: Side | None = None
    is_miniature: bool = False
    mark: Mark | None = None
    sign: str = ""
    """Takes the place of the mark's own: an arrow, or the number of a step on a route."""
    has_moved: bool = False
    cursor: bool = False
    dimmed: bool = False
    line: str = ""
    """The side along which the line round the centre runs: left, right or below."""
    passing: tuple[tuple[Side, int, int], ...] = ()
    """Each stone that is being carried over this square, and its offset in cells."""


_SIGNS = {
    Mark.PICKED: "<",
    Mark.CHOICE: "+",
    Mark.CAPTIVE: "×",
    Mark.LOSING: "!",
    Mark.SUGGESTED: "✓",
    Mark.HARMFUL: "?",
    Mark.WINNING: "*",
}
_MOVED_SIGN = "~"
_ROOM_FOR_A_LINE = 6
"""From this height, a stone leaves the top and bottom rows of its square free."""


def tile_width(height: int) -> int:
    """Returns an odd width, so that a tile has a middle. Cells are twice as tall as wide."""
    return 2 * height + 1


@lru_cache(maxsize=1024)
def draw_tile(tile: Tile, height: int, look: Look) -> tuple[Row, ...]:
    canvas = Canvas(tile_width(height), height, Cell())
    _draw_ground(canvas, tile, look)
    if height == 1 and tile.passing:
        stone = next((side for side, right, _ in tile.passing if abs(right) < 2), tile.stone)
        tile = tile._replace(stone=stone, passing=())
    (_draw_lettered if look.is_lettered else _draw_in_colour)(canvas, tile, look)
    return canvas.rows()


def _draw_ground(canvas: Canvas, tile: Tile, look: Look) -> None:
    """Fills the square. One that both sides need is split towards their seats."""
    far, near = (_ground(tile, side, look) for side in (tile.needed_by * 2 or (None, None))[:2])
    columns, half = range(canvas.width), canvas.height // 2
    canvas.fill(columns, range(half), far)
    canvas.fill(columns, range(half, canvas.height), near)
    if canvas.height % 2 and far != near and not look.is_lettered:
        canvas.fill(columns, [half], Cell("▀", far.background, near.background))


def _ground(tile: Tile, owner: Side | None, look: Look) -> Cell:
    if look.colours is Colours.NONE:
        return Cell((" ░", "▒▓")[bool(owner)][tile.dark])
    colour = _shades(tile, owner, look).of(tile.dark)
    if look.colours is Colours.SIXTEEN and not look.ascii_only:
        # A grey stipple calms a colour down, and on the grey board it does not show.
        return Cell("░", "bright_black" if tile.dark else "bright_white", colour)
    return Cell(background=_faded(colour, tile, look, 0.5))


def _shades(tile: Tile, owner: Side | None, look: Look) -> Shades:
    palette = look.palette
    if tile.mark is Mark.PICKED and not look.is_lettered:
        return palette.picked
    if tile.mark is Mark.WINNING:
        return Shades(palette.winning, palette.winning)
    if owner is Side.BLACK and tile.has_rival_shapes:
        return palette.blacks_pattern
    return palette.pattern if owner else palette.centre if tile.centre else palette.board


def _faded(colour: str, tile: Tile, look: Look, share: float) -> str:
    return blend(colour, PAPER, share) if tile.dimmed and look.colours is Colours.TRUE else colour


def _colour_of(side: Side, look: Look) -> str:
    return look.palette.white if side is Side.WHITE else look.palette.black


def _colour_of_mark(tile: Tile, look: Look) -> str | None:
    if tile.mark in (Mark.LOSING, Mark.HARMFUL):
        return look.palette.red
    return look.palette.blue if tile.mark is Mark.SUGGESTED else None


def _draw_in_colour(canvas: Canvas, tile: Tile, look: Look) -> None:
    palette, height = look.palette, canvas.height
    if tile.cursor:
        canvas.fill([0, canvas.width - 1], range(height), Cell(background=palette.blue))
    if height >= _ROOM_FOR_A_LINE:
        _draw_line(canvas, tile.line, look)
    if tile.stone:
        captive = palette.white_captive if tile.stone is Side.WHITE else palette.black_captive
        colour = captive if tile.mark is Mark.CAPTIVE else _colour_of(tile.stone, look)
        dot = _colour_of_mark(tile, look) or (tile.has_moved and palette.moved) or None
        if height == 1:
            canvas.write(1, 0, "●", colour, dot)
        else:
            _draw_disc(canvas, _faded(colour, tile, look, 0.2))
            if dot:
                _draw_dot(canvas, dot)
    elif tile.mark is Mark.CHOICE and height > 1:
        _draw_dot(canvas, palette.black)
    elif sign := tile.sign or (tile.mark and _SIGNS[tile.mark]):
        _draw_on_vacant(canvas, sign, _colour_of_mark(tile, look), look)
    for side, right, down in tile.passing:
        _draw_disc(canvas, _colour_of(side, look), (right, down))


def _draw_disc(canvas: Canvas, colour: str, shift: Shift = (0, 0)) -> None:
    is_large = canvas.height >= _ROOM_FOR_A_LINE
    canvas.paint(
        disc(1.1 * (canvas.height - 2) if is_large else 0.385 * canvas.width), colour, shift
    )


def _draw_dot(canvas: Canvas, colour: str) -> None:
    canvas.paint(disc({2: 0.55, 3: 1.05}.get(canvas.height, 0.3 * canvas.height)), colour)


def _draw_on_vacant(canvas: Canvas, sign: str, badge: str | None, look: Look) -> None:
    middle, row = canvas.width // 2, (canvas.height - 1) // 2
    if badge:
        text = sign if canvas.height == 1 else f" {sign} "
        canvas.write(middle - len(text) // 2, row, text, look.palette.white, badge, _weight(look))
    else:
        canvas.write(middle, row, sign, look.palette.black, style=_weight(look))


def _draw_lettered(canvas: Canvas, tile: Tile, look: Look) -> None:
    if tile.stone:
        _draw_letter(canvas, tile.stone, look)
    if look.colours is Colours.NONE:
        _draw_line(canvas, tile.line, look)
    right, bottom, ink = canvas.width - 1, canvas.height - 1, _ink(tile, look)
    is_told_by_colour = look.has_many_colours and bottom
    if tile.has_rival_shapes and not (tile.is_miniature or is_told_by_colour):
        is_shared = len(tile.needed_by) > 1 and not bottom
        for y, side in zip((bottom, 0), reversed(tile.needed_by), strict=False):
            canvas.write(0, y, "=" if is_shared else _initial(side, look).lower(), ink)
    if tile.cursor and not bottom:
        canvas.write(0, 0, "►", ink)
    elif tile.cursor:
        for x, y, corner in [(0, 0, "┏"), (right, 0, "┓"), (0, bottom, "┗"), (right, bottom, "┛")]:
            canvas.write(x, y, corner, ink, style="reverse" * (look.colours is Colours.NONE))
    if sign := tile.sign or (_SIGNS[tile.mark] if tile.mark else _MOVED_SIGN * tile.has_moved):
        _draw_sign(canvas, sign, tile, look)
    for side, across, down in tile.passing:
        _draw_letter(canvas, side, look, (across, down))


def _initial(side: Side, look: Look) -> str:
    return look.initials[side is Side.BLACK]


def _ink(tile: Tile, look: Look) -> str:
    is_on_dark = tile.centre and not tile.needed_by
    return look.palette.white if is_on_dark else look.palette.black


def _draw_letter(canvas: Canvas, side: Side, look: Look, shift: Shift = (0, 0)) -> None:
    # Neither is solid: on a background that we cannot know, that could read as either side.
    rings = (".-.()'-'", ".=.[]'='") if look.ascii_only else ("╭─╮││╰─╯", "╔═╗║║╚═╝")
    ring, letter = rings[side is Side.BLACK], _initial(side, look)
    colour, contrast = _colour_of(side, look), _colour_of(side.opponent, look)
    x, y = canvas.width // 2 + shift[0], (canvas.height - 1) // 2 + shift[1]
    if look.ascii_only and canvas.height == 2:
        canvas.write(x - 1, y, ring[3] + letter + ring[4], contrast, colour)
        return
    if canvas.height > 1:
        _draw_ring(canvas, ring, colour, shift)
    canvas.write(x, y, letter, contrast, colour, _weight(look))


def _draw_ring(canvas: Canvas, glyphs: str, colour: str, shift: Shift) -> None:
    """Draws an outline whose `glyphs` are the top's three, the two sides, then the bottom's."""
    margin = (canvas.height - 2) // 3
    top, bottom, left = margin, canvas.height - 1 - margin, 1 + 2 * margin
    inner = canvas.width - 2 * left - 2
    for y in range(top, bottom + 1):
        piece = {top: glyphs[:3], bottom: glyphs[5:]}.get(y) or " ".join(glyphs[3:5])
        canvas.write(left + shift[0], y + shift[1], piece[0] + piece[1] * inner + piece[2], colour)
        if top < y < bottom:
            canvas.write(left + 1 + shift[0], y + shift[1], " " * inner, colour, colour)


def _draw_sign(canvas: Canvas, sign: str, tile: Tile, look: Look) -> None:
    """Draws a sign beside a lettered stone, or in the middle of a vacant square."""
    badge = look.palette.red if tile.mark is Mark.CAPTIVE else _colour_of_mark(tile, look)
    is_urgent = tile.mark not in (None, Mark.CHOICE, Mark.SUGGESTED)
    style = "reverse" if is_urgent and look.colours is Colours.NONE else ""
    text = sign if tile.stone or canvas.height == 1 else f" {sign} "
    x = canvas.width - 1 if tile.stone else (canvas.width - len(text)) // 2
    colour = look.palette.white if badge else _ink(tile, look)
    canvas.write(x, (canvas.height - 1) // 2, text, colour, badge, style)


def _draw_line(canvas: Canvas, side: str, look: Look) -> None:
    foreground = look.palette.black
    if side in ("left", "right"):
        x, glyph = (0, "▏") if side == "left" else (canvas.width - 1, "▕")
        for y in range(canvas.height):
            canvas.write(x, y, glyph, foreground)
    elif side and look.colours is Colours.NONE:
        canvas.underline()
    elif side:
        canvas.write(0, canvas.height - 1, "▁" * canvas.width, foreground)


def _weight(look: Look) -> str:
    """Returns the style of a letter. With sixteen colours, bold would turn black to grey."""
    return "" if look.colours is Colours.SIXTEEN else "bold"
